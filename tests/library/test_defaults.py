"""What an analyst gets who accepts every default."""

import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.study.merging.matching import ID_FIELDS
from elicitor_gui.study.record import rewritten
from elicitor_gui.study.records.survival_choices import SurvivalChoices
from elicitor_gui.study.templates import study_like
from tests.reference import DATA

WHOLE = DATA / "format-2-whole.elicit"
pytestmark = pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")


@pytest.fixture
def project(tmp_path):
    return el.Project.create(tmp_path / "study.elicit")


@pytest.mark.parametrize(
    ("name", "lower"),
    [("Hazard ratio", 0), ("OR", 0), ("odds_ratio", 0), ("Log odds ratio", None), ("Rain or snow", None)],
)
def test_a_ratio_cannot_be_negative(name, lower, project, tmp_path):
    project.add_question(name)
    (table := tmp_path / "answers.csv").write_text(f"expert,question,5%,50%,95%\nA,{name},0.2,0.7,2.5\n")
    assert [study.questions[0].lower for study in (project.study, el.load(table))] == [lower, lower]


@pytest.mark.parametrize(
    "theirs", [stats.gumbel_r(3, 2), stats.fisk(4, scale=9), stats.weibull_max(3, 5), stats.powerlaw(2, 1, 4)]
)
def test_any_scipy_distribution_can_be_a_saved_prior(theirs, project):
    project.add_question("Depth")
    project.enter_prior("Depth", theirs, source="A paper")
    stored, levels = el.study_prior(el.load(project.path), "Depth").prior, [0.001, 0.05, 0.5, 0.95, 0.999]
    assert stored.cdf(theirs.ppf(levels)) == pytest.approx(levels, abs=1e-4)
    assert stored.support() == theirs.support()


def test_a_control_rate_in_per_cent_gives_the_assurance_of_the_proportion():
    def value(control):
        return el.assurance(el.Normal(0.5, 0.2), outcome="binary", n=(150, 150), control=control).value

    assert value(stats.beta(6, 14, scale=100)) == pytest.approx(value(stats.beta(6, 14)))


def test_every_field_that_holds_an_id_follows_a_merge():
    study, fields = el.load(WHOLE), set()
    named = {one.name for one in study.questions}
    ids = {one.id for one in (*study.questions, *study.roster)} - named
    for record in study.records():
        rewritten(record, lambda text, field: (text in ids and fields.add(field)) or text)
    # In these, a word happens to be an example's id too.
    words = {"effect_measure", "better", "categories", "parameters", "method", "labels", "records"}
    assert fields - words <= ID_FIELDS


def test_a_project_like_another_keeps_its_choice_of_survival_models():
    study = el.load(WHOLE)
    assert study.every(SurvivalChoices)
    assert len(study_like(study).every(SurvivalChoices)) == len(study.every(SurvivalChoices))
