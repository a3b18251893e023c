"""Notes on reading files. They quote files and people, so each has a second wording that names nothing."""

from dataclasses import dataclass

from elicitor_gui.notes import Notes
from elicitor_gui.study.study import Study

NAMELESS = {
    "unknown_layout": "A file or sheet was left out, as it has no layout that Elicitor reads.",
    "priors_sheet": "A sheet of study priors was not read, as it holds only results.",
    "unknown_heading": "A column was not read, as its heading is not known.",
    "unread_file": "A folder holds files that Elicitor cannot read.",
    "saved_mapping": "A file was not read, as it is a mapping.",
    "unused_mapping": "Roles or choices of rows did not apply to some files.",
    "code_page": "A file is not Unicode, so its accents may be wrong.",
    "hidden_cells": "Hidden sheets, rows or columns were left out.",
    "blank_formulas": "Formulas with no stored value were taken as empty cells.",
    "rows_chosen": "Only some rows or tables were chosen.",
    "filled_in": "A value was filled in only where its column is empty.",
    "above_header": "Numbers above a table's headings were not read.",
    "not_counted": "Some answers do not count, because of their status.",
    "earlier_answers": "Some answers gave way to later ones by the same experts.",
    "named_by_place": "Experts were named after their sheets or files, or a cell above the table.",
    "sheets_as_rounds": "A workbook's sheets were taken for rounds, in their order.",
    "summary_row": "A row was taken for a summary rather than an expert, and left out.",
    "summary_question": "A row that may be a summary was read as a question.",
    "remark_row": "A row was taken for a remark, and left out.",
    "drafts": "Unfinished or incoherent answers were kept as drafts, and do not count.",
    "no_confidence": "An interval without a confidence can give no prior.",
    "three_point": "Answers were read as least, likeliest and most, with nothing beyond the ends possible.",
    "rests_on_missing": "An answer was left out, since it rests on one that is missing.",
    "typed_text": "Text that was typed in place of a number is kept in the rationale.",
    "truth_without_answers": "A question with a true value but no answers was left out.",
    "own_overshoot": "An overshoot that Anduryl had for one question alone was not kept.",
    "resubmitted": "An expert's submission was replaced by their newer one.",
    "unused_setting": "A question has a setting that its kind does not take.",
    "missing_parent": "A question is conditional on one that is not there.",
    "no_consent": "An expert has not agreed to the consent text.",
    "unanswered_file": "A form or answer file came back with no answer in it.",
    "look_alike": "Two names look alike, but are kept as two experts or two questions.",
    "per_cent_limits": "Questions in per cent were given limits of 0 and 100.",
    "lower_limit_given": "Questions with no negative answer were given a lower limit of 0.",
    "may_be_negative": "Some priors can be negative, though no answer to their question is.",
}


@dataclass(frozen=True, eq=False, repr=False)
class LoadedStudy(Study):
    """A `Study` as it was read, with `notes` on what was guessed or left out.

    Examples
    --------
    >>> from importlib.resources import files
    >>> study = load(files("elicitor_gui.resources") / "examples" / "first-workshop.json")
    >>> study.notes
    ()

    References
    ----------
    The manual: Importing (importing.md).
    """

    notes: Notes = ()


def read_notes(study: Study, names: bool) -> Notes:
    """Those of a study that `load` has just read. Without `names` they are fit to go with code names."""
    notes = study.notes if isinstance(study, LoadedStudy) else ()
    if names:
        return notes
    return tuple(
        dict.fromkeys(note.reworded(f"On reading the files: {NAMELESS[note.code]}") for note in notes)
    )
