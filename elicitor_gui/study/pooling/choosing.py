"""Choosing the prior for a question, or for many at once."""

from collections.abc import Sequence
from contextlib import suppress

from elicitor_gui.errors import InputError
from elicitor_gui.progress import Progress, unwatched
from elicitor_gui.study.common_family import families_for
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.kinds.truth import NUMBER
from elicitor_gui.study.pooling.combining import result, study_prior
from elicitor_gui.study.pooling.consensus import has_last_word, overtaken, sign, unsigned
from elicitor_gui.study.pooling.sources import COOKE
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def choose(study: Study, question: Question, recipe: Recipe) -> Edit:
    return study.edit(f"Choose the prior for “{question.name}”", [decision_for(study, question, recipe)])


def conclude(study: Study, question: Question, round: int) -> Edit:
    """In one edit: all who have not dissented sign off, and the consensus is accepted and chosen.

    Another prior that was chosen, and is up to date, stays.
    """
    topic = QuestionTopic(study, question)
    signing = sign(study, question, unsigned(study, question, round), True, round=round)
    records = [change.record for change in signing.changes]
    if (agreed := topic.consensus(round)) and agreed.accepted is None:
        records.append(topic.accepted(agreed))
    signed = study.after(study.edit("", records))
    held = study_prior(signed, question)
    if held is None or not held.chosen or held.stale:
        recipe = Recipe(source="consensus", weighted=True, round=None if round == study.last_round else round)
        records.append(decision_for(signed, question, recipe))
    return study.edit(signing.label, records)


def decision_for(study: Study, question: Question, recipe: Recipe) -> Decision:
    made = result(study, question, recipe)
    return Decision.make(
        question=question.id,
        source=made.source[:500],
        how=" ".join([made.how, *made.notes]),
        basis=question.basis,
        accepted=Accepted(spec=made.prior.spec()),
        recipe=recipe,
        without=sorted(study.excluded),
    )


def undecided(study: Study, recipe: Recipe) -> list[Question]:
    """The questions that a choice made for all would settle. It never displaces a consensus that stands."""

    def is_open(question: Question) -> bool:
        if recipe.source in COOKE and question.traits.truth is not NUMBER:
            return False
        if not question.traits.asked or study.choice(question):
            return False
        return has_last_word(study, question) == (recipe.source == "consensus")

    return list(filter(is_open, study.questions))


def outdated(study: Study, progress: Progress = unwatched) -> list[tuple[Question, Recipe]]:
    """The chosen priors that their recipes would no longer give, with those recipes."""
    found = []
    for done, question in enumerate(study.questions):
        progress(done / len(study.questions))
        held = study.get(Decision, question.id)
        if held and held.recipe and (prior := study_prior(study, question)) and prior.chosen and prior.stale:
            if held.recipe.source == "consensus" and overtaken(study, question):
                continue  # Only the group can bring that up to date.
            found.append((question, held.recipe))
    return found


def decisions_for(
    study: Study, wanted: Sequence[tuple[Question, Recipe]], progress: Progress
) -> list[Decision]:
    """A choice for each question that its recipe suits."""
    decisions = []
    for done, (question, recipe) in enumerate(wanted):
        progress(done / len(wanted))
        suited = recipe if question.traits.one_value else recipe.but(summarised=False, conjugate=False)
        suited = (
            suited if suited.conjugate or suited.family in families_for(question) else suited.but(family="")
        )
        with suppress(InputError):
            decisions.append(decision_for(study, question, suited))
    return decisions


def unchoose(study: Study, question: Question) -> Edit:
    held = study.get(Decision, question.id)
    return study.edit(f"Clear the prior for “{question.name}”", remove=[held] if held else [])
