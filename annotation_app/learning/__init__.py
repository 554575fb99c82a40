"""Connects a project to `ml_service`. Only workers import this package."""
