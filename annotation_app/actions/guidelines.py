"""Adds versions to a project's guidelines, and records who has read them."""

from annotation_app.database import locked
from annotation_app.errors import Conflict, TooLarge
from annotation_app.models import Project, User
from annotation_app.queries.guidelines import guideline_text, require_version

MOST_CHARS = 100_000


def save_guidelines(
    *, project: Project, author: User, text: str, base_version: int, note: str = ""
) -> int:
    """The number of the version that has this text.

    An action that builds on the newest text holds the project's lock from reading it until here.
    """
    text = checked_guidelines(text)
    with locked(project.id) as current:
        # Tested before the base, so that a retry of a save that went through is no conflict.
        if text != guideline_text(current, current.guideline_version):
            if base_version != current.guideline_version:
                raise Conflict(
                    f"Your text builds on version {base_version}, but the guidelines are at "
                    f"version {current.guideline_version}. Nothing was saved."
                )
            current.guideline_version += 1
            current.save(update_fields=["guideline_version"])
            current.guidelines.create(
                version=current.guideline_version, text=text, note=note, author=author.username
            )
            up_to_date = current.annotators.filter(user=author, guideline_read=base_version)
            up_to_date.update(guideline_read=current.guideline_version)
    project.guideline_version = current.guideline_version
    return current.guideline_version


def checked_guidelines(text: str) -> str:
    """Line endings and space at the end make no new version."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    if len(text) > MOST_CHARS:
        raise TooLarge(
            f"The guidelines have {len(text):,} characters, and the limit is {MOST_CHARS:,}."
        )
    return text


def mark_read(*, project: Project, user: User, version: int) -> None:
    """Never goes back, so that an old tab cannot bring up news that has been read."""
    require_version(project, version)
    project.annotators.filter(user=user, guideline_read__lt=version).update(guideline_read=version)
