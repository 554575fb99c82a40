"""Learning and statistics on arrays and dataclasses, with no Django and no Celery."""
