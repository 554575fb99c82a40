"""`movestep export`. Whoever runs it has the database, and sees it all."""

from argparse import Namespace

from annotation_app.archive import SUFFIX
from annotation_app.archive.writing import archive_of
from annotation_app.cli.output import chosen_format, write_out
from annotation_app.cli.projects import existing_project
from annotation_app.cli.terminal import counted, say
from annotation_app.errors import Refusal
from annotation_app.formats import Notes
from annotation_app.queries.answers import snapshot
from annotation_app.queries.export import ExportOptions, export_file, export_summary


def export(options: Namespace) -> None:
    project = existing_project(options.project)
    names = ("labels", "answered_only", "auto_codes", "suggestions", "pseudonyms")
    given = {name: getattr(options, name) for name in names}
    by_name = options.format is None and options.out and options.out.suffix.lower() == SUFFIX
    if options.format == "archive" or by_name:
        if ExportOptions(**given) != ExportOptions():
            raise Refusal("An archive holds everything, with real names, and takes no options.")
        write_out(archive_of(project.id), options.out)
        return
    format = chosen_format(options.format, options.out)
    chosen = ExportOptions(format, **given)
    summary, notes = export_summary(project, None), Notes()
    say(f"{summary['answered']:,} of {summary['units']:,} units are answered.")
    if count := summary["auto_coded"]:
        fate = "included" if options.auto_codes else "left out: add --auto-codes for them"
        say(f"The auto-codes of {counted(count, 'unit')} are {fate}.")
    write_out(export_file(project, chosen, snapshot(project), notes=notes), options.out)
    for note in notes.listed():
        say(str(note))
