"""`movestep report`. Whoever runs it has the database, and sees it all."""

import sys
from argparse import Namespace

from annotation_app.access import Visit
from annotation_app.cli.projects import existing_project
from annotation_app.errors import Refusal
from annotation_app.models import Role, User
from annotation_app.queries.browsing import CorpusView
from annotation_app.report import CONTENT_TYPES, report_file, report_of


def report(options: Namespace) -> None:
    format = options.out.suffix.lower().removeprefix(".")
    if format not in CONTENT_TYPES:
        raise Refusal("The name after --out must end in .html or .xlsx.")
    operator = Visit(existing_project(options.project), User(), Role.LEAD, annotator=None)
    made = report_of(CorpusView(operator), real_names=options.real_names)
    options.out.write_bytes(report_file(made, format))
    for section, gap in made.gaps:
        if gap.state != "unused":
            print(f"{section}: {gap.message}", file=sys.stderr)
    if names := ", ".join(made.names_in_text):
        print(f"The project's name, codebook or metadata still has: {names}.", file=sys.stderr)
    print(f"Wrote {options.out}.")
