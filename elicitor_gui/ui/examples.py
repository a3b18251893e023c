"""The bundled studies."""

import json
from pathlib import Path

from elicitor_gui.ui.style import RESOURCES

_ORDER = (
    *("first-workshop", "three-experts", "three-point", "counts", "ordered"),
    *("inputs", "assurance", "earlier-studies", "survival", "dose-response", "heterogeneity"),
)
"""From the general to the clinical. Any other follows these."""


def examples() -> dict[str, Path]:
    """By title."""
    paths = {path.stem: path for path in sorted(RESOURCES.glob("examples/*.json"))}
    return {_title(paths[name]): paths[name] for name in dict.fromkeys((*_ORDER, *paths)) if name in paths}


def _title(path: Path) -> str:
    """An export has its settings on a line near the top, so the rest is left unread."""
    with path.open(encoding="utf-8") as file:
        settings = next(line for line in file if line.startswith('"settings"'))
    return json.loads(settings.partition(":")[2].rstrip(",\n"))["title"]
