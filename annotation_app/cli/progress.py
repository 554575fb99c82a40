"""One line of progress, where a person is watching."""

import sys


def show_progress(message: str) -> None:
    """An empty message clears the line."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{message}", end="", file=sys.stderr, flush=True)
