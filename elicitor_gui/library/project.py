"""A project file, with every edit that the window can make."""

from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.cells.frames import Readable, readable
from elicitor_gui.exchange.cells.problems import Options
from elicitor_gui.exchange.reading import read
from elicitor_gui.library.analyses import AnalysisEdits
from elicitor_gui.library.answers import AnswerEdits
from elicitor_gui.library.experts import ExpertEdits
from elicitor_gui.library.priors import PriorEdits
from elicitor_gui.library.rounds import RoundEdits
from elicitor_gui.library.setting_up import SettingUp
from elicitor_gui.library.structure import StructureEdits
from elicitor_gui.library.trials import TrialEdits
from elicitor_gui.loading import with_roles
from elicitor_gui.notes import NotedText, warning_of_notes
from elicitor_gui.store.log import read_study
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.merging.identities import on_code_names
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.naming import StudyLike, as_study
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.record import no_collection
from elicitor_gui.study.templates import study_like


class Project(
    SettingUp, StructureEdits, ExpertEdits, AnswerEdits, RoundEdits, PriorEdits, AnalysisEdits, TrialEdits
):
    """A project file that a script can edit as the window does. Get one from `create` or `open`.

    Each call is one edit, which is on disk when the call returns, and which `undo` takes back. One that is
    refused raises `InputError` and changes nothing. A project works wherever a study does, and there is
    nothing to close.

    Examples
    --------
    >>> import tempfile
    >>> folder = tempfile.TemporaryDirectory()
    >>> project = Project.create(f"{folder.name}/study.elicit")
    >>> dose = project.add_question("Dose", unit="mg", lower=0)
    >>> ada = project.add_expert("Ada")
    >>> answer = project.answer("Dose", "Ada", [20, 30, 50])
    >>> round(project.choose("linear")["Dose"].prior.median())
    31
    >>> folder.cleanup()

    References
    ----------
    The manual: For the analyst (analyst.md).
    """

    @classmethod
    def create(cls, path: str | PathLike[str], *, like: StudyLike | None = None) -> Self:
        """Start a project where no file is yet: blank, or with the questions and texts of a study."""
        return cls(ProjectFile.create(Path(path), None if like is None else study_like(as_study(like))))

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        """Open a project. It may be open in a window too."""
        return cls(ProjectFile.open(Path(path)))

    @warning_of_notes
    def import_data(
        self,
        *inputs: Readable,
        options: Options | None = None,
        prefer: Literal["ours", "theirs"] | None = None,
        **roles: object,
    ) -> NotedText:
        """Read data frames, files or folders into the project as one edit, as ``elicitor import`` does.

        Parameters
        ----------
        *inputs
            Answers, lists of questions, returned forms or other projects. A repeat adds nothing.
        options
            What the inputs cannot say for themselves.
        prefer
            Settles conflicts for the project or for the inputs. Without it, a conflict is refused.
        **roles
            `columns`, `fill`, `where` and the other keywords of `load`.

        Returns
        -------
        str
            What changed, with the `notes` on reading.
        """
        settings: dict[str, Any] = roles
        study, wanted = self.study, with_roles(options, **settings)
        if prefer not in (None, "ours", "theirs"):
            raise InputError('`prefer` is "ours" or "theirs".')
        with no_collection():
            places = [
                readable(one, f"Data frame {at}" * (len(inputs) > 1)) for at, one in enumerate(inputs, 1)
            ]
            found = read(places, wanted, study, read_study)
            merged = merge(study, found.studies, on_code_names(wanted.code_names), prefer)
            if merged.unsettled:
                raise InputError(f'{merged.dispute}\nGive prefer="ours" or prefer="theirs".')
            if found.restored and study.is_blank:
                self._file.adopt(found.restored)
            else:
                self._apply(merged.edit)
        return NotedText(merged.outcome, found.notes)

    def undo(self) -> str:
        """Take back the last edit, whoever made it, and return its label."""
        self._file.refresh()
        if not self._file.done:
            raise InputError("There is nothing to undo.")
        self._file.undo()
        return self._file.undone[-1].label

    def redo(self) -> str:
        """Make the last edit that was undone again, and return its label."""
        self._file.refresh()
        if not self._file.undone:
            raise InputError("There is nothing to redo.")
        self._file.redo()
        return self._file.done[-1].label

    def save_copy(self, path: str | PathLike[str]) -> None:
        """Write the whole project, with real names, trials' rows and history, to another file."""
        self._file.refresh()
        self._file.save_copy(Path(path))

    def save_anonymised(self, path: str | PathLike[str], history: bool = False) -> None:
        """Write a copy to share: under code names, and without what was undone unless `history` is true."""
        self._file.save_copy(Path(path), shared(self.study, history=history))

    def __repr__(self) -> str:
        return f"<Project {self.path.name!r}: {self._file.study!r}>"

    def _repr_html_(self) -> str:
        return self.study._repr_html_()
