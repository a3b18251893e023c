import ast
import gettext
import re
import runpy
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from elicitor_gui.phrasing import a_few, chance, listed, rounded_number
from elicitor_gui.translation import speaking, tr, tr_plural
from tests.pseudo_language import PSEUDO

MESSAGES = runpy.run_path(str(Path(__file__).parents[1] / "packaging" / "messages.py"))


def fault(use):
    """What is wrong with a call of `tr`, `tr_plural` or `translatable`, if anything."""
    if not use.message:
        looked_up = all(isinstance(form, ast.Name | ast.Attribute | ast.Subscript) for form in use.forms)
        return "" if looked_up and use.function == "tr" else "needs a literal message"
    gaps = {gap for form in use.message for _, gap, _, _ in Formatter().parse(form) if gap is not None}
    if not all(map(str.isidentifier, gaps)):
        return "has a gap with no name"
    if use.function == "translatable":
        return ""
    given = {keyword.arg for keyword in use.call.keywords}
    implied = {"count"} if use.function == "tr_plural" else set()
    # With **values, which gaps are filled cannot be read from the source.
    matches = given - {None} <= gaps if None in given else given | implied == gaps | implied
    return "" if matches else "fills other gaps than it names"


def compiled(translations):
    """The template with these messages translated, as the program would load it."""
    catalogue, written = read_po(BytesIO(MESSAGES["TEMPLATE"].read_bytes()), abort_invalid=True), BytesIO()
    for message, translation in translations.items():
        catalogue[message].string = translation
    write_mo(written, catalogue)
    return gettext.GNUTranslations(BytesIO(written.getvalue()))


def test_the_template_is_up_to_date():
    is_current = MESSAGES["TEMPLATE"].read_text(encoding="utf-8") == MESSAGES["template"]()
    assert is_current, "The template is out of date. Run: .venv/bin/python packaging/messages.py"


def test_every_message_is_a_literal_whose_gaps_are_filled():
    uses = [(path, use) for path, text in MESSAGES["sources"]().items() for use in MESSAGES["uses"](text)]
    assert len(uses) > 200
    assert [f"{path}:{use.call.lineno} {fault(use)}" for path, use in uses if fault(use)] == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('tr(f"Below {x}.")', "literal"),
        ('tr("Below " + x)', "literal"),
        ('tr("Below {}.".format(x))', "literal"),
        ('tr("Below." if x else "Above.")', "literal"),
        ("translatable(text)", "literal"),
        ('tr_plural("One.", many, 2)', "literal"),
        ('translatable("Below {0}.")', "no name"),
        ('tr("Below {x}.")', "other gaps"),
        ('tr("Below.", x=1)', "other gaps"),
        ('tr_plural("One {x}.", "{count} {y}.", 2, x=1)', "other gaps"),
    ],
)
def test_a_faulty_call_is_found(source, expected):
    (use,) = MESSAGES["uses"](source)
    assert expected in fault(use)


def test_a_message_is_found_inside_another_and_keeps_its_comment():
    source = '# Translators: a\n# list.\ntr(\n    "Give {these}.",\n    these=listed([tr("a value")]),\n)'
    found = [(use.message, use.comment) for use in MESSAGES["uses"](source)]
    assert found == [(("Give {these}.",), "a list."), (("a value",), "")]


def test_a_catalogue_made_from_the_template_is_spoken_only_within_its_block():
    forms = "and {count} more", "and {count} more"
    catalogue = compiled({"{items} or {last}": "{last} / {items}", forms: ("+ one", "+ {count}")})
    with speaking(catalogue):
        assert listed("abc", "or") == "c / a, b"
        assert [tr_plural(*forms, count) for count in (1, 3)] == ["+ one", "+ 3"]
        assert tr("") == ""
    assert listed("abc", "or") == "a, b or c"


@pytest.mark.parametrize("bad", ["{wrong}", "{0}", "{count", "{count.a}", "{count[0]}", "{count:z}"])
def test_a_translation_with_a_bad_gap_gives_way_to_the_english(bad):
    forms = "and {count} more", "and {count} more"
    with speaking(compiled({"{count} of {total}": bad, forms: (bad, bad)})):
        assert tr("{count} of {total}", count=1, total=2) == "1 of 2"
        assert tr_plural(*forms, 3) == "and 3 more"


def test_a_value_is_never_read_as_a_message():
    with speaking(PSEUDO):
        assert listed(["{last}", "{0"]) == "{last} áñď {0"


def test_numbers_and_lists_hold_no_english():
    with speaking(PSEUDO):
        texts = [*map(chance, (0, 0.025, 0.31234, 1)), listed("123", "or"), a_few("12345")]
        texts += [rounded_number(float(word)) for word in ("nan", "inf", "-inf")]
    assert not re.search("[A-Za-z]", " ".join(texts))
