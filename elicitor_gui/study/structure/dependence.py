"""Answers about how quantities move together, and what an expert can do to them."""

from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from elicitor_gui.errors import InputError
from elicitor_gui.phrasing import abridged, chance, listed, percent, rounded_number, with_unit
from elicitor_gui.stats.dependence import (
    LEAST,
    MOST,
    chance_above_given_high,
    is_valid,
    linked_sets,
    nearest_valid,
    valid_range,
)
from elicitor_gui.stats.distribution import Distribution
from elicitor_gui.stats.families import Probability
from elicitor_gui.study.edit import Edit
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.topic import Status, Topic
from elicitor_gui.study.methods.entries import Entry
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import AskedPair, Concordance
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.groups import share_groups
from elicitor_gui.study.study import Study
from elicitor_gui.translation import tr, translatable

Pair = tuple[str, str]
_LONGEST_WORDING = 240


def pairable(study: Study) -> list[Question]:
    """The quantities that a concordance can join. Shares of one whole already depend on each other."""
    shares = share_groups(study)
    return [one for one in study.questions if one.traits.pairable and one.whole_label not in shares]


class PairTopic(Topic[Concordance]):
    record = Concordance
    measure = "Concordance"
    unit = ""

    @property
    def pair(self) -> Pair:
        first, second = sorted(question.id for question in self.questions)
        return first, second

    @property
    def text(self) -> str:
        first, second = (question.shown() for question in self.questions)
        return tr("Do “{first}” and “{second}” move together?", first=first, second=second)

    @property
    def shown_name(self) -> str:
        return listed(question.shown() for question in self.questions)

    @property
    def wording(self) -> str:
        return self.text

    @property
    def wordings(self) -> list[str]:
        """What each name stands for, since the expert has seen only the wording."""
        return [
            tr("“{name}”: {wording}", name=one.shown(), wording=abridged(one.text, _LONGEST_WORDING))
            for one in self.questions
            if one.text.strip() not in ("", one.name)
        ]

    @property
    def entry(self) -> Entry:
        """What is asked where the expert's middle values are not at hand."""
        first, second = (question.shown() for question in self.questions)
        prompt = tr(
            "Suppose you learn that “{first}” is above your middle value for it. What is then the chance "
            "that “{second}” is above your middle value for it? 50% means that they are unrelated.",
            first=first,
            second=second,
        )
        return replace(Entry.chance("stated", tr("Chance"), prompt, LEAST), upper=MOST)

    def _status(self, judgement: Concordance, round: int | None) -> Status:
        return Status.ACCEPTED if judgement.accepted else Status.ANSWERED

    def prior(self, judgement: Concordance) -> Probability | None:
        return Probability(judgement.given) if judgement.given else None

    def _said(self, judgement: Concordance, plainly: bool) -> str:
        stated = percent(judgement.given or 0)
        return tr("{chance} that both are on the same side of their middle values", chance=stated)

    def _problem(self, judgement: Concordance) -> str:
        """Why the answer cannot stand with the expert's others."""
        held = judgement.given or concordances(self._beliefs(judgement)).get(self.pair)
        if held is None or is_valid(self._linked(judgement) | {self.pair: held}):
            return ""
        return conflict_within(self.allowed_range(judgement), held)

    def accepted(self, judgement: Concordance) -> Concordance:
        answering.require_given(judgement)
        if problem := self._problem(judgement):
            raise InputError(problem)
        return answering.approve(judgement, Probability(judgement.given or 0))

    def edit(self, verb: str, judgement: Concordance) -> Edit:
        is_valid(self._linked(judgement) | {self.pair: 0.5})  # It refuses to link too many quantities.
        return super().edit(verb, judgement)

    def allowed_range(self, judgement: Concordance) -> tuple[float, float] | None:
        """Where this answer can lie beside the expert's others; None if they already conflict."""
        return valid_range(self._linked(judgement), self.pair)

    @property
    def is_judged(self) -> bool:
        return any(one.given or one.declined for one in self.study.all(Concordance, self.id))

    def ask_everyone(self, asked: bool) -> Edit:
        record = [AskedPair(first=self.question.id, second=self.questions[1].id)]
        verb = "Ask" if asked else "Stop asking"
        return self.study.edit(f"{verb} how {self.title} move together", record * asked, record * (not asked))

    def _beliefs(self, judgement: Concordance) -> Beliefs:
        return Beliefs(self.study, judgement.expert, judgement.round)

    def _linked(self, judgement: Concordance) -> dict[Pair, float]:
        """The other answers that bear on this one."""
        sets = linked_sets(concordances(self._beliefs(judgement)) | {self.pair: 0.5})
        linked = next(linked for linked in sets if self.pair in linked)
        return {pair: value for pair, value in linked.items() if pair != self.pair}


@lru_cache(maxsize=4)
def pair_topics(study: Study) -> tuple[PairTopic, ...]:
    """The pairs that are asked, or that anybody has judged, in the order of the questions."""
    judged = (one for one in study.every(Concordance) if one.given or one.declined)
    records: list[AskedPair | Concordance] = [*study.all(AskedPair), *judged]
    questions = pairable(study) if records else []
    places = {question.id: at for at, question in enumerate(questions)}
    ends = {frozenset((one.first, one.second)) for one in records}
    ordered = sorted(sorted(places[id] for id in pair) for pair in ends if pair <= places.keys())
    return tuple(PairTopic(study, questions[first], questions[second]) for first, second in ordered)


def concordances(beliefs: Beliefs) -> dict[Pair, float]:
    """By pair of question ids, in the order of the questions.

    The group takes its consensus while that is the last word, and else the mean over those experts whose own
    answers hold together. Declining either quantity takes back an expert's answer for the pair.
    """
    topics, round = pair_topics(beliefs.study), beliefs.round
    given: dict[str, dict[Pair, float]] = {}
    for topic in topics:
        for one in topic.counting(round, None if beliefs.expert == GROUP else [beliefs.expert]):
            if not any(map(Beliefs(beliefs.study, one.expert, round).declined, topic.questions)):
                given.setdefault(one.expert, {})[topic.pair] = one.given or 0
    if beliefs.expert != GROUP:
        return given.get(beliefs.expert, {})
    pooled: dict[Pair, list[float]] = {}
    for linked in (linked for answers in given.values() for linked in linked_sets(answers)):
        for pair in linked if is_valid(linked) else ():
            pooled.setdefault(pair, []).append(linked[pair])
    pooled |= {topic.pair: [agreed.given or 0] for topic in topics if (agreed := topic.last_word(round))}
    return {topic.pair: fmean(pooled[topic.pair]) for topic in topics if topic.pair in pooled}


def conflict_within(allowed: tuple[float, float] | None, probability: float | None) -> str:
    """A conflict, from `PairTopic.allowed_range`, which is quick enough for each step of a drag."""
    if allowed is None:
        return tr("Your answers for the other pairs cannot all be true together. Revise one of them.")
    if probability is None or allowed[0] <= probability <= allowed[1]:
        return ""
    return tr(
        "This cannot be true together with your answers for the other pairs. "
        "Move it to between {low} and {high}.",
        low=percent(allowed[0]),
        high=percent(allowed[1]),
    )


def suggestions(beliefs: Beliefs) -> dict[Pair, tuple[float, float]]:
    """Each answer that has to change for all to hold together, as given and as it would be."""
    return {
        pair: (linked[pair], value)
        for linked in linked_sets(concordances(beliefs))
        for pair, value in nearest_valid(linked).items()
        if value != linked[pair]
    }


def approve_suggestions(study: Study, expert: str, round: int) -> Edit:
    """Adopt the nearest valid answers. What was stated stays on record beside them."""
    changes, records = suggestions(Beliefs(study, expert, round)), []
    for topic in pair_topics(study):
        if topic.pair in changes:
            value, stood = changes[topic.pair][1], topic.standing(expert, round)
            revised = answering.revise(
                topic.held(expert, round), stated=stood and stood.stated, adjusted=value
            )
            records.append(answering.approve(revised, Probability(value)))
    return study.edit(f"Approve the nearest valid dependence ({study.label(expert)})", records)


_ABOUT_MEDIANS = translatable(
    "Suppose you learn that “{first}” is above its middle value of {first_middle}. What is then the "
    "chance that “{second}” is above its middle value of {second_middle}?"
)
# A median that has a chance of its own is passed less than half of the time.
_ABOUT_HALVES = translatable(
    "Suppose you learn that “{first}” is in the higher half of its possible outcomes, which starts at "
    "{first_middle}. What is then the chance that “{second}” is in its higher half, which starts at "
    "{second_middle}? It is 1 in 2 if one tells you nothing about the other."
)


def wording(first: tuple[Question, Distribution], second: tuple[Question, Distribution]) -> str:
    """The question to put. Each median is passed half of the time, so this chance is the concordance."""

    def middle(question: Question, prior: Distribution) -> str:
        low, median, high = prior.ppf([0.25, 0.5, 0.75]).tolist()
        return with_unit(rounded_number(median, 3, high - low), question.unit)

    message = _ABOUT_HALVES if first[1].has_atoms or second[1].has_atoms else _ABOUT_MEDIANS
    return tr(
        message,
        first=first[0].shown(),
        first_middle=middle(*first),
        second=second[0].shown(),
        second_middle=middle(*second),
    )


def statements(first: Question, second: Question, probability: float) -> tuple[str, ...]:
    """The answer read back, with what it implies for a case that was not asked."""
    names = {"first": first.shown(), "second": second.shown()}
    if abs(probability - 0.5) < 0.005:
        return (tr("Learning “{first}” would tell you nothing about “{second}”.", **names),)
    extreme = chance_above_given_high(max(probability, 1 - probability), 0.1)
    odds = tr("over 999 in 1000") if extreme > 0.999 else chance(extreme)
    if probability > 0.5:
        return tr("When “{first}” is high, “{second}” tends to be high.", **names), tr(
            "If “{first}” is so high that you gave it only a 1 in 10 chance, then the chance that "
            "“{second}” is above its middle value is {chance}.",
            chance=odds,
            **names,
        )
    return tr("When “{first}” is high, “{second}” tends to be low.", **names), tr(
        "If “{first}” is so high that you gave it only a 1 in 10 chance, then the chance that "
        "“{second}” is below its middle value is {chance}.",
        chance=odds,
        **names,
    )
