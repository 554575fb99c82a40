"""What exports and the report call annotators in place of their names."""

from django.db.models import Exists, OuterRef

from annotation_app.models import Annotation, Project


def pseudonyms(project: Project) -> dict[int, str]:
    """Numbered in the order of joining, beginning with those who have answered."""
    answered = Annotation.objects.filter(assignment__annotator=OuterRef("pk"))
    people = project.annotators.order_by(Exists(answered).desc(), "id").values_list("id", flat=True)
    return {who: f"Annotator {place}" for place, who in enumerate(people, 1)}
