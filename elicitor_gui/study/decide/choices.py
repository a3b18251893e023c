"""The study's choices between options, and the edits to them."""

from collections.abc import Iterable, Mapping
from itertools import count

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import listed
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.records.alternatives import Alternative, Alternatives
from elicitor_gui.study.structure.references import read_expression
from elicitor_gui.study.study import Study


def choices(study: Study) -> list[Alternatives]:
    return sorted(study.all(Alternatives), key=lambda one: (one.name.casefold(), one.id))


def choice_named(study: Study, name: str) -> Alternatives:
    if found := next((one for one in choices(study) if name in (one.name, one.id)), None):
        return found
    known = listed((f"“{one.name}”" for one in choices(study)), "or")
    raise InputError(
        f"No choice is called “{name[:60]}”. {f'Try {known}.' if known else 'The study has none.'}"
    )


def read_option(study: Study, name: str, formula: str) -> Alternative:
    """A blank formula leaves the option unfinished."""
    if not formula.strip():
        return Alternative.make(name=name)
    read = read_expression(study, formula)
    return Alternative.make(name=name, formula=read.formula, inputs=read.inputs)


def read_choice(study: Study, name: str, options: Mapping[str, str | float], unit: str = "") -> Alternatives:
    read = []
    for option, formula in options.items():
        try:
            read.append(read_option(study, option, str(formula)))
        except InputError as error:
            raise InputError(f"In “{option}”: {error}") from None
    return Alternatives.make(name=name, unit=unit, options=read)


def blank_choice(study: Study) -> Alternatives:
    name = _free("Choice", (one.name for one in choices(study)))
    return with_another_option(with_another_option(Alternatives(name=name)))


def with_another_option(choice: Alternatives) -> Alternatives:
    name = _free("Option", (one.name for one in choice.options))
    return choice.but(options=(*choice.options, Alternative(name=name)))


def _free(stem: str, names: Iterable[str]) -> str:
    taken = set(names)
    return next(name for number in count(1) if (name := f"{stem} {number}") not in taken)


def save_choice(study: Study, choice: Alternatives) -> Edit:
    held = study.current(choice)
    if (held is None or held.name != choice.name) and any(one.name == choice.name for one in choices(study)):
        raise InputError(f"Another choice is already called “{choice.name}”.")
    return study.edit(f"{'Edit' if held else 'Add'} the choice “{choice.name}”", [choice])


def remove_choice(study: Study, choice: Alternatives) -> Edit:
    return study.edit(f"Remove the choice “{choice.name}”", remove=[choice])
