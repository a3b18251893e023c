"""What the room sees at each step. A slide holds code names, numbers and masked text, and no true value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from elicitor_gui.exchange.trial_picture import trial_picture
from elicitor_gui.phrasing import percent
from elicitor_gui.plots.answers.reference import reference_mark
from elicitor_gui.plots.answers.regression import CurveScene, curve_scenes
from elicitor_gui.plots.drawings import png_of
from elicitor_gui.plots.pooling.items import NumberTable
from elicitor_gui.plots.pooling.pools import Scene
from elicitor_gui.plots.pooling.scales import chance_scale, experts_scale, spelt
from elicitor_gui.stats.distribution import Distribution, Prior
from elicitor_gui.stats.regression.slices import main_slices
from elicitor_gui.study.judging.topic import Topic
from elicitor_gui.study.kinds.lump import lump_of
from elicitor_gui.study.kinds.regression import RegressionSettings
from elicitor_gui.study.pooling.combining import SOURCES
from elicitor_gui.study.pooling.comparison import Outline, compare
from elicitor_gui.study.pooling.consensus import panel_size, signed_count
from elicitor_gui.study.pooling.pool_preview import LEVELS, outline_of
from elicitor_gui.study.pooling.sources import cooke_applies, pool_weights, scored_source
from elicitor_gui.study.privacy.masking import masking, masking_for_experts
from elicitor_gui.study.record import rewritten
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.structure.dependence import PairTopic
from elicitor_gui.study.values import value_title
from elicitor_gui.study.workshop.revealing import Revealed, headcount, revealed_on
from elicitor_gui.study.workshop.steps import Hold, RoomStep
from elicitor_gui.translation import in_language, tr, translatable
from elicitor_gui.ui.combine.preparation import Wanted, prepare
from elicitor_gui.ui.elicit.editors.heading import terms

_FITTED_LEVELS = 0.05, 0.5, 0.95
_MOST_STATED_LEVELS = 5


class Passage(NamedTuple):
    text: str
    lead: str = ""
    aside: str = ""
    image: bytes = b""


@dataclass(frozen=True, eq=False)
class Slide:
    wording: str = ""
    passages: Sequence[Passage] = ()
    scene: Scene | None = None
    sentences: Sequence[str] = ()
    """Beneath the figure."""
    caption: str = ""
    key: str = ""
    """How to read the figure, if it is drawn as intervals."""
    parts: Sequence[str] = ()
    """The curves, and then the marginals, that could be drawn."""
    close_up: bool = False
    curve: CurveScene | None = None
    """A whole regression, which is shown in place of `scene`."""


class Framing(NamedTuple):
    part: int = 0
    by_median: bool = False
    close_up: bool | None = None


def slide_for(step: RoomStep | Hold | None, topic: Topic[Any], round: int, framing: Framing) -> Slide:
    """With no step, as while one is worked out, it has the question alone."""
    with in_language(topic.study.settings.language):
        maker = _Maker(topic, round, framing)
        slide = _SLIDES[step](maker) if step else Slide()
        when = tr("Round {round}", round=round) * (topic.study.last_round > 1)
        return replace(slide, wording=maker.wording, caption=" · ".join(filter(None, (when, slide.caption))))


class _Maker:
    def __init__(self, topic: Topic[Any], round: int, framing: Framing) -> None:
        self.topic, self.study, self.round, self.framing = topic, topic.study, round, framing
        self.veil = masking_for_experts(self.study)
        self.question = rewritten(topic.question.but(truth=None), self.veil)
        self.wording = self.veil(topic.text, "wording")
        self.pair = topic if isinstance(topic, PairTopic) else None
        self.event = self.pair is not None or self.question.traits.values.point

    def asking(self) -> Slide:
        question = self.question
        if self.pair:
            texts = *self.pair.wordings, self.pair.entry.prompt
            return Slide(passages=[Passage(self.veil(text, "wording")) for text in texts])
        parent = self.study.get(type(question), question.parent or "")
        supposing = tr("Supposing: {event}.", event=self.veil(parent.name, "name")) if parent else ""
        passages = [Passage(text) for text in (supposing, terms(question), question.evidence_text) if text]
        if trial := trial_picture(question):
            passages.append(Passage(trial[1], image=png_of(trial[0])))
        for image in question.images:
            passages.append(Passage(image.caption, image=self.study.attachments.get(image.attachment, b"")))
        return Slide(passages=passages)

    def answers(self) -> Slide:
        rows = revealed_on(self.topic, self.round)
        slide = self._drawn(rows)
        return replace(slide, caption=f"{headcount(rows)} {slide.caption}")

    def reasons(self) -> Slide:
        rows = revealed_on(self.topic, self.round)
        if self.framing.by_median and (scene := self._drawn(rows).scene):
            places = {line.key: at for at, line in enumerate(scene.experts)}
            rows.sort(key=lambda one: places.get(one.code, len(places)))
        passages = [
            Passage(one.rationale, one.code, ". ".join(filter(None, (one.answer, one.change))))
            for one in rows
        ]
        return Slide(passages=passages)

    def consensus(self) -> Slide:
        rows, agreed = revealed_on(self.topic, self.round), self.topic.consensus(self.round)
        if agreed is None or (prior := self.topic.prior(agreed)) is None:
            asking = tr("What would an impartial observer believe, having heard the discussion?")
            return replace(self._drawn(rows), sentences=[asking])
        group = Revealed.of("consensus", self.topic, agreed)
        read_back = agreed.response.feedback(self.topic.question, prior).statements
        withhold = masking(self.study)
        return replace(self._drawn(rows, group), sentences=[withhold(one, "label") for one in read_back])

    def sign_off(self) -> Slide:
        """It counts those who sign, and names nobody who dissents."""
        signed = signed_count(self.study, self.topic.question, self.round)
        count = tr("Signed off by {signed} of {everyone}.", signed=signed, everyone=panel_size(self.study))
        slide = self.consensus()
        return replace(slide, caption=f"{count} {slide.caption}")

    def pools(self) -> Slide:
        study, question, recipe = self.study, self.topic.question, Recipe(source="", weighted=True)
        offered = {
            # A decision maker's range is stretched to hold the true value, and so could betray it.
            scored_source(study): cooke_applies(study, question) and question.truth is None,
            "consensus": self.topic.consensus(self.round) is not None and question.traits.asked,
            "derived": not question.traits.asked,
        }
        others = tuple(source for source, there in offered.items() if there)
        parts = self._parts(rows := revealed_on(self.topic, self.round))
        wanted = Wanted(question, self.round, "", others, self._part(parts), self.framing.close_up)
        if (prepared := prepare(study, wanted)) is None:
            return Slide()
        weights = pool_weights(study, question, recipe, prepared.preview.held_priors)
        both = compare(study, prepared.preview, weights, "", prepared.others)
        scene = Scene(prepared.scale, "", both.experts, both.results, "consensus")
        slide = self._finished(scene, prepared.parts, ())
        unequal = tr("The experts have unequal weights.") + " " if len(set(weights)) > 1 else ""
        if self._curves:
            pool = question.traits.pooling.combine(
                [one.prior for one in prepared.preview.held_priors], weights, "linear"
            )
            slide = self._with_curves(slide, rows, pool, SOURCES["linear"].title)
        return replace(slide, caption=unequal + slide.caption, close_up=prepared.close_up)

    def _parts(self, rows: Sequence[Revealed]) -> list[str]:
        return list(dict.fromkeys(part for one in rows for part in (*one.now, *one.before)))

    def _part(self, parts: Sequence[str]) -> str:
        return parts[min(max(self.framing.part - len(self._curves), 0), len(parts) - 1)] if parts else ""

    @cached_property
    def _curves(self) -> list[str]:
        """Their titles. They come before the parts."""
        settings = self.question.settings
        slices = (
            main_slices(settings.design)
            if isinstance(settings, RegressionSettings) and not settings.problem
            else ()
        )
        return [", ".join(filter(None, (f"Curves against {one.axis.name}", one.others))) for one in slices]

    def _with_curves(self, slide: Slide, rows: Sequence[Revealed], prior: Prior | None, name: str) -> Slide:
        slide = replace(slide, parts=[*self._curves, *slide.parts])
        if self.framing.part >= len(self._curves):
            return slide
        scenes = curve_scenes(self.question, {one.code: one.prior for one in rows if one.prior}, prior, name)
        caption = tr("Each thin line is an expert's middle curve. Each case comes next, with its ranges.")
        return replace(slide, curve=scenes[self.framing.part], caption=caption, key="")

    def _drawn(self, rows: Sequence[Revealed], group: Revealed | None = None) -> Slide:
        everyone = [*rows, group] if group else rows
        part = self._part(parts := self._parts(everyone))
        shown = [held[part] for one in everyone for held in (one.now, one.before) if part in held]
        if not shown:
            return Slide()
        scale, close_up = experts_scale(self.topic.question, shown, self.framing.close_up)
        x = scale.slices

        def line(key: str, label: str, prior: Distribution) -> Outline:
            return Outline(key, label, *outline_of(prior, x))

        scene = Scene(
            scale,
            "",
            [line(one.code, one.code, one.now[part]) for one in rows if part in one.now],
            [line(group.code, tr("Consensus"), group.now[part])] if group else [],
            "consensus",
            earlier=[
                line(one.code, "", one.before[part]) for one in rows if part in one.before and not group
            ],
        )
        slide = self._finished(scene, parts, [one for one in everyone if part in one.now])
        slide = self._with_curves(slide, rows, group.prior if group else None, tr("Consensus"))
        return replace(slide, close_up=close_up)

    def _finished(self, scene: Scene, parts: Sequence[str], given: Sequence[Revealed]) -> Slide:
        """With its numbers: those that were given, if everybody gave them at the same few levels."""
        lines = [one for one in (*scene.experts, *scene.results) if one.quantiles is not None]
        levels: Sequence[float] = (0.5,) if self.event else _FITTED_LEVELS
        values = {
            one.key: [float(one.quantiles[LEVELS.index(level)]) for level in levels]
            for one in lines
            if one.quantiles is not None
        }
        medians = {one.key: one.median or 0.0 for one in lines}
        asked = {tuple(one.stated) for one in given}
        as_given = len(asked) == 1 and len(parts) == 1 and 0 < len(given[0].stated) <= _MOST_STATED_LEVELS
        if as_given:
            levels, values = list(given[0].stated), {one.code: [*one.stated.values()] for one in given}
            medians |= {one.code: one.stated[0.5] for one in given if 0.5 in one.stated}
        scale, title = scene.scale, value_title(self.question, self.veil(self._part(parts), "part"))
        if self.event:
            ends = [one.quantiles for one in (*lines, *scene.earlier) if one.quantiles is not None]
            scale = chance_scale([float(p) for five in ends for p in five])
        numbers = NumberTable(
            [tr("Chance") if self.event else tr("Median") if at == 0.5 else percent(at) for at in levels],
            {key: [spelt(x, scale, self.question, as_given) for x in row] for key, row in values.items()},
        )
        if given and not self.pair and (lump := lump_of(self.question)):
            chances = {one.code: _chance_of(one.now[""], lump.at) for one in given}
            rows = {key: [chances[key], *row] for key, row in numbers.rows.items()}
            numbers = NumberTable([tr(lump.words.label), *numbers.header], rows)
        scene = replace(
            scene,
            scale=scale,
            title=tr("Chance that both are on the same side") if self.pair else title,
            experts=sorted(scene.experts, key=lambda one: medians[one.key] * self.framing.by_median),
            event=self.event,
            numbers=numbers,
            reference=(0.5, tr("Unrelated")) if self.pair else reference_mark(self.question),
        )
        source = (
            tr("The numbers are as given.") if as_given else tr("The numbers are from the fitted curves.")
        )
        captions = "" if self.event else source, tr("Grey: the earlier answer.") * bool(scene.earlier)
        shown = [self.veil(part, "part") for part in parts]
        key = tr("Line: 9 chances in 10. Bar: an even chance. Notch or dot: the middle value.")
        caption = " ".join(filter(None, captions))
        return Slide(scene=scene, caption=caption, key=key * (not self.event), parts=shown)


def _chance_of(prior: Distribution, value: float) -> str:
    return percent(float(prior.cdf(value) - prior.chance_below(value)))


def _saying(message: str) -> Callable[[_Maker], Slide]:
    return lambda _: Slide(caption=tr(message))


_NOT_AGREED = _saying(translatable("The group has not given its answer yet."))
_SLIDES: dict[RoomStep | Hold, Callable[[_Maker], Slide]] = {
    RoomStep.QUESTION: _Maker.asking,
    RoomStep.ANSWERS: _Maker.answers,
    RoomStep.REASONS: _Maker.reasons,
    RoomStep.CONSENSUS: _Maker.consensus,
    RoomStep.POOLS: _Maker.pools,
    RoomStep.SIGN_OFF: _Maker.sign_off,
    Hold.PRIVATE: _saying(translatable("The answers are still private.")),
    Hold.UNANSWERED: _saying(translatable("Nobody has answered yet.")),
    Hold.UNSPOKEN: _NOT_AGREED,
    Hold.UNAGREED: _NOT_AGREED,
}
