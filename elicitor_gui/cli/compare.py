"""`elicitor compare`: a question's priors side by side, before its data or after them."""

import argparse
from pathlib import Path

from elicitor_gui.cli.console import add_json_option, noted, number, print_json, print_table, probability
from elicitor_gui.cli.prior_default import add_summary_options, given_summary
from elicitor_gui.errors import InputError
from elicitor_gui.loading import load
from elicitor_gui.phrasing import listed
from elicitor_gui.stats.models import MODELS
from elicitor_gui.stats.models.named import keywords
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.naming import question_in
from elicitor_gui.study.priors import observing, sensitivity_table
from elicitor_gui.study.priors.sensitivity import compare
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.study import Study


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--question", required=True, metavar="NAME")
    parser.add_argument("--part", metavar="NAME", help="of a question that has several")
    side = parser.add_mutually_exclusive_group()
    side.add_argument("--above", type=number, metavar="X", help="give the chance above this threshold")
    side.add_argument("--below", type=number, metavar="X", help="or below it")
    parser.add_argument("--robust", type=probability, metavar="WEIGHT", help="add a robust prior")
    parser.add_argument("--planned", type=number, metavar="N", help="no data: predict a sample of this size")
    parser.add_argument("--save", action="store_true", help="keep the data and threshold in the project")
    data = parser.add_argument_group("data, in place of those saved")
    data.add_argument(
        "--model", choices=MODELS, metavar="MODEL", help="default: the one that takes these numbers"
    )
    add_summary_options(data)
    add_json_option(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    project = ProjectFile.open(options.project) if options.save else None
    study = project.study if project else load(options.project)
    question = question_in(study, options.question)
    if not observing.models_for(question):
        raise InputError(observing.why_no_model(question))
    given, settings = observing.observations(study, question), observing.analysis(study, question)
    if (summary := given_summary(options)) or options.model:
        model = _model(study, question, options.model, summary)
        given = given.but(model=model, summary=summary, values=(), source="", basis=question.basis)
    parts = MODELS[given.model].parts(observing.layout(question, given.model))
    if (part := options.part or parts[0]) not in parts:
        raise InputError(f"“{question.name}” has no part called “{part}”.")
    if (threshold := options.above if options.below is None else options.below) is not None:
        settings = settings.but(
            thresholds=settings.thresholds | {part: threshold}, below=options.above is None
        )
    edit = study.edit(
        f"Change the data for “{question.name}”",
        [given, settings.but(vague=options.robust or settings.vague)],
    )
    found = compare(study.after(edit), question, part, planned=options.planned)
    table = sensitivity_table.table(found)
    if project:
        project.apply(edit)
    headings = [column.title for column in table.columns]
    if options.json:
        rows = [dict(zip(headings, row, strict=True)) for row in table.rows]
        print_json({"basis": table.notes[0], "planned": found.planned, "rows": rows, **noted(found.notes)})
        return
    print(sensitivity_table.verdict(found), "", sep="\n")
    print_table(
        sensitivity_table.headings(found.threshold, found.below, found.planned),
        sensitivity_table.worded_rows(found),
    )
    print("", table.notes[0], *sensitivity_table.notes(found, brief=True), sep="\n")


def _model(study: Study, question: Question, name: str | None, summary: dict[str, float]) -> str:
    """The one that is named, or saved, or likeliest; whichever first takes all these numbers."""
    saved = MODELS[observing.observations(study, question).model]
    models = [one for one in (saved, *observing.models_for(question)) if name in (None, one.name)]
    if found := next((one for one in models if summary.keys() <= keywords(one).keys()), None):
        return found.name
    if not models:
        raise InputError(f"The {name} model does not suit “{question.name}”.")
    raise InputError(f"No suitable model takes {listed(f'--{key}'.replace('_', '-') for key in summary)}.")
