"""What a notebook shows for a prior, a fit and a study."""

import re
from importlib.resources import files
from xml.etree import ElementTree

import pytest

import elicitor_gui as el
from tests.exchange.code.cases import IMPROPER, SEVERAL, SINGLES

PRIORS = SINGLES | SEVERAL | IMPROPER
EXAMPLES = sorted((files("elicitor_gui.resources") / "examples").iterdir())


def shown(thing):
    return ElementTree.fromstring(thing._repr_html_())


def rows(thing):
    return [["".join(cell.itertext()) for cell in row] for row in shown(thing).iter("tr")]


@pytest.mark.parametrize("prior", PRIORS.values(), ids=PRIORS)
def test_every_prior_has_a_small_picture_of_each_part(prior):
    assert len(list(shown(prior).iter("svg"))) == len(prior.marginals())
    assert not re.search(r"\b(nan|inf)\b", html := prior._repr_html_()) and len(html) < 20_000


def test_a_normal_peaks_over_its_mean():
    normal = el.Normal(10, 2)
    assert rows(normal) == [["Mean", "SD", "5%", "Median", "95%"], ["10", "2", "6.71", "10", "13.3"]]
    points = [
        tuple(map(float, one.split(","))) for one in shown(normal).find(".//polygon").get("points").split()
    ]
    tick = next(text for text in shown(normal).iter("text") if text.text == "10")
    assert min(points, key=lambda point: point[1])[0] == pytest.approx(float(tick.get("x")), abs=5)


def test_fits_put_the_suggested_one_first_and_a_fit_shows_its_points():
    fits = el.fit([20, 30, 45], [0.25, 0.5, 0.75], lower=0)
    assert rows(fits)[1][0] == "lognormal (suggested)" and len(rows(fits)) == len(fits) + 1
    assert rows(fits.suggested)[1] == ["20", "25%", "25%"]
    assert "(suggested)" in rows(el.fit_count([2, 4, 5], [0.25, 0.5, 0.75]))[1][0]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_a_study_lists_its_questions(path):
    study = el.load(path)
    assert rows(study)[1][0].startswith(study.questions[0].name)


def test_text_stays_text_and_real_names_stay_out(tmp_path):
    project = el.Project.create(tmp_path / "study.elicit")
    assert "No questions yet" in project._repr_html_()
    project.add_expert("Ottoline Quarrie")
    project.add_question("<b>Dose</b> by Ottoline Quarrie", unit="<i>&")
    name, unit, *_ = rows(project)[1]
    assert name.startswith("<b>Dose</b>") and unit == "<i>&"
    assert "Quarrie" not in project._repr_html_()
