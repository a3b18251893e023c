"""A pool's parts are listed with their weights and parameters, in an order that names nobody."""

import csv
import io

import pytest
from python_calamine import CalamineWorkbook

import elicitor_gui as el
from elicitor_gui.exchange.formats import render
from elicitor_gui.stats import families as f
from elicitor_gui.stats.models.posterior import update
from elicitor_gui.stats.pool_parts import pool_parts, shown_parameters
from elicitor_gui.stats.updating.sample import Sample
from elicitor_gui.study.study import Study
from tests.exchange.code.cases import decided

PARTS, WEIGHTS = [f.Normal(9, 2), f.Gamma(3, 0.5), f.Normal(4, 1)], [0.5, 0.3, 0.2]
POOL = f.Mixture(PARTS, WEIGHTS)


@pytest.mark.parametrize("pool", [POOL, f.Truncated(f.Mixture(PARTS[::-1], WEIGHTS[::-1]), 0)])
def test_the_order_of_the_experts_does_not_show(pool):
    listed = [(weight, part.describe()) for _, weight, part in pool_parts(pool)]
    assert listed == [(pytest.approx(WEIGHTS[at]), PARTS[at].describe()) for at in (1, 2, 0)]
    assert shown_parameters(pool)["weights"] == pytest.approx((0.3, 0.2, 0.5))


def test_a_pool_within_a_pool_is_opened_but_not_one_that_data_have_updated():
    robust = f.Mixture([POOL, f.Normal(5, 50)], [0.8, 0.2])
    assert [one.number for one in pool_parts(robust)] == ["1", "1.1", "1.2", "1.3", "2"]
    prior = f.Mixture([f.LogitNormal(0, 1), f.LogitNormal(1, 1)])
    posterior = update(prior, Sample(model="binomial", size=12, total=9))
    assert not {one.prior.describe() for one in pool_parts(posterior)} & {prior.parts[0].describe()}


def test_the_tables_list_them_and_still_import(tmp_path):
    study = Study.of(decided("dose", POOL))
    (row,) = csv.DictReader(io.StringIO(render(study, "csv").data.decode("utf-8-sig"), newline=""))
    assert row["pool parts"].splitlines()[0] == "1: weight=0.3; family=gamma; shape=3; rate=0.5"
    for name in ("csv", "xlsx"):
        (path := tmp_path / f"study.{name}").write_bytes(render(study, name).data)
        assert [question.name for question in el.load(path).questions] == ["dose"]
    header, *rows = (
        CalamineWorkbook.from_path(path).get_sheet_by_name("Pool parts", load_merged_cells=False).to_python()
    )
    assert [(row[header.index("weight")], row[header.index("mean")]) for row in rows] == [
        (0.3, 6),
        (0.2, 4),
        (0.5, 9),
    ]
