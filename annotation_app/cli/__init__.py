"""The `movestep` command. Each subcommand's module is imported only when it runs."""

import gc
import io
import os
import sys
from importlib import import_module

from annotation_app.cli.arguments import parser
from annotation_app.errors import Refusal


def main(arguments: list[str] | None = None) -> None:
    # Bulk work makes millions of small objects and no cycles. By default the collector spends a
    # third of an import or export looking through them.
    gc.set_threshold(50_000, 20)
    # The matrices are small, and threads that spin while they wait take the annotators' core.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    module, function = options.run.split(":")
    try:
        if options.needs_database:
            import_module("annotation_app.cli.startup").open_database(
                migrate=not getattr(options, "child", False)
            )
        getattr(import_module(f"annotation_app.cli.{module}"), function)(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Refusal as refusal:
        sys.exit(f"movestep: {refusal}")
    except OSError as error:
        sys.exit(f"movestep: {error.filename or 'error'}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)
