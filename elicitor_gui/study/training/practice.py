"""How far each expert has come with each exercise, and the edits that take them further."""

import random
from dataclasses import dataclass

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.record import local_time, now
from elicitor_gui.study.records.training import Content, Lesson, Practice, Reply
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.exercises import (
    ANCHORS,
    EXERCISES,
    LAMP_CHANCE,
    Step,
    content_of,
    steps_of,
)
from elicitor_gui.study.training.guided import GUIDES
from elicitor_gui.study.training.rehearsals import REHEARSALS, rehearsals_for
from elicitor_gui.translation import ENGLISH, speaking, tr

_HEADINGS = {"base_rate": "Base rates", "statements": "True or false", "intervals": "Ranges"}


@dataclass(frozen=True)
class Run:
    """One expert's way through one exercise."""

    record: Practice
    content: Content
    steps: list[Step]
    replies: list[Reply]
    """To the steps so far, in their order."""

    @property
    def lesson(self) -> Lesson:
        return self.content.lessons[self.record.exercise]

    @property
    def step(self) -> Step | None:
        """What to ask next; None once every step has a reply."""
        return self.steps[len(self.replies)] if len(self.replies) < len(self.steps) else None

    @property
    def can_go_back(self) -> bool:
        """A reply can be changed until the result has been seen, unless chance had a hand in it."""
        last = self.steps[len(self.replies) - 1].kind
        return bool(self.replies) and self.step is not None and last not in ("wheel", "lamp")


def runs(study: Study, exercise: str, experts: list[str]) -> list[Run]:
    content = content_of(study)
    steps, found = steps_of(study, exercise), []
    for expert in experts:
        blank = Practice(expert=expert, exercise=exercise)
        record, replies = study.current(blank) or blank, []
        for step in steps:
            if not step.accepts(reply := record.replies.get(step.key, ())):
                break
            replies.append(reply)
        found.append(Run(record, content, steps, replies))
    return found


def run_of(study: Study, exercise: str, expert: str) -> Run:
    return runs(study, exercise, [expert])[0]


def completed(study: Study, expert: str) -> dict[str, str]:
    """When the expert first finished each exercise, by its title."""
    records = ((title, study.get(Practice, f"{expert}/{name}")) for name, title in titles(study).items())
    return {title: one.completed for title, one in records if one and one.completed}


def titles(study: Study) -> dict[str, str]:
    """Of all that is on offer, by name. Practice in the task itself comes first."""
    lessons = content_of(study).lessons
    standard = {name: lessons[name].title for name in EXERCISES}
    own = {name: tr(REHEARSALS[name].title) for name in rehearsals_for(study)}
    return {name: standard[name] for name in GUIDES} | own | standard


def progress_table(study: Study) -> list[list[str]]:
    """A header, then a row for each expert with the day on which they finished each exercise."""

    def cell(run: Run) -> str:
        if run.record.completed:
            return local_time(run.record.completed).split()[0]
        return f"{len(run.replies)} of {len(run.steps)}" if run.replies else "–"

    experts = [expert.id for expert in study.experts_by_code]
    columns = [
        [_HEADINGS.get(name, name.capitalize()), *map(cell, runs(study, name, experts))] for name in EXERCISES
    ]
    for name in rehearsals_for(study):
        records = (study.get(Practice, f"{expert}/{name}") for expert in experts)
        days = (local_time(one.completed).split()[0] if one and one.completed else "–" for one in records)
        columns.append([name.replace("_", " ").capitalize(), *days])
    return [list(cells) for cells in zip(["Expert", *map(study.label, experts)], *columns, strict=True)]


def reply(study: Study, run: Run, values: Reply) -> Edit:
    if run.step is None or not run.step.accepts(values):
        low_first = run.step is not None and run.step.kind == "range"
        raise InputError(
            tr("The low value must not be above the high one.") if low_first else tr("That is no reply.")
        )
    replies = run.record.replies | {run.step.key: values}
    finished = all(step.accepts(replies.get(step.key, ())) for step in run.steps)
    record = run.record.but(replies=replies, completed=run.record.completed or (now() if finished else None))
    return _edit(study, "Practise", run, record)


def go_back(study: Study, run: Run) -> Edit:
    kept = dict(zip((step.key for step in run.steps), run.replies[:-1], strict=False))
    return _edit(study, "Go back in", run, run.record.but(replies=kept))


def start_again(study: Study, run: Run) -> Edit:
    return _edit(study, "Restart", run, run.record.but(replies={}))


def _edit(study: Study, verb: str, run: Run, record: Practice) -> Edit:
    with speaking(ENGLISH):  # The history is the facilitator's.
        title = content_of(study).lessons[record.exercise].title
    return study.edit(f"{verb} “{title}” ({study.label(record.expert)})", [record])


def is_high(anchor: float) -> bool:
    return anchor > 50


def spin(study: Study, chance: random.Random) -> Reply:
    """A random anchor. It falls to the smaller group, if there is one, so that a small panel has both."""
    spun = runs(study, "anchoring", [expert.id for expert in study.experts])
    excess = sum(1 if is_high(run.replies[0][0]) else -1 for run in spun if run.replies)
    return (chance.choice([one for one in ANCHORS if not excess or is_high(one) == (excess < 0)]),)


def lamp_turn(pressed: bool, chance: random.Random) -> Reply:
    """The lamp takes no notice of the button."""
    return float(pressed), float(chance.random() < LAMP_CHANCE)
