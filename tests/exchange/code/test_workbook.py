"""The workbook's formulas are live, and nothing else in it is a formula."""

import re
import zipfile

import pytest
from python_calamine import CalamineWorkbook
from scipy import stats

import elicitor_gui as el
from elicitor_gui.stats import families as f
from tests.exchange.code import programs
from tests.exchange.code.cases import SINGLES, joint_proof_study, study_of


def rows(path):
    found = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    return {name: cells for name, *cells in found}


def edited(path, change):
    """As if someone had typed in the sheet."""
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    with zipfile.ZipFile(path, "w") as book:
        for name, text in parts.items():
            book.writestr(name, change(text) if "worksheets/" in name else text)


@pytest.mark.filterwarnings("ignore::elicitor_gui.notes.ElicitorWarning")
def test_libreoffice_recalculates_it(tmp_path):
    programs.require("soffice")
    priors = {"OR2": f.Gamma(3, 0.5), "a": f.Beta(2, 8), "A": f.Normal(50, 4), "pool": SINGLES["plain_pool"]}
    el.export(study_of(priors), "excel", tmp_path / "typed.xlsx")
    edited(tmp_path / "typed.xlsx", lambda text: text.replace("<f>RAND()</f>", "<f>0.9</f>"))
    el.write_study(joint_proof_study(), "excel").save(tmp_path / "joint.XLSX")
    programs.recalculate(tmp_path, "typed.xlsx", "joint.XLSX")

    typed, joint = (rows(tmp_path / "out" / f"{name}.xlsx") for name in ("typed", "joint"))
    oracles = stats.gamma(3, scale=2), stats.beta(2, 8), stats.norm(50, 4)
    assert [typed[name][0] for name in ("OR2", "a", "A")] == pytest.approx([one.ppf(0.9) for one in oracles])
    assert priors["pool"].cdf(typed["pool"][0]) == pytest.approx(0.9, abs=1e-4)
    assert [typed[name][1] for name in ("OR2", "a", "A")] == ["prior_OR2", "prior_a", "prior_A_"]
    assert joint["Net_flow"][0] == pytest.approx(joint["Inflow"][0] - joint["Outflow_rate"][0])
    assert all(isinstance(cells[0], float) for name, cells in joint.items() if name[:1].isalpha())
    assert any("=1+1" in name for name in typed)


def test_words_are_never_formulas_and_other_names_get_the_text(tmp_path):
    code = el.write_prior(f.Normal(0, 1), "excel", "=SUM(A1)", note="=1+1")
    for name in ("x.xlsx", "x.tsv"):
        code.save(tmp_path / name)
    with zipfile.ZipFile(tmp_path / "x.xlsx") as book:
        formulas = re.findall("<f>(.*?)</f>", book.read("xl/worksheets/sheet1.xml").decode())
    assert [re.sub(r"B\d+", "B", one) for one in formulas] == ["RAND()", "_xlfn.NORM.INV(B,0.0,1.0)"]
    assert (tmp_path / "x.tsv").read_text() == code
