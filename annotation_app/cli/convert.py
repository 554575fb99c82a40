"""`movestep convert`, which needs no server, project or database."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from annotation_app.cli.output import chosen_format, write_out
from annotation_app.cli.reading import how_to_read, records_in
from annotation_app.cli.terminal import say
from annotation_app.errors import Refusal
from annotation_app.formats import Record, write_records
from annotation_app.formats.survey import surveyed, with_units


def convert(options: Namespace) -> None:
    def records(*, quiet: bool) -> Iterator[Record]:
        return records_in(options.file, replace(how_to_read(options), streamed=True), quiet=quiet)

    format = chosen_format(options.to, options.out)
    source = options.file
    if options.out and source.is_dir() and options.out.resolve().is_relative_to(source.resolve()):
        raise Refusal(f"{options.out} would be read as part of {source}. Write it somewhere else.")
    if format == "exchange":
        write_out(write_records(records(quiet=False), format), options.out)
        return
    if str(source) == "-" or (source.exists() and not (source.is_file() or source.is_dir())):
        raise Refusal(f"Writing {format} takes two passes, so name a file in place of a pipe.")
    # A first pass finds the columns and labels, so that memory stays flat.
    plan = surveyed(with_units(records(quiet=True), options.split))
    write_out(
        write_records(with_units(records(quiet=False), options.split), format, plan), options.out
    )
    for note in plan.notes.listed():
        say(str(note))
