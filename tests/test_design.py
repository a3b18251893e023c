"""Rules of `docs/architecture.md` that no linter checks."""

import ast
from collections import Counter
from pathlib import Path

import elicitor_gui
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.methods import METHODS

ROOT = Path(elicitor_gui.__file__).parent
TREES = {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in ROOT.rglob("*.py")}


def places(matches):
    return [
        f"{path}:{node.lineno}" for path, tree in TREES.items() for node in ast.walk(tree) if matches(node)
    ]


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_nothing_compares_kinds_of_question():
    def compares(node):
        parts = list(ast.walk(node)) if isinstance(node, ast.Compare) else []
        named = any(isinstance(one, ast.Constant) and one.value in KINDS for one in parts)
        return named and any(isinstance(one, ast.Attribute) and one.attr == "kind" for one in parts)

    assert places(compares) == []


def test_nothing_asks_which_class_a_response_is():
    classes = {one.__name__ for method in METHODS.values() for one in method.__mro__ if hasattr(one, "suits")}

    def asks(node):
        is_check = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance"
        return is_check and any(getattr(one, "id", "") in classes for one in ast.walk(node.args[1]))

    assert places(asks) == []
