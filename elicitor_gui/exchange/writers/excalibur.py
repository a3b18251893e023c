"""EXCALIBUR's .dtt of answers and .rls of true values."""

from collections.abc import Mapping
from itertools import chain, count, repeat

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.layouts.excalibur import MISSING
from elicitor_gui.exchange.writers import Output, Request
from elicitor_gui.exchange.writers.common_quantiles import CommonQuantiles
from elicitor_gui.exchange.writers.study_json import expert_labels
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study

_ENCODING = "cp1252"  # The columns are counted in bytes.


def write(study: Study, request: Request) -> Output:
    common = CommonQuantiles(study, request.chosen(study), "EXCALIBUR")
    levels = common.common_levels(chain(*common.answers.values()), (0.05, 0.5, 0.95))
    labels = expert_labels(study)
    # "Expert Alder" does not fit, and "Alder" does.
    names = {one.id: labels[one.id] for one in study.experts}
    experts = _ids(
        {key: name.removeprefix("Expert ") if len(name) > 8 else name for key, name in names.items()}, 8
    )
    items = _ids({question.id: question.name for question in common.answers}, 14)
    stated = {
        (question.id, answer.expert): common.values(question, answer, levels)
        for question in request.each_question(study)
        for answer in common.answers.get(question, ())
    }
    heading = "".join(f" {f'{100 * level:.15g}':>3}" for level in levels)
    answers = [f"* CLASS ASCII OUTPUT FILE. NQ={len(levels):4}   QU={heading}"]
    for number, (expert, label) in enumerate(experts.items(), 1):
        for item, question in enumerate(common.answers, 1):
            values = stated.get((question.id, expert)) or repeat(None, len(levels))
            numbers = "".join(_number(question, value) for value in values)
            wording = _wording(question, items[question.id]) if number == 1 else ""
            answers.append(
                f"{number:5}{label:>9}{item:5}{items[question.id]:>15} {_scale(question)}{numbers} {wording}"
            )
    truths = [
        f"{item:5}{items[one.id]:>15}{_number(one, one.truth)} {_scale(one)} {_wording(one, items[one.id])}"
        for item, one in enumerate(common.answers, 1)
    ]
    return Output(_encoded(answers), {".rls": _encoded(truths)}, notes=common.notes)


def _ids(names: Mapping[str, str], width: int) -> dict[str, str]:
    """Names cut to fit their columns, and numbered where that would make two alike."""
    ids: dict[str, str] = {}
    for key, name in names.items():
        plain = " ".join(name.splitlines()).encode(_ENCODING, "replace").decode(_ENCODING)
        numbered = (f"{plain[: width - len(str(number)) - 1]}~{number}" for number in count(len(ids) + 1))
        ids[next(one for one in chain([plain[:width].strip()], numbered) if one not in ids)] = key
    return {key: one for one, key in ids.items()}


def _number(question: Question, value: float | None) -> str:
    if value is not None and MISSING[0] <= value <= MISSING[1]:
        span = f"from {MISSING[0]} to {MISSING[1]}"
        raise InputError(f"EXCALIBUR reads values {span} as missing, and “{question.name}” has one.")
    value = -999.5 if value is None else value
    digits = next((digits for digits in range(5, 16) if float(f"{value:.{digits}E}") == value), 16)
    mantissa, exponent = f"{value: .{digits}E}".split("E")
    return f" {mantissa}E{int(exponent):+05d}"


def _scale(question: Question) -> str:
    return "LOG" if question.scale == "log" else "UNI"


def _wording(question: Question, item: str) -> str:
    text = question.wording if item == question.name else question.text
    return " ".join(f"{text} [{question.unit}]".removesuffix(" []").split())


def _encoded(lines: list[str]) -> bytes:
    return "".join(f"{line}\r\n" for line in lines).encode(_ENCODING, "replace")
