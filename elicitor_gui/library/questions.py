"""A project's questions."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.sources import Source
from elicitor_gui.library.editor import StudyEditor, require_known
from elicitor_gui.study import editing, set_up_edits
from elicitor_gui.study.common_family import families_for
from elicitor_gui.study.kinds import KINDS, USUAL_KIND
from elicitor_gui.study.limits import with_usual_limits
from elicitor_gui.study.methods import methods_for
from elicitor_gui.study.naming import QuestionLike
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.rewording import settle_meaning
from elicitor_gui.study.scoring.truths import set_truths

_FIELDS = (
    *("name", "wording", "kind", "unit", "lower", "upper", "scale", "can_be_negative", "reference"),
    *(
        "reference_name",
        "heading",
        "evidence",
        "truth",
        "method",
        "family",
        "levels",
        "parent",
        "share_group",
    ),
)
_OF_TRIAL = ("results_seen", "population")


class QuestionEdits(StudyEditor):
    def add_question(
        self, name: str, wording: str = "", *, kind: str = USUAL_KIND, **fields: object
    ) -> Question:
        """Add a question, and return it.

        Parameters
        ----------
        name
            Its short name.
        wording
            What the experts read.
        kind
            ``quantity``, ``count``, ``event``, ``shares``, ``population``, ``survival``, ``heterogeneity``
            or ``regression``. For a derived quantity, see `add_formula`.
        **fields
            `unit`, `lower`, `upper`, `scale`, `levels`, `truth`, `method`, `family`, `parent`, `share_group`,
            `heading`, `evidence`, `reference`, `reference_name` and `can_be_negative`; and the kind's own
            settings, such as `lump`, `categories`, `target_time` or `predictors`.
        """
        question = self._new_question(name, wording, kind, fields)
        self._apply(editing.add_question(self.study, question))
        return self._question(question)

    def change_question(self, question: QuestionLike, **fields: object) -> Question:
        """Change its `name`, `wording`, `kind` or any of the fields of `add_question`, and return it.

        Answers are never reinterpreted: after a change of unit, kind or meaning they await review.
        """
        asked = self._question(question)
        self._apply(editing.change_question(self.study, asked, **self._changes(asked, fields)))
        return self._question(asked)

    def remove_question(self, question: QuestionLike) -> None:
        """Remove a question, with its answers and its prior."""
        self._apply(editing.remove(self.study, self._question(question)))

    def move_question(self, question: QuestionLike, index: int) -> None:
        """Move a question to a place in the list, counted from 0."""
        self._apply(editing.move(self.study, self.study.questions, self._question(question), index))

    def ask_by(self, question: QuestionLike, method: str, **set_up: object) -> None:
        """Choose how a question is put to every expert, with that method's set-up, such as ``bins=12``."""
        study, asked = self.study, self._question(question)
        require_known("way of asking this", [method], methods_for(asked))
        require_known("part of this set-up", set_up, asked.set_up.of(method).options(asked))
        if set_up:
            self._apply(set_up_edits.set_up(study, asked.but(method=method), method, **set_up))
        else:
            self._apply(set_up_edits.ask_by(study, asked, method))

    def confirm_answers(self, question: QuestionLike) -> None:
        """Record that the answers which await review hold for the question as it now stands."""
        self._apply(editing.confirm_answers(self.study, self._question(question)))

    def settle_rewording(self, question: QuestionLike, *, meaning_changed: bool) -> None:
        """Say whether a new wording changed the meaning. If it did not, the earlier answers stand."""
        self._apply(settle_meaning(self.study, self._question(question), meaning_changed))

    def add_image(self, question: QuestionLike, path: str | PathLike[str], caption: str = "") -> None:
        """Add a PNG or JPEG picture to a question's evidence."""
        data = Source.from_file(Path(path)).data
        if not data.startswith((b"\x89PNG", b"\xff\xd8")):
            raise InputError(f"{Path(path).name} is not a PNG or JPEG picture.")
        self._apply(editing.add_image(self.study, self._question(question), data, caption))

    def change_image(self, question: QuestionLike, index: int, caption: str) -> None:
        """Change the caption of a question's picture, counted from 0."""
        self._replace_image(question, index, "Caption", caption)

    def remove_image(self, question: QuestionLike, index: int) -> None:
        """Remove a question's picture, counted from 0."""
        self._replace_image(question, index, "Remove", None)

    def set_truths(self, truths: Mapping[str, float | None]) -> None:
        """Give true values by question, in one edit: True or False for an event, and None to clear one."""
        typed = []
        for name, value in truths.items():
            if (truth := (question := self._question(name)).traits.truth) is None:
                raise InputError(f"“{question.name}” is of a kind that has no true value.")
            held = question.but(truth=value).truth
            typed.append((question, "" if held is None else truth.typed(held)))
        self._apply(set_truths(self.study, typed))

    def _replace_image(self, question: QuestionLike, index: int, verb: str, caption: str | None) -> None:
        images = list((asked := self._question(question)).images)
        if not 0 <= index < len(images):
            raise InputError(f"“{asked.name}” has no picture {index}. They are counted from 0.")
        images[index : index + 1] = [] if caption is None else [images[index].but(caption=caption)]
        edit = editing.change_question(self.study, asked, images=images)
        self._apply(replace(edit, label=f"{verb} an image of “{asked.name}”"))

    def _new_question(self, name: str, wording: str, kind: str, fields: dict[str, Any]) -> Question:
        named = Question.make(name=name, wording=wording)
        asked = named.but(**self._changes(named, {"kind": kind, **fields}))
        return with_usual_limits(self.study, named.but(name="Question"), asked)

    def _changes(self, question: Question, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Flat keywords as the fields of a question, with all that follows from them in the window."""
        kind = fields.get("kind", question.kind)
        require_known("kind of question", [kind], KINDS)
        changes = editing.fields_for_kind(question, kind) if kind != question.kind else {}
        own = KINDS[kind].settings.model_fields
        require_known("field of this kind of question", fields, [*_FIELDS, *own, *_OF_TRIAL])
        if settings := {name: value for name, value in fields.items() if name in own}:
            changes |= editing.fields_for_settings(question.but(**changes), **settings)
        if "can_be_negative" in fields:
            changes |= editing.fields_for_sign(question, fields["can_be_negative"])
        if trial := {name: value for name, value in fields.items() if name in _OF_TRIAL}:
            changes["trial"] = question.trial.but(**trial)
        changes |= {name: value for name, value in fields.items() if name in _FIELDS}
        if fields.get("parent") is not None:
            changes["parent"] = self._question(fields["parent"]).id
        changed = with_usual_limits(self.study, question, question.but(**changes))
        if fields.get("method"):
            require_known("way of asking this", [changed.method], methods_for(changed))
        if fields.get("family"):
            require_known("family for this", [changed.family], families_for(changed))
        if fields.get("truth") is not None and changed.traits.truth is None:
            raise InputError(f"“{changed.name}” is of a kind that has no true value.")
        return changes
