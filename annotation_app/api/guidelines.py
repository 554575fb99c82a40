"""A project's guidelines."""

from typing import get_args

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import guidelines
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.differences import Change, differences
from annotation_app.markdown import rendered
from annotation_app.models import Role
from annotation_app.queries.guidelines import guideline_text, versions_of


class GuidelineVersionSerializer(Shape):
    version = serializers.IntegerField()
    author = serializers.CharField()
    note = serializers.CharField()
    created_at = serializers.DateTimeField()


class GuidelineSourceSerializer(Shape):
    text = serializers.CharField(
        allow_blank=True,
        trim_whitespace=False,
        help_text=f"Markdown, of {guidelines.MOST_CHARS:,} characters at most.",
    )


class NewGuidelineSerializer(GuidelineSourceSerializer):
    base_version = serializers.IntegerField(
        min_value=0, help_text="The version that was edited; 0 for the first."
    )
    note = serializers.CharField(
        max_length=500, allow_blank=True, required=False, help_text="What changed, and why."
    )


class RenderedGuidelineSerializer(Shape):
    html = serializers.CharField(help_text="Without raw HTML, images, styles or script links.")


class GuidelineSerializer(RenderedGuidelineSerializer):
    version = serializers.IntegerField()
    text = serializers.CharField()


def _version(visit: Visit, version: int) -> Data:
    text = guideline_text(visit.project, version)
    return {"version": version, "text": text, "html": rendered(text)}


class GuidelinesView(APIView):
    @endpoint("list_guidelines", role=Role.ANNOTATOR, returns=GuidelineVersionSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """Every version of the guidelines, newest first."""
        return versions_of(visit.project)

    @endpoint(
        "save_guidelines", role=Role.LEAD, body=NewGuidelineSerializer, returns=GuidelineSerializer
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Add a version, unless the text is that of the newest. Refused with 409 if another has
        been saved since `base_version`."""
        saved = guidelines.save_guidelines(project=visit.project, author=visit.user, **data)
        return _version(visit, saved)


class PreviewView(APIView):
    @endpoint(
        "preview_guidelines",
        role=Role.LEAD,
        body=GuidelineSourceSerializer,
        returns=RenderedGuidelineSerializer,
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """How a text would look. Nothing is saved."""
        return {"html": rendered(guidelines.checked_guidelines(data["text"]))}


class GuidelineView(APIView):
    @endpoint("get_guidelines", role=Role.ANNOTATOR, returns=GuidelineSerializer)
    def get(self, visit: Visit, version: int) -> Data:
        """One version, as Markdown and as HTML. Version 0 is empty."""
        return _version(visit, version)


class ComparisonSerializer(Shape):
    since = serializers.IntegerField(
        min_value=0, required=False, help_text="The version to compare with; else the previous."
    )


class DiffPartSerializer(Shape):
    change = serializers.ChoiceField(get_args(Change))
    text = serializers.CharField()


class DiffStretchSerializer(Shape):
    parts = DiffPartSerializer(many=True, help_text="Together they make whole lines of Markdown.")
    folded_lines = serializers.IntegerField(
        help_text="For unchanged lines far from any change, their number; else 0."
    )


class DiffView(APIView):
    @endpoint(
        "compare_guidelines",
        role=Role.ANNOTATOR,
        query=ComparisonSerializer,
        returns=DiffStretchSerializer,
        many=True,
    )
    def get(self, visit: Visit, query: Data, version: int) -> object:
        """What turns another version into this one, word by word."""
        new = guideline_text(visit.project, version)
        old = guideline_text(visit.project, query.get("since", max(version - 1, 0)))
        return differences(old, new)


class ReadView(APIView):
    @endpoint("mark_guidelines_read", role=Role.ANNOTATOR)
    def post(self, visit: Visit, version: int) -> None:
        """Raise your `guideline_read` to this version."""
        guidelines.mark_read(project=visit.project, user=visit.user, version=version)
