"""Write the manual's reference, docs/reference.md, from the docstrings of the public names."""

import ast
import inspect
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import elicitor_gui as el

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"

# Each task, and the modules and packages whose names belong to it. The longest match counts.
TASKS = {
    "Read, edit and export a study": "loading library exchange report study",
    "Fit judgements": "stats.fitting stats.lumps",
    "Other ways of asking": "stats.elicitation stats.population stats.heterogeneity study.priors.tau",
    "Distributions": "stats.distribution stats.families stats.conversion",
    "Combine experts": "stats.pooling study.pooling study.judging",
    "Score and weight experts": "stats.scoring study.scoring",
    "Several quantities": "stats.dependence stats.shares study.joint study.structure",
    "Regression and survival": "stats.regression stats.survival",
    "Default priors": "stats.defaults stats.maxent stats.quadrature",
    "Data and earlier studies": "stats.models stats.updating stats.earlier study.priors",
    "Decide": "stats.assurance stats.inputs study.decide",
    "Errors and notes": "errors notes",
}
INTRODUCTION = """\
# Python reference

Every public name, by task. [For the analyst](analyst.md) is the introduction, and `help` shows the same text.
Write `import elicitor_gui as el`, and then `el.fit`; most examples leave out the `el.`

A `DistributionLike` is a distribution, a fit, a study's prior, a decision maker or a frozen SciPy
distribution. A `StudyLike` is a study or a project. A `QuestionLike` or an `ExpertLike` is a name, an id or
the record. `Floats` is a NumPy array.
"""


class Member(NamedTuple):
    name: str
    declaration: str
    text: str


def public(name: str) -> Any:
    return inspect.unwrap(getattr(el, name))


def sections(docstring: str) -> dict[str, str]:
    """By heading. What comes before the first is under ``""``."""
    first, *rest = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.cleandoc(docstring), flags=re.MULTILINE)
    return {"": first.strip()} | dict(zip(rest[::2], map(str.strip, rest[1::2]), strict=True))


def entries(section: str) -> dict[str, str]:
    """Each line at the margin, less any type, and the indented text below it."""
    found = re.findall(r"^(\S.*)((?:\n+ .*)*)", section, re.MULTILINE)
    return {head.split(" : ")[0]: " ".join(text.split()) for head, text in found}


@cache
def _source(module: Any) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(module)).body


def _forms(name: str, body: list[ast.stmt]) -> list[Any]:
    """Its one definition, or its overloads."""
    found = [node for node in body if getattr(node, "name", "") == name]
    return found[:-1] or found


def _definitions(thing: Any) -> list[Any]:
    return _forms(thing.__name__, _source(inspect.getmodule(thing)))


def _call(node: ast.FunctionDef) -> str:
    arguments = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
    result = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    return re.sub(r"((?::|->) )'([^']+)'", r"\1\2", f"{node.name}({arguments}){result}").replace("=", " = ")


def _member(node: ast.stmt, following: ast.stmt, body: list[ast.stmt]) -> Member | None:
    if isinstance(node, ast.AnnAssign):
        name, text = ast.unparse(node.target), ast.get_docstring(ast.Module([following], []))
        return Member(name, f"{name}: {ast.unparse(node.annotation).strip(chr(39))}", text or "")
    if not isinstance(node, ast.FunctionDef):
        return None
    marks = " ".join(map(ast.unparse, node.decorator_list))
    declaration = _call(_forms(node.name, body)[-1])
    if "property" in marks:
        declaration = declaration.replace("() ->", ":")
    elif "elementwise" in marks:
        declaration = declaration.replace("-> Any", "-> float | Floats")
    return Member(node.name, declaration, ast.get_docstring(node) or "")


def members(thing: type) -> list[Member]:
    """Its fields and methods, and those that it inherits, less those of a public class."""
    bases = [base for base in thing.__mro__[1:] if getattr(el, base.__name__, None) is base]
    found: dict[str, Member] = {}
    for owner in thing.__mro__:
        if owner.__module__.startswith("elicitor_gui") and not any(owner in base.__mro__ for base in bases):
            body = [*_definitions(owner)[0].body, ast.Pass()]
            own = {one.name: one for pair in pairwise(body) if (one := _member(*pair, body))}
            found |= {name: one for name, one in own.items() if name not in found}
    return [
        one
        for name, one in found.items()
        if not name.startswith("_") and not any(hasattr(base, name) for base in bases)
    ]


def declaration(name: str) -> str:
    """How a function or a class is called. A result, which no script makes itself, has none."""
    thing = public(name)
    if not isinstance(thing, type):
        return "\n".join(map(_call, _definitions(thing)))
    listed = ", ".join(entries(sections(thing.__doc__ or "").get("Parameters", "")))
    return listed and f"{name}({listed})"


def _prose(text: str) -> str:
    """As Markdown: code stays code, and nothing else is taken for markup."""
    parts = re.split(r"(`[^`]+`)", re.sub(r"(?<!\n)\n(?!\n) *", " ", text).replace("``", "`"))
    parts[::2] = (re.sub(r"([<\[]|(?<!\w)[*_](?!\w))", r"\\\1", part) for part in parts[::2])
    return re.sub(r"The manual: (.+?) \(([\w-]+\.md)\)", r"[\1](\2)", "".join(parts))


def _listed(section: str, indent: str = "") -> str:
    return "\n".join(f"{indent}- `{head}`: {_prose(text)}" for head, text in entries(section).items())


def _title(name: str) -> str:
    return f"class {name}" if isinstance(public(name), type) else name


def _entry(name: str) -> Iterator[str]:
    thing = public(name)
    parts = sections(thing.__doc__ or "")
    yield f"### {_title(name)}"
    if call := declaration(name):
        yield f"```text\n{call}\n```"
    for heading, text in parts.items():
        if heading in ("Parameters", "Attributes"):
            yield _listed(text)
        elif heading == "Returns":
            yield from (
                f"**Returns** `{kind}`. {_prose(what)}".strip() for kind, what in entries(text).items()
            )
        elif heading == "Examples":
            yield f"```pycon\n{text}\n```"
        else:
            yield f"**{heading.replace('References', 'Source')}:** " * bool(heading) + _prose(text)
    if isinstance(thing, type) and "Attributes" not in parts:
        yield from _member_list(thing)


def _member_list(thing: type) -> Iterator[str]:
    lines = []
    for one in members(thing):
        parts = sections(one.text)
        summary = " ".join(_prose(parts[""]).split())
        lines.append(f"- `{one.declaration}`" + f" — {summary}" * bool(summary))
        lines += filter(None, [_listed(parts.get("Parameters", ""), "  ")])
    bases = [base.__name__ for base in thing.__mro__[1:] if getattr(el, base.__name__, None) is base]
    if bases:
        yield f"It is a kind of {_link(bases[0])}." + " It also has:" * bool(lines)
    elif lines:
        yield "It has:"
    yield "\n".join(lines)


def _link(name: str) -> str:
    return f"[{name}](#{_title(name).lower().replace(' ', '-')})"


def _task(name: str) -> str:
    module = public(name).__module__.removeprefix("elicitor_gui.") + "."
    places = {place: task for task, text in TASKS.items() for place in text.split()}
    matches = [place for place in places if module.startswith(f"{place}.")]
    if not matches:
        raise LookupError(f"Add the module of {name} to a task in packaging/reference.py.")
    return places[max(matches, key=len)]


def page() -> str:
    names = sorted(dir(el), key=lambda name: (isinstance(public(name), type), name.lower()))
    tasks = {task: [name for name in names if _task(name) == task] for task in TASKS}
    contents = "\n".join(f"| {task} | {', '.join(map(_link, those))} |" for task, those in tasks.items())
    blocks = [f"{INTRODUCTION}\n| Task | Names |\n|---|---|\n{contents}"]
    for task, those in tasks.items():
        blocks += [f"## {task}", *(block for name in those for block in _entry(name))]
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
