"""One expert's private turn at a study: what they see of it, and what their edits do to it."""

from contextlib import suppress
from dataclasses import replace

from elicitor_gui.errors import InputError
from elicitor_gui.study.edit import Change, Edit
from elicitor_gui.study.record import Stored
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.judgement import Judgement
from elicitor_gui.study.records.training import Practice
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.answer_files import questionnaire
from elicitor_gui.translation import tr


class Turn:
    def __init__(self, study: Study, expert: Expert, round: int) -> None:
        self.expert, self.round = expert, round
        self._study, self._view = study, self._made_from(study)
        self._sent: tuple[str, Edit] | None = None

    def view(self, study: Study) -> Study:
        """The expert's questionnaire. It is made afresh only when someone else has changed the study."""
        if study is not self._study:
            news = [edit.id for edit in study.history[len(self._study.history) :]]
            if self._sent and news == [self._sent[0]]:
                self._view = self._view.after(self._sent[1])
            else:
                with suppress(InputError):  # Every question has gone; answering one will say so.
                    self._view = self._made_from(study)
            self._study = study
        return self._view

    def _made_from(self, study: Study) -> Study:
        view = questionnaire(study, study.current(self.expert) or self.expert, self.round)
        return replace(view, withheld=study.confidences)

    def outward(self, study: Study, edit: Edit) -> Edit:
        """An edit to the view as an edit to the study. What the view left out stays as it is."""
        if not all(self._is_own(change.after) for change in edit.changes):
            raise InputError(tr("Only your own answers can be changed here."))
        made = study.edit(edit.label, [_written_back(study, change) for change in edit.changes])
        self._sent = made.id, edit
        return made

    def _is_own(self, record: Stored | None) -> bool:
        if isinstance(record, Judgement):
            return (record.expert, record.round) == (self.expert.id, self.round)
        if isinstance(record, Practice):
            return record.expert == self.expert.id
        return isinstance(record, Expert) and record.id == self.expert.id


def _written_back(study: Study, change: Change) -> Stored:
    seen, given = change.before, change.record
    held = study.current(given)
    if held is None or seen is None:
        return given
    fields = {field: value for field, value in given if value != getattr(seen, field)}
    if "attempts" in fields and isinstance(held, Answer) and isinstance(seen, Answer):
        unseen = [one for one in held.attempts if one not in (*seen.attempts, *fields["attempts"])]
        fields["attempts"] = (*unseen, *fields["attempts"])
    return held.but(**fields)


def owes_consent(view: Study) -> bool:
    return bool(view.settings.consent.strip()) and (view.roster[0].consented is None or not view.experts)
