"""How `elicitor prior` prints a prior and, given data, its posterior."""

from collections.abc import Sequence
from typing import Any

from elicitor_gui.cli.console import noted, print_json, print_table
from elicitor_gui.notes import Note
from elicitor_gui.stats.distribution import Prior


def print_priors(
    as_json: bool,
    prior: Prior,
    posterior: Prior | None = None,
    notes: Sequence[Note] = (),
    **extra: Any,
) -> None:
    """`notes` follow the table. `extra` entries go in the JSON document only."""
    stages = {"prior": prior} if posterior is None else {"prior": prior, "posterior": posterior}
    if as_json:
        written = {
            stage: {"family": one.family, "parameters": one.parameters} for stage, one in stages.items()
        }
        print_json({**written, **extra, **noted(notes)})
        return
    for stage, one in stages.items():
        print(f"{stage.capitalize()}: {one.describe()}")
    rows = [
        [f"{stage} {label}", part.mean(), part.std(), *part.ppf([0.025, 0.5, 0.975]).tolist()]
        for stage, one in stages.items()
        for label, part in one.marginals().items()
    ]
    if rows:
        print()
        print_table(["", "mean", "sd", "2.5%", "median", "97.5%"], rows)
    for note in notes:
        print(f"\n{note}")
