"""Counts and progress, as the commands print them."""

import sys


def show_progress(message: str) -> None:
    """An empty message clears the line."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{message}", end="", file=sys.stderr, flush=True)


def say(message: str) -> None:
    print(message, file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
