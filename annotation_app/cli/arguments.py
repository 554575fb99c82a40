"""The command line's grammar."""

from argparse import SUPPRESS, ArgumentParser
from importlib.metadata import version
from pathlib import Path

WRITTEN = """exchange, csv, csv-long, csv-wide, xlsx, xlsx-long, xlsx-wide, huggingface, conll,
brat, refi-qda"""


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="movestep", description="Annotate text with move/step labels and active learning."
    )
    root.add_argument("--version", action="version", version=f"movestep {version('movestep')}")
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, summary: str, *, database: bool = True) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run, needs_database=database)
        return added

    serve = command("serve", "servers:serve", "Serve the pages and the API.")
    serve.add_argument("--port", type=port, default=8000, help="default: 8000")
    serve.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--no-worker", action="store_true", help="leave jobs to `movestep worker`")
    serve.add_argument("--demo", action="store_true", help="add the sample project")

    worker = command("worker", "workers:worker", "Run jobs, through Celery if REDIS_URL is set.")
    worker.add_argument("--lane", choices=["files", "models"], help="default: both")
    worker.add_argument("--child", action="store_true", help=SUPPRESS)

    load = command("import", "projects:import_files", "Add files to a project.")
    load.add_argument("files", nargs="+", type=Path, metavar="FILE", help="files or folders")
    load.add_argument("--project", required=True, help="a name or an id; a new name creates it")
    load.add_argument(
        "--labels-as",
        choices=["annotations", "suggestions"],
        default="annotations",
        help="what the files' labels become (default: annotations)",
    )
    load.add_argument("--annotator", default="imported", help="for labels that name nobody")
    _reading_options(load)

    export = command("export", "export:export", "Write a project's text and labels.")
    export.add_argument("--project", required=True, help="a name or an id")
    export.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    export.add_argument(
        "--format", metavar="F", help=f"{WRITTEN}, or archive; default: by --out's name"
    )
    export.add_argument(
        "--labels",
        choices=["final", "annotators"],
        default="final",
        help="final labels (the default), or every annotator's",
    )
    export.add_argument("--answered-only", action="store_true", help="skip untouched documents")
    export.add_argument("--auto-codes", action="store_true", help="where nobody has answered")
    export.add_argument("--suggestions", action="store_true", help="in the exchange format")
    export.add_argument("--pseudonyms", action="store_true", help="in place of annotators' names")

    report = command("report", "report:report", "Write a project's report, for a paper.")
    report.add_argument("--project", required=True, help="a name or an id")
    report.add_argument("--out", type=Path, required=True, metavar="FILE", help=".html or .xlsx")
    report.add_argument("--real-names", action="store_true", help="in place of pseudonyms")

    convert = command(
        "convert", "convert:convert", "Rewrite a file in another format.", database=False
    )
    convert.add_argument("file", type=Path, metavar="FILE", help="or a folder")
    convert.add_argument("--to", metavar="F", help=f"{WRITTEN}; default: by --out's name")
    convert.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    _reading_options(convert)

    reset = command("reset-password", "accounts:reset_password", "Print a password reset link.")
    reset.add_argument("username")

    train = command("train", "train:train", "Learn from a file's answers.", database=False)
    train.add_argument("file", type=Path, metavar="FILE")
    train.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the model")
    _learning_options(train)

    predict = command("predict", "predict:predict", "Label a file's units.", database=False)
    predict.add_argument(
        "model", type=Path, metavar="MODEL", help="a project's zip file, or a model's folder"
    )
    predict.add_argument(
        "file", type=Path, metavar="FILE", help="or - for JSON Lines on standard input"
    )
    predict.add_argument("--best-guess", action="store_true", help="ignore the model's thresholds")
    _reading_options(predict)

    simulate = command(
        "simulate", "simulate:simulate", "Replay the loop on a labelled file.", database=False
    )
    simulate.add_argument("file", type=Path, metavar="FILE")
    simulate.add_argument(
        "--out", type=Path, default=Path("simulation"), metavar="DIR", help="default: simulation"
    )
    simulate.add_argument(
        "--strategy",
        nargs="+",
        choices=["auto", "uncertainty", "random", "order"],
        default=["auto", "random"],
        help="default: auto random",
    )
    simulate.add_argument("--seeds", type=count, default=3, help="runs of each; default: 3")
    simulate.add_argument("--budget", type=count, default=1000, help="answers; default: 1000")
    simulate.add_argument("--batch-size", type=count, default=50, help="default: 50")
    _learning_options(simulate)

    agreement = command(
        "agreement", "agreement:agreement", "Measure agreement in a file.", database=False
    )
    agreement.add_argument("file", type=Path, metavar="FILE", help="JSON Lines, CSV, TSV or XLSX")
    _agreement_options(agreement)
    return root


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise ValueError(text)
    return int(text)


def _agreement_options(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print every figure as JSON")
    command.add_argument(
        "--level",
        choices=["nominal", "ordinal", "interval"],
        help="default: nominal, and ordinal for a layer that is a scale",
    )
    command.add_argument("--order", nargs="+", metavar="POINT", help="a scale's, lowest first")
    command.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help="what a table's column is for: unit, document, text, annotator, labels, steps, ignore",
    )
    command.add_argument(
        "--annotators",
        nargs="*",
        metavar="HEADER",
        help="the columns that each hold one annotator's answers; without names, all that are left",
    )
    command.add_argument(
        "--missing",
        nargs="*",
        metavar="CELL",
        help="what stands for no answer, besides an empty cell (default: NA and the like)",
    )
    command.add_argument("--sheet", help="of a workbook that has several")
    command.add_argument("--encoding", help="default: detected")


def _learning_options(command: ArgumentParser) -> None:
    command.add_argument(
        "--recipe",
        choices=["default", "classic"],
        default="default",
        help="classic: the TF-IDF and grid search of Chen and Suominen (2021)",
    )
    command.add_argument(
        "--embeddings", metavar="NAME", help="an ONNX model's hub name or folder, or off"
    )
    _reading_options(command)


def _reading_options(command: ArgumentParser) -> None:
    command.add_argument(
        "--split",
        choices=["sentences", "paragraphs", "documents"],
        default="sentences",
        help="the units of text that has none (default: sentences)",
    )
    command.add_argument("--from", dest="read_as", metavar="F", help="default: recognised")
    command.add_argument("--encoding", help="default: detected")
    command.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help="what a table's column or a JSON key is for: text, id, annotator, labels, steps, "
        "marks (one label, with 1 or 0; * for all such columns) or ignore",
    )
    command.add_argument("--sheet", help="of a workbook; default: the likeliest")
