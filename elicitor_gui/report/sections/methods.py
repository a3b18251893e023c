"""The methods section, written from what the study holds: it mentions nothing that was not done."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from elicitor_gui.phrasing import counted, listed
from elicitor_gui.report.sections.answers import misfit
from elicitor_gui.report.sections.regression import regression_method
from elicitor_gui.report.sections.sources import OF_METHODS, Citations
from elicitor_gui.report.sections.survival import survival_methods
from elicitor_gui.stats.fitting import family_title
from elicitor_gui.study.judging.answers import QuestionTopic, status
from elicitor_gui.study.kinds.lump import lump_of, otherwise
from elicitor_gui.study.listing import ListedRecord, outcome
from elicitor_gui.study.methods import method
from elicitor_gui.study.methods.lump import CHANCE
from elicitor_gui.study.pooling.combining import beliefs_of, study_prior
from elicitor_gui.study.pooling.expert_priors import expert_priors
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.scoring.score_sheet import EventPart, Part, WeightPart
from elicitor_gui.study.structure.dependence import concordances
from elicitor_gui.study.structure.groups import share_groups
from elicitor_gui.study.study import Study
from elicitor_gui.study.training.practice import completed
from elicitor_gui.study.workshop.rounds import round_of
from elicitor_gui.version import __version__


class Methods:
    """Takes note of each question while its fits are still at hand, and then gives the account."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self.cite = Citations()
        self._methods: Counter[str] = Counter()
        self._families: Counter[str] = Counter()
        self._sources: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()
        self._misfits: list[float] = []
        self._experts: set[str] = set()

    def note(self, question: Question) -> None:
        counts, answered = self._counts, False
        for answer in self._study.answers_to(question.id):
            counts["declined"] += answer.declined
            if answer.response is None or not status(question, answer).usable:
                continue
            if answer.expert != GROUP:
                answered = True
                self._experts.add(answer.expert)
                self._methods[answer.response.otherwise.method] += 1
                counts["accepted"] += answer.accepted is not None
            counts["lumps"] += (lump := lump_of(question)) is not None
            rest = answer.response.otherwise
            if not (lump and answer.response.value_of(CHANCE) == 1) and (
                values := rest.points(otherwise(question))[0]
            ):
                prior = outcome(ListedRecord(QuestionTopic(self._study, question), answer)).prior
                if prior and (gap := misfit(question, answer, prior)) is not None:
                    self._misfits.append(gap)
                    counts["group's fits"] += answer.expert == GROUP
                    self._families[family_title(prior.family)] += 1
                    picked = bool(rest.chosen_family) or prior.family == answer.fitted_under(question).family
                    counts["picked"] += picked
                    older = answer.accepted is not None and answer.accepted.version != __version__
                    counts["earlier"] += older and not picked
                    counts["counts"] += (whole := question.traits.values.whole)
                    counts["tied"] += not whole and (
                        len(set(values)) < len(values) or bool({question.lower, question.upper} & {*values})
                    )
        counts["answered"] += answered
        if len(expert_priors(self._study, question)) > 1:
            counts["pooled"] += 1
            counts["quantile pool"] += "quantile" in question.traits.pooling.methods
        if final := study_prior(self._study, question):
            own = any(final.source == one.code for one in self._study.experts)
            self._sources["One expert's answer" if own else final.source] += 1
            counts["default"] += not final.chosen and question.traits.asked

    def paragraphs(self, parts: Sequence[Part], compared: bool, shown: bool, version: str) -> list[str]:
        """`shown` is whether the report holds the questions."""
        groups = [self._asking(), self._fitting(), self._combining(shown)]
        groups += survival_methods(self._study, self.cite), self._checking(parts, compared)
        return [*(" ".join(group) for group in groups), f"Every number here was computed by {version}."]

    def _asking(self) -> Iterator[str]:
        study, counts, total = self._study, self._counts, self._methods.total()
        if not total:
            yield "No expert has answered a question yet."
            return
        yield (
            f"{counted(len(self._experts), 'expert')} gave {counted(total, 'usable answer')} to "
            f"{counted(counts['answered'], 'question')}, in {counted(len(study.round_numbers), 'round')}."
        )
        if trained := sum(bool(completed(study, expert.id)) for expert in study.experts):
            yield f"{counted(trained, 'expert')} finished at least one training exercise."
        yield f"The {'method was' if len(self._methods) == 1 else 'methods were'}: {self._ways()}."
        if "cases" in self._methods:
            yield regression_method(self.cite)
        if shown := [str(number) for number in study.round_numbers if round_of(study, number).revealed]:
            yield f"The panel was shown the answers, under code names, after round {listed(shown)}."
        if len(study.round_numbers) > 1:
            yield "An expert's earlier answer stands until they give another, or decline."
        if counts["declined"]:
            yield f"The record also holds {counted(counts['declined'], 'refusal')} to answer."
        yield f"The experts accepted the resulting prior for {counts['accepted'] or 'none'} of the answers."

    def _ways(self) -> str:
        said = []
        for name, count in self._methods.most_common():
            after = f", after {self.cite(OF_METHODS[name])}" if name in OF_METHODS else ""
            said.append(method(name).title + f" ({count})" * (len(self._methods) > 1) + after)
        return "; ".join(said)

    def _fitting(self) -> Iterator[str]:
        if not (count := len(self._misfits)):
            return
        picked, own = self._counts["picked"], self._counts["group's fits"]
        fitted = counted(count, "answer") + f", {own} of them the group's" * bool(own)
        yield (
            f"For {fitted}, a distribution was fitted to the stated points within the hard "
            f"limits: {_tallied(self._families)}."
        )
        if self._counts["lumps"]:
            yield (
                "Where the chance of none, or of no effect, was asked first, the fit is to what was said "
                "supposing otherwise, and the prior joins the two."
            )
        if self._counts["counts"]:
            yield (
                "A count stated at a level is the smallest with at least that chance of so many or fewer. "
                "For counts the program suggests the plainest of the Poisson, negative binomial, binomial "
                "and beta-binomial that is close, and otherwise follows the answer exactly."
            )
        continuous = self._counts["counts"] < count
        if continuous and set(self._families) - {"Exact", "Metalog", "Smooth"}:
            yield "Standard families were fitted by least squares on the probabilities."
        if "Metalog" in self._families:
            yield f"A metalog ({self.cite('metalog')}) was fitted by least squares on the quantiles."
        if "Smooth" in self._families:
            yield (
                "A smooth fit is a standard family bent as little as it takes to come close to every point, "
                "and to leave about 1% at most beyond each plausible limit."
            )
        if "Exact" in self._families:
            yield "An exact fit is a curve through every point."
        if picked:
            yield f"A person chose the family for {picked} of them."
        if earlier := self._counts["earlier"]:
            yield f"For {earlier} of them, the curve that was accepted in another version stands."
        if continuous and picked + earlier < count:
            yield (
                f"{'Otherwise the' if picked or earlier else 'The'} program chose the family: the normal, "
                "gamma, lognormal, beta or logit-normal that suits the limits and the scale if it fits well, "
                "and otherwise a smooth curve."
            )
        yield (
            "Misfit is the largest gap between a stated probability and the fitted one, in percentage "
            f"points. Its median was {100 * median(self._misfits):.1f}, and it was at most "
            f"{100 * max(self._misfits):.1f}."
        )
        if self._counts["tied"]:
            yield "No continuous curve meets tied values, or a value on a limit, so those show as misfit."

    def _combining(self, shown: bool) -> Iterator[str]:
        if not self._sources:
            return
        yield f"The final priors come from: {_tallied(self._sources)}."
        if "Consensus" in self._sources:
            yield "A consensus is the group's own answer, which each expert could sign or dissent from."
        if default := self._counts["default"]:
            yield (
                f"For {counted(default, 'question')} no choice stands, so the default applies: the "
                "consensus unless answers have changed since, else the only answer, else the pool."
            )
        if self._counts["pooled"]:
            yield (
                "Other ways of combining are shown beside each, for comparison. "
                * shown
                + "A linear pool averages the experts' probabilities, and a log pool their log densities or "
                f"log-odds ({self.cite('pools')})."
            )
            if self._counts["quantile pool"]:
                yield f"A quantile pool averages their quantiles ({self.cite('quantile_pool')})."
        if groups := len(share_groups(self._study)):
            yield f"Shares of one whole ({counted(groups, 'group')}) are made to add up."
        if pairs := len(concordances(beliefs_of(self._study))):
            yield (
                f"Dependence was asked for {counted(pairs, 'pair')} of quantities as concordance "
                f"probabilities, and is modelled by a Gaussian copula ({self.cite('copula')})."
            )

    def _checking(self, parts: Sequence[Part], compared: bool) -> Iterator[str]:
        if known := sum(question.truth is not None for question in self._study.questions) * bool(parts):
            yield f"Answers were scored against the true values of {counted(known, 'calibration question')}."
        for at, part in enumerate(parts):
            if isinstance(part, EventPart):
                yield (f"Events were scored by the Brier score ({self.cite('brier')}).")
            if isinstance(part, WeightPart):
                yield (
                    f"Cooke's classical model ({self.cite('cooke')}) was worked out with these settings: "
                    f"{part.model.description}."
                )
                if later := [one.title.lower() for one in parts[at + 1 :] if one.tables]:
                    yield f"Its robustness was checked by {listed(later)}."
        if compared:
            yield "Where data were given, the posteriors under the elicited and default priors were compared."
            yield f"A prior's worth is its expected local information ratio ({self.cite('worth')})."


def _tallied(counts: Counter[str]) -> str:
    return "; ".join(f"{name} ({count})" if len(counts) > 1 else name for name, count in counts.most_common())
