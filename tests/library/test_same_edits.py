"""Whatever edit the window can make, `Project` can."""

import ast
from pathlib import Path

import elicitor_gui as el

ROOT = Path(el.__file__).parent
# An expert's own practice, and the plumbing of their turn.
ONLY_IN_A_TURN = {"reply", "go_back", "start_again", "rehearsed", "outward"}
# What the library reaches through another function.
THROUGH = {"choose": "choose_several", "add_trial": "TrialRequest", "approve": "accepted"}
# Where the window puts a record directly, the method that does the same.
DIRECT = {
    "combine/everywhere.py": "choose_again",
    "elicit/editors/answer.py": "change_study",
    "elicit/editors/derivation.py": "add_formula",
    "elicit/joint/relations.py": "remove_relation",
    "priors/entropy.py": "set_constraints",
    "priors/random_effects.py": "change_random_effects",
    "score/page.py": "change_scoring",
    "score/robustness.py": "add_check",
    "score/weights.py": "set_weights",
    "study/about.py": "change_study",
    "study/experts.py": "change_expert",
}


def nodes(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield path.relative_to(ROOT / folder).as_posix(), node


def used_in(*folders):
    return {
        getattr(node, "id", None) or getattr(node, "attr", None) for one in folders for _, node in nodes(one)
    }


def test_the_library_uses_every_edit_function_that_the_window_does():
    edits = {
        node.name
        for path, node in nodes("study")
        if isinstance(node, ast.FunctionDef)
        and node.returns
        and not node.name.startswith("_")
        and (ast.unparse(node.returns).startswith(("Edit", "tuple[Edit")) or path == "judging/answering.py")
    }
    assert len(wanted := edits & used_in("ui")) > 50
    assert {THROUGH.get(name, name) for name in wanted} - used_in("library") - ONLY_IN_A_TURN == set()


def test_every_record_that_the_window_puts_directly_has_a_method():
    direct = {
        path
        for path, node in nodes("ui")
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("study.edit")
    }
    assert direct - DIRECT.keys() == set()
    assert all(hasattr(el.Project, name) for name in DIRECT.values())
