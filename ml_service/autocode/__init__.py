"""Coding units with a frozen model, at a precision that random checks have shown."""
