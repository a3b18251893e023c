"""One expert's questionnaire as a single HTML file, which uses no network."""

import base64
import hashlib
import html
import json
import re
from importlib.resources import files
from typing import Any

from elicitor_gui.exchange.page import block
from elicitor_gui.exchange.page.earlier import CURVE_LEVELS
from elicitor_gui.exchange.page.groups import Json
from elicitor_gui.exchange.page.practice import practice_question
from elicitor_gui.exchange.page.topics import pair_topic, question_topic
from elicitor_gui.exchange.page.words import grammar, words
from elicitor_gui.exchange.trial_picture import trial_picture
from elicitor_gui.phrasing import whole_number
from elicitor_gui.stats.shares import ROUNDING
from elicitor_gui.study.judging.answers import QuestionTopic
from elicitor_gui.study.migrations import FORMAT_VERSION
from elicitor_gui.study.records.round import Assignment
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.structure.dependence import pair_topics
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.turn import owes_consent
from elicitor_gui.translation import current_language, tr
from elicitor_gui.version import __version__

SCRIPTS = (
    *("elements", "numbers", "phrasing", "scale", "checking", "read_back", "draft", "reply"),
    *("line", "wheel", "boxes", "chips", "earlier", "question", "pages"),
)
"""In ``resources/page``. They are joined in this order, and share one scope."""


def page_bytes(questionnaire: Study) -> bytes:
    """The page for a study made by `study.workshop.answer_files.questionnaire`, in the current language."""
    content = _content(questionnaire)
    script = '"use strict";\n' + "\n".join(_resource(f"{name}.js") for name in SCRIPTS)
    style = _resource("page.css")
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    # With no "<" in it, nothing in the content can end its element.
    data = json.dumps(_pruned(content), ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    data = data.replace("<", "\\u003c")
    # An e-mail's preview runs no script, and shows this.
    unopened = tr("To answer, save this file and open it in a web browser, such as Chrome, Edge or Firefox.")
    return f"""<!doctype html>
<html lang="{html.escape(current_language().replace("_", "-"))}">
<head>
<meta charset="utf-8">
{block.PAGE_MARK}
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(content["title"])}</title>
<style>{style}</style>
</head>
<body>
<main><h1>{html.escape(content["title"])}</h1><p>{html.escape(unopened)}</p></main>
<script type="application/json" id="content">{data}</script>
<script>{script}</script>
</body>
</html>
""".encode(errors="replace")


def _content(study: Study) -> Json:
    assignment, settings, (expert,) = study.get(Assignment), study.settings, study.roster
    assert assignment is not None
    # A derived result is left out: the page cannot work it out, so there would be nothing to judge.
    asked = [QuestionTopic(study, one) for one in study.questions if one.traits.asked]
    topics = [question_topic(one, assignment) for one in asked]
    images = _images(study, asked, [one.shown for one in topics])
    topics += [pair_topic(one, assignment) for one in pair_topics(study)]
    for number, (shown, _) in enumerate(topics, 1):
        place = tr("Question {number} of {total}", number=number, total=len(topics))
        shown |= {"number": number, "eyebrow": " · ".join(filter(None, (place, shown["heading"])))}
    sent = block.Sent(
        format=FORMAT_VERSION,
        version=__version__,
        settings=Settings(id=settings.id, title=settings.title, language=settings.language),
        expert=expert,
        round=assignment.round,
        topics=tuple(one.sent for one in topics),
    )
    is_new = asked and not any(one.sent.earlier for one in topics)
    consent = settings.shown("consent") if owes_consent(study) else ""
    practice = _practice(asked[0], assignment) if is_new else None
    return {
        "title": settings.shown("title") or tr("Questions"),
        "addressee": tr("For {expert}, round {round}", expert=expert.code, round=assignment.round),
        "introduction": settings.shown("introduction"),
        "consent": consent,
        "consentKey": hashlib.sha256(f"{consent}{expert.refused}".encode(errors="replace")).hexdigest()[:20],
        "practice": practice,
        "prompts": _prompts_apart([one.shown for one in topics] + ([practice] if practice else [])),
        "topics": [one.shown for one in topics],
        "images": images,
        "words": words(),
        "grammar": grammar(),
        "thousands": whole_number(10_000)[2],
        "slack": ROUNDING,
        "curveLevels": CURVE_LEVELS,
        "storage": f"elicitor/{settings.id}/{expert.id}/{assignment.round}",
        "fileName": re.sub(r"\W+", "-", f"{tr('Answers')} {expert.code} {assignment.round}") + ".txt",
        "sent": (packed := block.packed(sent)),
        "id": hashlib.sha256(packed.encode()).hexdigest()[:20],
        "begin": block.BEGIN,
        "end": block.END,
    }


def _images(study: Study, asked: list[QuestionTopic], shown: list[Json]) -> dict[str, str]:
    """The address of each picture, by its key. A trial's curve is put first among its question's."""
    # A browser tells the formats of photographs apart by their bytes.
    found = {one["image"]: ("png", study.attachments[one["image"]]) for own in shown for one in own["images"]}
    for topic, own in zip(asked, shown, strict=True):
        if trial := trial_picture(topic.question):
            found[key := f"trial {topic.id}"] = "svg+xml", trial[0]
            own["images"].insert(0, {"image": key, "caption": trial[1]})
    return {
        key: f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        for key, (kind, data) in found.items()
    }


def _practice(first: QuestionTopic, assignment: Assignment) -> Json:
    shown = question_topic(
        QuestionTopic(first.study, practice_question(first.study, first.question)), assignment
    ).shown
    note = tr("Try the controls here. This answer is not sent, and you may skip it.")
    return shown | {"eyebrow": tr("Practice question"), "notes": [note]}


def _prompts_apart(topics: list[Json]) -> list[str]:
    """Most questions share their prompts, so each entry is left with only its place in this list."""
    places: dict[str, int] = {}
    for entry in (entry for topic in topics for group in topic["groups"] for entry in group["entries"]):
        entry["prompt"] = places.setdefault(entry["prompt"], len(places))
    return list(places)


def _pruned(part: Any) -> Any:
    """Without fields that are None or False, which a script reads as it does one that is missing."""
    if isinstance(part, dict):
        return {key: _pruned(one) for key, one in part.items() if one is not None and one is not False}
    return [*map(_pruned, part)] if isinstance(part, list) else part


def _resource(name: str) -> str:
    return (files("elicitor_gui.resources") / "page" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
