"""Every way of asking about one quantity, as a stored response."""

from itertools import combinations

import pytest
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.stats.catalogue import build
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import problem, status
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.methods import methods_for
from elicitor_gui.study.methods.bisection import Bisection
from elicitor_gui.study.methods.centre_and_quantile import CentreAndQuantile
from elicitor_gui.study.methods.chaloner_duncan import ChalonerDuncan
from elicitor_gui.study.methods.equivalent_sample import EquivalentSample
from elicitor_gui.study.methods.four_point import FourPoint
from elicitor_gui.study.methods.future_sample import FutureSample, ImaginedSample
from elicitor_gui.study.methods.population import Population
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.ranges import Ranges, Statement
from elicitor_gui.study.methods.rate import exposure_words
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.records.answer import Answer
from tests.asked import FINISHED, FREE, HEIGHTS, PER_CENT, RATE, SHARE

finished = pytest.mark.parametrize(("question", "response"), FINISHED, ids=[r.method for _, r in FINISHED])


def warnings(response, question):
    return " ".join(response.feedback(question, response.prior(question)).warnings)


@finished
def test_a_response_is_accepted_stored_and_read_back(question, response):
    assert response.method in methods_for(question)
    answer = answering.accept(answering.respond(Answer.blank(question, "e"), question, response), question)
    stored = Answer.model_validate_json(answer.model_dump_json())
    assert stored == answer
    assert hash(stored.response) == hash(response)
    assert "?" not in response.describe(question)
    statements, cautions = response.feedback(question, build(stored.accepted.spec))
    assert len(statements) >= 3
    assert not cautions


@finished
def test_any_unfinished_part_of_a_response_is_a_draft_that_says_so(question, response):
    parts = [name for name in response.model_fields_set if type(response).model_fields[name].default is None]
    drafts = [response.but(**dict.fromkeys(names)) for n in (1, 2) for names in combinations(parts, n)]
    blank = response.but(values=(None,) * 3) if response.method == "tertiles" else type(response)()
    for draft in [*drafts, blank]:
        assert (
            status(question, answering.respond(Answer.blank(question, "e"), question, draft)) is Status.DRAFT
        )
        assert problem(question, draft).startswith(("Still to", "Place", "Give"))
        assert draft.describe(question)


def test_a_draft_names_what_it_lacks_as_the_fields_are_labelled():
    assert problem(FREE, FourPoint(lowest=1, confidence=0.8)) == "Still to give: “Highest” and “Best guess”."


def test_conjugate_methods_are_offered_only_where_they_keep_to_the_limits():
    assert "fox" not in methods_for(RATE) + methods_for(FREE) + methods_for(PER_CENT.but(upper=1))
    assert "rate" not in methods_for(SHARE) + methods_for(FREE)
    assert methods_for(HEIGHTS) == ["population"]


def test_a_proportion_comes_out_in_the_units_of_the_question():
    response = EquivalentSample(estimate=0.3, size=20)
    assert response.prior(PER_CENT).ppf(0.9) == pytest.approx(100 * stats.beta.ppf(0.9, 6, 14))
    assert response.prior(SHARE).ppf(0.9) == pytest.approx(stats.beta.ppf(0.9, 6, 14))
    assert response.feedback(SHARE, response.prior(SHARE)) == response.feedback(
        PER_CENT, response.prior(PER_CENT)
    )


def test_all_chips_in_one_bin_is_uniform_on_it():
    response = Roulette(edges=(0, 10, 20, 30), chips=(0, 10, 0))
    assert response.prior(FREE).cdf([9, 10, 12, 17, 20]) == pytest.approx([0, 0, 0.2, 0.7, 1])
    assert "Finer bins" in warnings(response, FREE)


def test_chips_that_no_family_fits_are_kept_as_they_lie():
    prior = Roulette(edges=(0, 10, 20, 30, 40, 50), chips=(0, 2, 5, 0, 1)).prior(FREE)
    assert prior.cdf([15, 25, 35, 45]) == pytest.approx([1 / 8, 4.5 / 8, 7 / 8, 7.5 / 8])


def test_only_the_shares_of_chips_matter():
    few, many = (
        Roulette(edges=(0, 1, 2, 3, 4), chips=[n * c for c in (1, 4, 3, 2)]).prior(FREE) for n in (1, 3)
    )
    assert few.spec() == many.spec()
    assert few.cdf([1, 2, 3]) == pytest.approx([0.1, 0.5, 0.8], abs=0.05)


def test_chips_that_do_not_match_their_bins_cannot_be_stored():
    with pytest.raises(InputError, match="one more than the bins"):
        Roulette.make(edges=(0, 1), chips=(1, 2))


@pytest.mark.parametrize("question", [FREE, RATE, PER_CENT])
@pytest.mark.parametrize("best", [50, 41, 45, 47, 49, 53, 58])
def test_a_four_point_interval_holds_its_confidence_wherever_the_best_guess_is(question, best):
    prior = FourPoint(lowest=40, highest=60, best=best, confidence=0.8).prior(question)
    assert prior.cdf(60) - prior.cdf(40) == pytest.approx(0.8, abs=0.005)
    assert prior.cdf(best) == pytest.approx(0.5, abs=0.05)


def test_full_confidence_leaves_nothing_outside():
    assert FourPoint(lowest=40, highest=60, best=45, confidence=1).prior(FREE).support() == (40, 60)


def test_four_point_intervals_are_restated_at_eighty_per_cent():
    response = FourPoint(lowest=40, highest=60, best=50, confidence=0.5, family="normal")
    assert "31 to 69 mm" in response.feedback(FREE, response.prior(FREE)).statements[-1]


def test_a_contradiction_shows_before_the_last_range_is_answered():
    statements = Statement(high=1, probability=0.7), Statement(low=2, probability=0.5), Statement(high=0)
    assert "above 2 to between 0% and 30%" in problem(FREE, Ranges(statements=statements))


def test_a_split_on_a_hard_limit_is_a_draft():
    assert "0 per year inwards" in problem(RATE, Bisection(splits=(5, 9, 0)))


def test_the_expert_chooses_between_two_betas():
    response = CentreAndQuantile(centre=0.1, value=0.05, probability=0.08)
    with pytest.raises(Refusal, match="Two curves"):
        response.prior(SHARE)
    assert response.but(choice="wider").prior(SHARE).alpha == pytest.approx(1.156, abs=1e-3)
    assert response.but(choice="narrower").prior(SHARE).alpha == pytest.approx(3.263, abs=1e-3)


def test_surprising_implications_are_pointed_out():
    evenly = Population(median=100, quartile=120, octile=140, gap=20)
    assert "variance is infinite. If you do not mean that, move the third answer below 139 kg" in warnings(
        evenly, HEIGHTS
    )
    assert "no average" in warnings(evenly.but(octile=150), HEIGHTS)
    assert "below 0 kg, which cannot happen" in warnings(evenly, HEIGHTS.but(lower=0))
    assert "near 0% and near 100%" in warnings(EquivalentSample(estimate=0.5, size=1), SHARE)
    assert "really this sure" in warnings(ChalonerDuncan(trials=20, mode=6, first=0.9, second=0.89), SHARE)
    samples = [ImaginedSample(trials=20, successes=20, after=after) for after in (5 / 6, 2 / 3)]
    assert "10 cases, and another as worth 40" in warnings(FutureSample(before=0.5, samples=samples), SHARE)


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        ("falls per patient-year", "5 patient-years"),
        ("per 1000 bed-days", "5000 bed-days"),
        ("cases per 100,000 person-years", "500\u202f000 person-years"),
        ("per million", "5\u202f000\u202f000 units of exposure"),
        ("falls per patient", "5 patients"),
        ("faults/km", "5 × km"),
        ("papers", "5 units of exposure"),
    ],
)
def test_an_exposure_is_named_from_the_unit(unit, words):
    assert exposure_words(5, unit) == words


def test_experts_read_their_answers_back_without_levels():
    words = {response.method: response.in_words(question) for question, response in FINISHED}
    assert words["bisection"] == "About 200 mm, and 50% sure of 170 mm to 240 mm"
    assert words["population"].startswith("Half are above 100 kg, a quarter above 125 kg")
    assert words["rate"] == "In 5 years: about 10, and probably from 4 to 20"


def test_a_read_back_never_rounds_to_a_value_stated_at_another_level():
    response = Quantiles(probabilities=(0.05, 0.5, 0.95), values=(5895, 5897, 6000))
    below = response.feedback(FREE, response.prior(FREE)).statements[0]
    assert 5895 < float(below.split()[-2]) < 5897
