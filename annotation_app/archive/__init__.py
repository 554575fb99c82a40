"""A whole project as one file, with ids of its own, so that any install can take it in."""

FORMAT = 1
"""Raise this when a table or a column changes its meaning, and translate older ones on reading."""
SUFFIX = ".movestep"
MANIFEST = "manifest.json"
