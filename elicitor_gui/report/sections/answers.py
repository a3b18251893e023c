"""A question as it was put, and each round's answers to it."""

from collections.abc import Iterator, Sequence
from functools import partial

from elicitor_gui.phrasing import percent, sentence
from elicitor_gui.plots.figure import Figure
from elicitor_gui.plots.pooling.moves import MovesFigure
from elicitor_gui.report.content import CaptionedTable, Draft, Heading, Plots, facts, paragraphs, table
from elicitor_gui.report.pictures import evidence_picture
from elicitor_gui.report.sections.judgements import judgement_table, standing
from elicitor_gui.report.sections.miniatures import chips
from elicitor_gui.report.wording import SPACINGS, day, described, in_unit, whom
from elicitor_gui.stats.distribution import Prior
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.languages import language_names
from elicitor_gui.study.listing import ListedRecord, Outcome, outcome
from elicitor_gui.study.methods.response import Response
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Derivation
from elicitor_gui.study.structure.derived import DerivedTopic
from elicitor_gui.study.structure.references import written
from elicitor_gui.study.study import Study
from elicitor_gui.study.values import stated_value, typed_value
from elicitor_gui.study.workshop.movement import Move, Movement, change_in_words, moves
from elicitor_gui.study.workshop.revealing import Revealed, revealed
from elicitor_gui.study.workshop.rounds import discussion

_MOST_LEVELS = 5
_MOST_MOVES, _MOVE_PIXELS = 17, 26
"""The rows in one figure, and the height of each."""


def as_put(study: Study, question: Question) -> Iterator[Draft]:
    yield from paragraphs(question.text_in("") * question.is_worded, role="quote")
    parent, derivation = study.get(Question, question.parent or ""), study.get(Derivation, question.id)
    limits = [
        f"{word} {stated_value(question, limit)}"
        for word, limit in (("at least", question.lower), ("at most", question.upper))
        if limit is not None and not question.traits.values.point
    ]
    yield from facts(
        {
            "Kind": question.traits.title
            + in_unit(question)
            + f", on a {SPACINGS[question.scale]}" * (question.scale != "linear"),
            "Hard limits": sentence(" and ".join(limits)),
            **{
                one.label: ("; " if one.row else "\n").join(one.texts(question.settings))
                for one in question.settings.typed
            },
            "Conditional on": parent.name if parent else "",
            "A share of": question.whole_label,
            "Derived as": written(study, derivation) if derivation and not question.traits.asked else "",
            "Reference value": _reference(question),
            "True value": _truth(question),
        }
    )
    if question.evidence.strip() or question.images:
        yield Heading(3, "Evidence")
        yield from paragraphs(question.evidence)
        for image in question.images:
            yield evidence_picture(study.attachments.get(image.attachment, b""), image.caption)
    for one in question.translations:
        yield Heading(3, f"Translation: {language_names(study)[one.language]}")
        yield from paragraphs(one.wording, role="quote")
        yield from paragraphs(one.evidence)


def rounds(study: Study, question: Question) -> Iterator[Draft]:
    if not question.traits.asked:
        yield from _verdicts(study, question)
        return
    everything = study.answers_to(question.id)
    for number in study.round_numbers:
        answers = [one for one in everything if one.round == number]
        talk = discussion(study, question, number)
        if number > 1 and not answers and not talk.notes:
            continue
        yield Heading(3, f"Round {number}" if len(study.round_numbers) > 1 else "Answers")
        yield from _round(study, question, number, answers)
        if talk.shown:
            late = [one.expert for one in answers if one.expert != GROUP and (one.time or "") > talk.shown]
            yield from paragraphs(
                f"The panel was shown these answers on {day(talk.shown)}, while the round was open."
                + (f" Given, changed or accepted after that: {whom(study, late)}." if late else "")
            )
        if talk.notes.strip():
            yield Heading(3, f"Discussion of round {number}")
            yield from paragraphs(talk.notes)


def misfit(question: Question, answer: Answer, prior: Prior | None) -> float | None:
    """The largest gap between a stated probability and the fitted one; None where nothing was fitted."""
    if answer.response is None or prior is None:
        return None
    return answer.response.misfit(question.on(answer.basis), prior)


def _reference(question: Question) -> str:
    if question.reference is None:
        return ""
    return stated_value(question, question.reference) + f" ({question.reference_name})" * bool(
        question.reference_name
    )


def _truth(question: Question) -> str:
    if question.truth is None or question.traits.truth is None:
        return ""
    return f"{question.traits.truth.stated(question, question.truth)} (a calibration question)"


def _round(study: Study, question: Question, number: int, answers: Sequence[Answer]) -> Iterator[Draft]:
    topic = QuestionTopic(study, question)
    outcomes = ((answer, outcome(ListedRecord(topic, answer))) for answer in answers)
    given = [(answer, found) for answer, found in outcomes if found.state != Status.NOT_ASKED]
    answered = [answer for answer, _ in given]
    by_case = _by_case(study, question, answered)
    stated = _as_columns(question, answered) or _as_said(topic, answered)
    if by_case:
        stated = CaptionedTable(stated.caption, [], [[] for _ in answered])
    rows = [
        [
            study.label(answer.expert),
            *cells,
            described(found.prior) if found.prior and not question.traits.values.point else "",
            "" if (gap := misfit(question, answer, found.prior)) is None else f"{100 * gap:.1f}",
            standing(answer, found.state),
        ]
        for (answer, found), cells in zip(given, stated.rows, strict=True)
    ]
    when = f" in round {number}" * (len(study.round_numbers) > 1)
    caption = f"Answers{when}{stated.caption}."
    columns = ["Expert", *stated.columns, "Fitted distribution", "Misfit (points)", "Status"]
    yield from table(caption, columns, rows)
    if by_case:
        yield from table(f"As stated{when}{by_case.caption}.", by_case.columns, by_case.rows)
    heard = {answer.expert for answer, _ in given}
    silent = [expert.id for expert in study.experts if expert.id not in heard]
    if not given:
        yield from paragraphs("Nobody has answered.")
    elif silent:
        stands = " Any earlier answer of theirs stands." * (number > 1)
        yield from paragraphs(f"No answer in this round from {whom(study, silent)}.{stands}", role="note")
    yield from paragraphs(*(note for one in given for note in _remarks(study, question, *one)), role="note")
    yield from chips(study, question, answered, when)

    changes = {move.expert: move for move in moves(study, question, number)} if number > 1 else {}
    reasons = (
        [study.label(one.expert), _change(changes.get(one.expert)), one.rationale.strip()] for one in answers
    )
    caption = "Changes since the earlier answer, and rationales." if changes else "Rationales."
    yield from table(caption, ["Expert", "Change", "Rationale"], (row for row in reasons if any(row[1:])))
    if any(move.movement is Movement.MOVED for move in changes.values()):
        shown = [one for one in revealed(study, question, number) if one.now or one.before]
        for start in range(0, len(shown), _MOST_MOVES):
            some = shown[start : start + _MOST_MOVES]
            yield Plots(partial(_moves_figures, question, number, some), _MOVE_PIXELS * len(some) + 75)


def _as_columns(question: Question, answers: Sequence[Answer]) -> CaptionedTable | None:
    """Where everyone gave values at the same few levels, in the present unit, each level has a column."""
    levels = {tuple(answer.response.quantiles) for answer in answers if answer.response}
    if len(levels) != 1 or any(one.basis != question.basis for one in answers):
        return None
    if not 0 < len(asked := levels.pop()) <= _MOST_LEVELS:
        return None

    def cells(response: Response | None) -> list[str]:
        if response is None:
            return [*("–" for _ in asked), ""]
        limits = response.plausible
        *stated, low, high = (
            "?" if x is None else typed_value(question, x) for x in (*response.quantiles.values(), *limits)
        )
        return [*stated, "" if limits == (None, None) else f"{low} to {high}"]

    caption = f": the values stated at each level{in_unit(question)}"
    return CaptionedTable(
        caption, [*map(percent, asked), "Plausible limits"], [cells(one.response) for one in answers]
    )


def _by_case(study: Study, question: Question, answers: Sequence[Answer]) -> CaptionedTable | None:
    """Where every answer is a table with the same columns, in the present unit: its rows, case by case."""
    tables = {one.expert: one.response.tabled(question) for one in answers if one.response}
    headings = {columns for columns, _ in tables.values()}
    if len(headings) != 1 or any(one.basis != question.basis for one in answers) or () in headings:
        return None
    first, *rest = headings.pop()
    rows = [
        [case, study.label(expert), *cells]
        for alike in zip(*(rows for _, rows in tables.values()), strict=True)
        for expert, (case, *cells) in zip(tables, alike, strict=True)
    ]
    return CaptionedTable(in_unit(question), [first, "Expert", *rest], rows)


def _as_said(topic: QuestionTopic, answers: Sequence[Answer]) -> CaptionedTable:
    methods = {answer.response.otherwise.title for answer in answers if answer.response}
    rows = [
        [f"{one.response.otherwise.title}: " * (len(methods) > 1) + topic.said(one) if one.response else "–"]
        for one in answers
    ]
    return CaptionedTable(f". Method: {methods.pop()}" if len(methods) == 1 else "", ["As stated"], rows)


def _remarks(study: Study, question: Question, answer: Answer, found: Outcome) -> Iterator[str]:
    name, response = study.label(answer.expert), answer.response
    yield from (f"{name}: not used. {note}" for note in found.notes)
    if response and found.single:
        fit = "the fit" if response.otherwise is response else "apart from its lump, the fit"
        for beyond in response.overflows(found.single):
            limit = f"{beyond.side} the plausible limit of {stated_value(question, beyond.limit)}"
            yield f"{name}: {fit} puts {percent(beyond.mass, 2)} {limit}."


def _change(move: Move[Answer] | None) -> str:
    return change_in_words(move) if move and move.after else ""


def _moves_figures(question: Question, number: int, experts: list[Revealed]) -> Iterator[tuple[str, Figure]]:
    for part in experts[0].now or experts[0].before:
        figure = MovesFigure()
        figure.draw(question, experts, part, _MOVE_PIXELS * len(experts))
        key = " Line: 90% interval. Bar: middle half." * (not question.traits.values.point)
        yield f"How the answers moved in round {number}{part and f': {part}'}.{key}", figure


def _verdicts(study: Study, question: Question) -> Iterator[Draft]:
    topic = DerivedTopic(study, question)
    yield from judgement_table(
        topic, "Each expert's verdict on what their answers imply.", {"Result": topic.said}
    )
