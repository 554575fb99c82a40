"""Runs jobs: the same function under the local worker, under Celery and on the command line."""
