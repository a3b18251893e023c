"""Who took part and how: purpose, protocol, dates, experts and training."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from elicitor_gui.phrasing import counted
from elicitor_gui.report.content import Block, Draft, Heading, facts, paragraphs, table
from elicitor_gui.report.wording import day
from elicitor_gui.study.judging.answers import status
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.exercises import EXERCISES
from elicitor_gui.study.training.outcomes import anchored_groups
from elicitor_gui.study.training.practice import completed
from elicitor_gui.study.workshop.rounds import round_of

UNRECORDED = "Not recorded."


def purpose_and_protocol(study: Study) -> Iterator[Draft]:
    settings = study.settings
    for title, text, expected in (
        ("Purpose", settings.purpose, True),
        ("Protocol", settings.protocol, True),
        ("Introduction shown to the experts", settings.introduction, False),
        ("Consent asked of the experts", settings.consent, False),
    ):
        if text.strip() or expected:
            yield Heading(3, title)
            yield from paragraphs(text) or paragraphs(UNRECORDED)
    yield Heading(3, "Dates")
    times: dict[int, list[str | None]] = {number: [] for number in study.round_numbers}
    finished: Counter[int] = Counter()
    for question in study.questions:
        for answer in study.answers_to(question.id):
            times[answer.round].append(answer.time)
            finished[answer.round] += answer.expert != GROUP and status(question, answer).finished
    rows = []
    for number, given in times.items():
        round = round_of(study, number)
        state = "Locked" if round.locked else "Open"
        rows.append(
            [
                f"Round {number}",
                day(round.opened),
                period(given) or "Not recorded",
                f"{state}; answers revealed to the panel" if round.revealed else state,
                str(finished[number]),
            ]
        )
    yield from table("The rounds.", ["Round", "Opened", "Answers dated", "State", "Finished answers"], rows)


def experts_and_training(study: Study, codes: Mapping[str, str]) -> Iterator[Draft]:
    """`codes` holds the code names, by id, of the experts who are shown under their real names."""
    rows = [
        [
            expert.code,
            codes.get(expert.id, ""),
            ", ".join(expert.groups),
            expert.expertise or "Not recorded",
            expert.interests or "Not recorded",
            day(expert.consented),
        ]
        for expert in study.experts
    ]
    columns = ["Expert", "Code name", "Subgroups", "Expertise", "Declared interests", "Consent given"]
    yield from table(f"The panel of {counted(len(rows), 'expert')}.", columns, rows) or paragraphs(
        "The study has no experts yet."
    )
    yield Heading(3, "Training")
    finished = {expert.code: completed(study, expert.id) for expert in study.experts}
    if not any(finished.values()):
        yield from paragraphs("No finished training exercise is on record.")
        return
    rows = [
        [name, f"{len(done)} of {len(EXERCISES)}", period(done.values()), "; ".join(done)]
        for name, done in finished.items()
    ]
    yield from table("The training exercises finished.", ["Expert", "Finished", "Dates", "Exercises"], rows)
    anchoring = anchored_groups(study)
    notes = f"Anchoring exercise: {anchoring.summary}" * bool(anchoring.bars)
    yield from paragraphs(notes, "Practice answers count in no pool, score or weight.", role="note")


def particulars(study: Study, named: bool, version: str, written: str) -> list[Block]:
    """For the cover."""
    size = [
        counted(len(study.experts), "expert"),
        counted(len(study.questions), "question"),
        counted(len(study.round_numbers), "round"),
    ]
    caution = "This study is an illustration. Its experts and their answers are invented."
    return [
        *paragraphs(caution * study.settings.illustrative, role="caution"),
        *facts(
            {
                "Facilitator": study.settings.facilitator,
                "Study": ", ".join(size),
                "Answers dated": period(answer.time for answer in study.answers),
                "Experts shown by": "Real name, where one is on record" if named else "Code name",
                "Written": f"{written}. All times are on the clock of the computer that wrote this.",
                "Program": version,
            }
        ),
    ]


def period(times: Iterable[str | None]) -> str:
    known = sorted(filter(None, times))
    return " to ".join(dict.fromkeys(map(day, known[:1] + known[-1:])))
