"""The sections of the elicitation record, in order. No widget is made here, so any thread may compose."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import chain

from elicitor_gui.errors import InputError
from elicitor_gui.exchange.read_notes import read_notes
from elicitor_gui.phrasing import listed
from elicitor_gui.progress import Progress, stage
from elicitor_gui.report.choices import SECTIONS, Coverage
from elicitor_gui.report.content import Draft, Heading, Report, noted, paragraphs, printable
from elicitor_gui.report.direction import has_leftward
from elicitor_gui.report.sections import answers, checks, panel, setting, survival
from elicitor_gui.report.sections.assurance import assurance
from elicitor_gui.report.sections.conclusion import conclusion
from elicitor_gui.report.sections.earlier import earlier_evidence
from elicitor_gui.report.sections.gaps import gaps
from elicitor_gui.report.sections.inputs import which_inputs_matter
from elicitor_gui.report.sections.methods import Methods
from elicitor_gui.report.sections.revisions import revisions
from elicitor_gui.report.sections.sources import Citations
from elicitor_gui.report.sections.structure import structure
from elicitor_gui.report.sections.summary import PriorSummary
from elicitor_gui.report.sections.wordings import earlier_wordings
from elicitor_gui.report.wording import part_begun
from elicitor_gui.study import checking
from elicitor_gui.study.privacy.sharing import Sharing
from elicitor_gui.study.scoring.score_sheet import score_sheet
from elicitor_gui.study.study import Study
from elicitor_gui.version import __version__

_USUAL = Coverage()


def compose(
    study: Study,
    names: bool,
    progress: Progress,
    history: bool = False,
    wanted: Collection[str] = SECTIONS,
    coverage: Coverage = _USUAL,
) -> Report[Draft]:
    """Sections that are not `wanted` are not worked out."""
    on_reading = noted(read_notes(study, names))
    sharing, found = Sharing(study, names, history), checking.of_setting(study)
    apart = list(panel.profiles(study, sharing.disguise.text)) if not names else []
    study, codes = _under_real_names(sharing.study) if names else (sharing.study, {})
    version, written = f"Elicitor {__version__}", datetime.now().astimezone()
    # The sections before the questions are never empty, so their number is known.
    place = (
        str([key for key in SECTIONS if key in wanted].index("questions") + 1)
        if "questions" in wanted
        else ""
    )
    methods, summary = Methods(study), PriorSummary(study, coverage)
    questions: list[Draft] = []
    for at, question in enumerate(study.questions):
        progress(0.8 * at / len(study.questions))
        number = place and f"{place}.{at + 1}"
        try:
            if place:
                questions += _question(study, at, number, coverage, methods.cite)
            if "summary" in wanted:
                summary.note(at, number)
            if "methods" in wanted:
                methods.note(question)
            found += checking.of_question(study, question)
        except InputError as error:
            raise InputError(f"“{question.name}” cannot be reported. {error}") from None
    scored = "scores" in wanted or "methods" in wanted
    parts = score_sheet(study, progress=stage(progress, 0.8, 0.9)) if scored else []
    tied = list(structure(study, stage(progress, 0.9, 0.95))) if "structure" in wanted else []
    compared = (
        list(checks.against_defaults(study, stage(progress, 0.95, 0.97))) if "defaults" in wanted else []
    )
    ranked = which_inputs_matter(study, methods.cite, stage(progress, 0.97, 1))
    missing = gaps(study, [*found, *checking.of_pairs(study)], place)
    contents: dict[str, Iterable[Draft]] = {
        "summary": chain(summary.blocks(bool(missing), "missing" in wanted), on_reading),
        "purpose": setting.purpose_and_protocol(study),
        "experts": chain(panel.members(study, codes), apart, panel.training(study)),
        "methods": paragraphs(*methods.paragraphs(parts, bool(compared), bool(place), version)),
        "questions": questions or paragraphs("The study has no questions yet."),
        "structure": tied,
        "scores": checks.scores(parts),
        "defaults": compared,
        "assurance": assurance(study, methods.cite),
        "inputs": ranked,
        "missing": missing or paragraphs("Nothing that the program checks for is missing."),
    }
    sections = {SECTIONS[key]: list(blocks) for key, blocks in contents.items() if key in wanted}
    sections["References"] = [*paragraphs(*methods.cite.references)] if "methods" in wanted else []
    blocks: list[Draft] = []
    for count, title in enumerate(filter(sections.get, sections), 1):
        blocks += [Heading(1, title, str(count), count == 1 or title == "Questions"), *sections[title]]
    if "revisions" in wanted:
        blocks.append(Heading(1, SECTIONS["revisions"], "A", new_page=True))
        blocks += revisions(study, history, to_the_minute=names or history)
    if not blocks:
        titles = listed((f"“{title}”" for key, title in SECTIONS.items() if key in wanted), "or")
        raise InputError(f"This study has nothing to report under {titles}.")
    left_out = [title for key, title in SECTIONS.items() if key not in wanted]
    cover = setting.particulars(
        study, bool(codes), version, f"{written:%Y-%m-%d %H:%M} (UTC{written:%z})", left_out
    )
    return Report(
        printable(study.settings.title) or "Untitled study",
        f"Elicitation record{' (in part)' * bool(left_out)} · {version} · {written:%Y-%m-%d}",
        cover if "summary" in wanted else [*cover, *on_reading],
        blocks,
        any(map(has_leftward, _labels(study))),
    )


def _labels(study: Study) -> Iterator[str]:
    yield from (expert.code for expert in study.roster)
    for question in study.questions:
        yield from (question.name, question.unit, question.reference_name, *question.parts)


def _question(study: Study, at: int, number: str, coverage: Coverage, cite: Citations) -> Iterator[Draft]:
    question = study.questions[at]
    yield Heading(2, question.name, number, part=printable(part_begun(study, at)))
    yield from answers.as_put(study, question)
    yield from survival.trial_evidence(question)
    yield from earlier_wordings(study, question)
    yield from answers.rounds(study, question)
    yield from earlier_evidence(study, question, cite)
    yield from conclusion(study, question, coverage)
    yield from survival.beyond_the_trial(study, question)


def _under_real_names(study: Study) -> tuple[Study, dict[str, str]]:
    """With real names in place of code names, for every table and figure; and the code names, by id."""
    shown = Counter(study.label(expert.id, real=True) for expert in study.roster)
    renamed = [
        expert.model_copy(update={"code": name if shown[name] == 1 else f"{name} ({expert.code})"})
        for expert in study.roster
        if (name := study.real_name(expert))
    ]
    codes = {expert.id: study.label(expert.id) for expert in renamed}
    return replace(study.after(study.edit("", renamed)), history=study.history), codes
