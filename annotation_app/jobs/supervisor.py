"""Keeps a child process running for each lane."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1


@contextmanager
def supervised_workers(lanes: Sequence[str]) -> Iterator[None]:
    stop = threading.Event()
    children = {lane: _start(lane) for lane in lanes}

    def restart_the_dead() -> None:
        while not stop.wait(RESTART_SECONDS):
            for lane, child in children.items():
                if child.poll() is not None:
                    if child.returncode:
                        logger.warning("The %s worker exited with %s.", lane, child.returncode)
                    child.communicate()
                    children[lane] = _start(lane)

    watcher = threading.Thread(target=restart_the_dead, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()
        for child in children.values():
            child.communicate()


def _start(lane: str) -> "subprocess.Popen[bytes]":
    """The child leaves when its input closes, so it cannot outlive even a killed parent."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "annotation_app.cli",
        "worker",
        "--lane",
        lane,
        "--child",
    ]
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
