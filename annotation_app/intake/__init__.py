"""Gathers the records of files into documents, each with its units and everyone's answers.

Imports, their preview and `movestep train` all read files through here. No Django.
"""

from annotation_app.intake.answers import FileAnswer
from annotation_app.intake.documents import CHECKED, FileDocument, Intake, Offsets, Seat, gather
from annotation_app.intake.layers import FileLayer

__all__ = [
    "CHECKED",
    "FileAnswer",
    "FileDocument",
    "FileLayer",
    "Intake",
    "Offsets",
    "Seat",
    "gather",
]
