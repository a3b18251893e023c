"""A project's experts."""

from collections.abc import Mapping
from datetime import date

from elicitor_gui.errors import InputError
from elicitor_gui.library.editor import StudyEditor, require_known
from elicitor_gui.study import editing, roster
from elicitor_gui.study.naming import ExpertLike
from elicitor_gui.study.privacy.erasure import Erasure
from elicitor_gui.study.privacy.masking import rule
from elicitor_gui.study.record import now
from elicitor_gui.study.records.expert import Expert, Withdrawal


class ExpertEdits(StudyEditor):
    def add_expert(self, name: str = "") -> Expert:
        """Add an expert under a new code name, and return them. The real `name` may be left out."""
        self._apply(edit := roster.add_expert(self.study, name))
        return self._expert(edit.changes[0].record.key)

    def change_expert(self, expert: ExpertLike, **fields: object) -> None:
        """Change an expert's `expertise`, declared `interests`, or the list of `groups` that they are in."""
        require_known("field of an expert", fields, ("expertise", "interests", "groups"))
        held = self._expert(expert)
        self._put(f"Edit {held.code}", held.but(**fields))

    def rename_expert(self, expert: ExpertLike, name: str) -> None:
        """Change an expert's real name."""
        self._apply(roster.rename_expert(self.study, self._expert(expert), name))

    def change_code_name(self, expert: ExpertLike, code: str) -> None:
        """Give an expert a code name that nobody else has had."""
        self._apply(roster.change_code(self.study, self._expert(expert), code))

    def draw_code_names(self) -> None:
        """Give everyone a new code name, at random."""
        self._apply(roster.reshuffle(self.study))

    def move_expert(self, expert: ExpertLike, index: int) -> None:
        """Move an expert to a place in the list, counted from 0."""
        self._apply(editing.move(self.study, self.study.roster, self._expert(expert), index))

    def record_consent(self, expert: ExpertLike, given: bool | None = True) -> None:
        """Record consent; or with False a refusal, which takes their answers out of every result."""
        self._apply(roster.record_consent(self.study, self._expert(expert), given))

    def withdraw_expert(
        self, expert: ExpertLike, *, answers_stay: bool, reason: str = "", on: date | str | None = None
    ) -> None:
        """Record that an expert withdrew, today or `on` a date, and whether their answers still count."""
        day = now() if on is None else f"{str(on)[:10]}T12:00"
        withdrawal = Withdrawal.make(date=day, reason=reason, answers_stay=answers_stay)
        self._apply(roster.withdraw(self.study, self._expert(expert), withdrawal))

    def cancel_withdrawal(self, expert: ExpertLike) -> None:
        """Record that an expert has not withdrawn after all."""
        self._apply(roster.withdraw(self.study, self._expert(expert), None))

    def remove_expert(self, expert: ExpertLike) -> None:
        """Remove an expert who was entered by mistake, with their answers. The history keeps them."""
        self._apply(editing.remove(self.study, self._expert(expert)))

    def erase_expert(self, expert: ExpertLike) -> None:
        """Erase an expert, even a removed one, from the project, its history and its backups, for good."""
        study = self.study
        try:
            found = self._expert(expert).id
        except InputError:
            gone = (
                one
                for one in roster.removed_experts(study)
                if expert in (one, one.code, study.real_name(one))
            )
            if not (found := next((one.id for one in gone if expert), "")):
                raise
        self._file.rewrite(lambda latest: Erasure(latest, found).carried_out({}))

    def settle_mentions(self, is_name: Mapping[str, bool | None]) -> None:
        """Say, by the key of each doubtful mention, whether it is a name. Undecided ones are masked."""
        self._apply(rule(self.study, is_name))
