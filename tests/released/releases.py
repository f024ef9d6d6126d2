"""The archives that record.py has written, unpacked."""

import json
import tarfile
import tempfile
from pathlib import Path


class Release:
    def __init__(self, archive):
        self.version = archive.name.removesuffix(".tar.xz")
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        with tarfile.open(archive) as members:
            for member in members:
                path = self.folder / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(members.extractfile(member).read())
        index = json.loads((self.folder / "index.json").read_text())
        self.help, self.runs = index["help"], index["runs"]

    def written_by(self, run):
        folder = self.folder / run
        return {str(each.relative_to(folder)): each for each in folder.rglob("*") if each.is_file()}

    def files_before(self, run):
        """The release's own files, as they stood when it began that run."""
        names = ["inputs", *self.runs]
        earlier = [self.written_by(name) for name in names[: names.index(run)]]
        return {name: path for files in earlier for name, path in files.items()}


RELEASES = [Release(path) for path in sorted(Path(__file__).parent.glob("*.tar.xz"))]
