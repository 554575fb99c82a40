"""Reads. Nothing here writes to the database."""
