"""The result of a command."""

from typing import Any

import pandas as pd


class Report:
    """It is true if the command passed, so `assert oceanbench.verify()` is a whole test.

    Its items are the keys of the command's JSON, and it prints as the command's table.
    """

    __module__ = "oceanbench"

    def __init__(self, json: dict[str, Any], text: str) -> None:
        self.json = json
        self.text = text

    def __bool__(self) -> bool:
        return self.passed

    def __getitem__(self, key: str) -> Any:
        return self.json[key]

    def __contains__(self, key: str) -> bool:
        return key in self.json

    __iter__ = None

    def __repr__(self) -> str:
        """The first line stands alone, as pytest cuts the rest."""
        verdict = "passed" if self else "did not pass"
        faults = f": {', '.join(self.faults)}" if self.faults else ""
        return f"<oceanbench.Report: {self['command']} {verdict}{faults}>\n{self.text.rstrip()}"

    @property
    def passed(self) -> bool:
        return bool(self["pass"])

    @property
    def findings(self) -> list[dict[str, Any]]:
        """What `check` found, each with its id, detail and remedy. An undecided run has none."""
        return list(self.json.get("faults", []))

    @property
    def faults(self) -> list[str]:
        """Their ids, each once."""
        return list(dict.fromkeys(finding["id"] for finding in self.findings))

    def table(self, key: str | None = None) -> pd.DataFrame:
        """One of the JSON's lists: by default the findings of `check`, and otherwise the cases."""
        return pd.json_normalize(self[key or ("faults" if "faults" in self else "cases")])

    def plot(self) -> Any:
        """Draws the result of `verify`, `sweep` or `check`, and returns matplotlib's figure."""
        from . import _plots

        return _plots.plot_report(self.json)
