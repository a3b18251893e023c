import json
import math
from importlib.resources import files

import pytest
from scipy import stats

from elicitor_gui.cli.main import main
from elicitor_gui.errors import InputError
from elicitor_gui.loading import load
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing
from elicitor_gui.study.decide.assurance import study_assurance
from elicitor_gui.study.decide.designs import designs, read_design
from elicitor_gui.study.decide.effect_meaning import plain_direction, plain_scale
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study
from elicitor_gui.study.templates import study_like
from tests.studies import answer, experts

EXAMPLE = files("elicitor_gui.resources") / "examples" / "assurance.json"
Z, QUARTILE = stats.norm.isf(0.025), stats.norm.ppf(0.75)


def normal(mean, sd):
    return [mean - QUARTILE * sd, mean, mean + QUARTILE * sd]


def study_of(*asked, extra=()):
    """Each question, with the quartiles of the first expert and perhaps the second."""
    answers = [answer(one, f"e{at}", stated) for one, *given in asked for at, stated in enumerate(given)]
    return Study.of([*experts(2)[0], *(one for one, *_ in asked), *answers, *extra])


@pytest.mark.parametrize(
    ("fields", "scale", "better"),
    [
        ({"name": "Hazard ratio for death"}, "hazard_ratio", "lower"),
        ({"name": "Hazard ratio for recovery"}, "hazard_ratio", None),
        ({"name": "log HR"}, "log_hazard_ratio", None),
        ({"name": "OR"}, "odds_ratio", None),
        ({"name": "Stroke OR death"}, "", None),
        ({"name": "Relative risk reduction"}, "", None),
        ({"name": "Hazard ratio for death", "unit": "%"}, "", None),
        ({"name": "Hazard ratio for death, placebo vs drug"}, "", None),
        ({"name": "Risk difference", "unit": "% points"}, "risk_difference_percent", None),
        ({"name": "Risk difference", "lower": -1, "upper": 1}, "risk_difference", None),
        ({"name": "Risk difference"}, "", None),
        ({"name": "Mean difference in pain"}, "difference", None),
        ({"name": "Effect"}, "", None),
    ],
)
def test_only_what_is_plain_is_inferred(fields, scale, better):
    question = Question(**fields)
    assert (plain_scale(question), plain_direction(question)) == (scale, better)


def test_each_expert_and_the_pool_against_the_closed_form():
    question = Question(id="q", name="Log hazard ratio for death", family="normal")
    study = study_of((question, normal(-0.3, 0.15), normal(-0.1, 0.2)))
    found = study_assurance(study, question.name, events=400, better_than=math.log(1.1))
    each = [
        stats.norm.cdf((math.log(1.1) + m - Z / 10) / math.hypot(0.1, s))
        for m, s in ((0.3, 0.15), (0.1, 0.2))
    ]
    assert [one.value for one in found.by_expert.values()] == pytest.approx(each, abs=1e-3)
    assert found.value == pytest.approx(sum(each) / 2, abs=1e-3)
    (wrong, *_) = study_assurance(study, question, events=400, better="higher").notes
    assert wrong.code == "favours_harm"


def test_rates_in_per_cent_use_each_expert_s_concordance():
    treated, control = (Question(id=name, name=name, unit="%", family="normal") for name in ("New", "Old"))
    together = Concordance(first="New", second="Old", expert="e0", round=1, stated=0.75)
    study = study_of((treated, normal(45, 6), normal(45, 6)), (control, normal(40, 5)), extra=[together])
    design = {"better": "higher", "control": "Old", "n": 600}
    found = study_assurance(study, "New", scale="treated_rate_percent", **design)
    ceilings = [stats.norm.cdf(5 / math.sqrt(61 - 60 * r)) for r in (math.sqrt(0.5), 0)]
    assert [one.ceiling for one in found.by_expert.values()] == pytest.approx(ceilings, abs=1e-3)
    assert {"prior_borrowed", "approximate"} <= {note.code for note in found.notes}
    with pytest.raises(InputError, match="it is in per cent"):
        study_assurance(study, "New", scale="treated_rate", **design)


@pytest.mark.parametrize(
    ("question", "options", "said"),
    [
        ("sd", {}, "Say what the values"),
        ("sd", {"scale": "difference"}, "higher or lower"),
        ("hr", {"scale": "log_hazard_ratio"}, "no effect is 1"),
        ("hr", {"n": 300}, "control median"),
        ("hr", {"control_median": 12, "accrual": 6}, "follow-up"),
        ("hr", {"better_than": -0.26}, "is a ratio"),
        ("or", {"better_than": 0.9}, "does not go with an odds ratio"),
        ("or", {"control": "sd"}, "is in mmHg"),
        ("or", {"control": 40}, "below 1"),
        ("fall", {"n": None, "target": 0.9}, "ceiling"),
        ("fall", {"size": 9}, "no `size`"),
    ],
)
def test_what_could_be_misread_is_refused(question, options, said):
    with pytest.raises(InputError, match=said):
        study_assurance(load(EXAMPLE), question, **options)


def test_designs_follow_their_questions():
    study = load(EXAMPLE)
    assert read_design(study, "hr", control_median=20).size is None
    assert designs(study_like(study)) == designs(study)
    for id in ("hr", "sd"):
        study = checked(study, editing.remove(study, study.get(Question, id)))
    assert [one.question for one in designs(study)] == ["fall", "or"]
    with pytest.raises(InputError, match="was removed"):
        study_assurance(study, "fall")


def test_the_command(tmp_path, capsys):
    question = Question(id="q", name="Gain", family="normal")
    path = ProjectFile.create(tmp_path / "trial.elicit", study_of((question, normal(4, 2)))).path

    def printed(*words, status=0):
        assert main(["assurance", str(path), "--question", "Gain", *words]) == status
        return "".join(capsys.readouterr())

    assert "Give --scale" in printed(status=2)
    said = printed("--scale", "difference", "--better", "higher", "--sd", "10", "--save", "--curve")
    assert "Values above 0 are a benefit" in said
    assert "benefit 97.7%" in said
    document = json.loads(printed("--n", "50", "--json"))
    assert document["assurance"] == pytest.approx(stats.norm.cdf((4 - 2 * Z) / math.sqrt(8)), abs=1e-3)
    assert designs(load(path))[0].size is None
    assert "Did you mean" in printed("--sd", "Gian", status=2)
