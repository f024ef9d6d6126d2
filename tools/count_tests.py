#!/usr/bin/env python3
"""Sum up meson's test log in one line."""

import json
import sys
from pathlib import Path

results = [json.loads(line)["result"] for line in Path(sys.argv[1]).read_text().splitlines()]
passed, skipped = results.count("OK"), results.count("SKIP")
print(f"{passed} passed, {len(results) - passed - skipped} failed, {skipped} skipped")
