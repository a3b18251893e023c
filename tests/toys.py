"""A kind of question and a way of asking that are in no table: the manual's examples, as printed."""

import re
from pathlib import Path

_page = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text("utf-8")
_names = {"__name__": __name__}
for _block in re.findall(r"^```python\n(.*?)^```", _page, re.MULTILINE | re.DOTALL):
    exec(_block, _names)

WAIT, Interval = _names["WAIT"], _names["Interval"]
