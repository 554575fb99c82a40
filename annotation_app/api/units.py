"""The corpus browser: units with their answers, and what can be done to a selection."""

from typing import get_args

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import bulk
from annotation_app.actions.disclosure import disclose_some
from annotation_app.api.annotation import (
    LayerAnswerSerializer,
    RevisionSerializer,
    ScoreSerializer,
    by_layer,
)
from annotation_app.api.endpoint import Data, PageSerializer, Shape, endpoint, id_field
from annotation_app.models import BulkEdit, Role, Via
from annotation_app.queries.assignments import for_client
from annotation_app.queries.browsing import CorpusView, Filter, Order, UnitState, Wanted
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.unit_rows import listed, metadata_fields


def share_field() -> serializers.FloatField:
    return serializers.FloatField(min_value=0, max_value=1, required=False)


class FilterSerializer(Shape):
    text = serializers.CharField(
        max_length=300, allow_blank=True, required=False, help_text="Words, or phrases in quotes."
    )
    label = id_field(required=False, help_text="An answer has it, or one of its steps.")  # type: ignore[assignment]
    annotator = id_field(required=False)
    state = serializers.ChoiceField(get_args(Wanted), required=False)
    bulk_edit = id_field(required=False)
    field = serializers.CharField(required=False, trim_whitespace=False, help_text="Of metadata.")
    value = serializers.CharField(required=False, trim_whitespace=False)
    document = id_field(required=False)
    sample = id_field(required=False)
    suggested = id_field(required=False, help_text="The model's likeliest label, or its move.")
    auto_code = id_field(
        required=False, help_text="The unit was auto-coded with it, or a step of it."
    )
    min_confidence = share_field()
    max_confidence = share_field()


def order_field() -> serializers.ChoiceField:
    return serializers.ChoiceField(get_args(Order), default="reading")


class UnitQuerySerializer(FilterSerializer, PageSerializer):
    order = order_field()
    only_own = serializers.BooleanField(default=False, help_text="Leave out colleagues' answers.")


class ShownAnswerSerializer(RevisionSerializer):
    id = serializers.IntegerField(help_text="Of this revision.")
    assignment = serializers.IntegerField()
    annotator = serializers.IntegerField()
    name = serializers.CharField()
    own = serializers.BooleanField()
    partial = serializers.BooleanField(help_text="The unit is still to get a complete answer.")  # type: ignore[assignment]
    via = serializers.ChoiceField(Via.choices)


class AnsweredUnitSerializer(Shape):
    id = serializers.IntegerField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    state = serializers.ChoiceField(get_args(UnitState))
    answers = ShownAnswerSerializer(many=True)
    resolution = by_layer(LayerAnswerSerializer(), allow_null=True)


class UnitCodeSerializer(Shape):
    labels = serializers.ListField(child=serializers.IntegerField())
    score = serializers.FloatField(allow_null=True, help_text="The lowest of its labels'.")
    model = serializers.IntegerField(help_text="The frozen model's number.")
    settles = serializers.BooleanField(help_text="Nothing about the unit is left for people.")


class ListedUnitSerializer(AnsweredUnitSerializer):
    document = serializers.CharField()
    document_id = serializers.IntegerField()
    excerpt = serializers.CharField(help_text="Up to 500 characters, around the first match.")
    excerpt_start = serializers.IntegerField()
    guess = ScoreSerializer(allow_null=True, help_text="Never for answered or reserved units.")
    auto_code = UnitCodeSerializer(allow_null=True, help_text="For reviewers and leads.")


class UnitPageSerializer(Shape):
    total = serializers.IntegerField()
    withheld = serializers.IntegerField(help_text="Units whose answers no filter looks at.")
    units = ListedUnitSerializer(many=True)


class UnitsView(APIView):
    @endpoint(
        "list_units", role=Role.ANNOTATOR, query=UnitQuerySerializer, returns=UnitPageSerializer
    )
    def get(self, visit: Visit, data: Data) -> Data:
        """Search and filter. Annotators see only their own answers. Reviewers see everyone's,
        except on the units that they may still be asked, and are never asked those they saw."""
        order, offset, limit = (data.pop(name) for name in ("order", "offset", "limit"))
        view, wanted = CorpusView(visit, only_own=data.pop("only_own")), Filter(**data)
        rows = view.ordered(view.matching(wanted), order, wanted)
        page = rows[offset : offset + limit]
        if view.shows_others:
            shown = view.index.units.among(view.index.units.ids[page]) & ~view.withheld
            disclose_some(visit=visit, index=view.index, units=shown)
        units = listed(view, page, wanted)
        return {"total": len(rows), "withheld": view.withheld.sum(), "units": units}


class FieldValueSerializer(Shape):
    value = serializers.CharField()
    documents = serializers.IntegerField()


class MetadataFieldSerializer(Shape):
    name = serializers.CharField()
    values = FieldValueSerializer(many=True, help_text="The 100 commonest.")
    more = serializers.BooleanField()


class MetadataView(APIView):
    @endpoint("list_metadata", role=Role.REVIEWER, returns=MetadataFieldSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """The documents' metadata, leaving out those in which an answer is withheld from you."""
        return metadata_fields(CorpusView(visit))


class SelectionSerializer(FilterSerializer):
    units = serializers.ListField(child=id_field(), max_length=bulk.MOST_LABELLED, required=False)


class BulkLabelSerializer(Shape):
    selection = SelectionSerializer(help_text="A filter, a list of `units`, or both.")
    labels = serializers.ListField(child=id_field(), max_length=2000, help_text="Of one layer.")
    complete = serializers.BooleanField(
        default=False, help_text="No other label of the layer applies. Otherwise those stay open."
    )


class LabelledSerializer(Shape):
    id = serializers.IntegerField(source="edit.id", allow_null=True)
    labelled = serializers.IntegerField()
    reserved = serializers.IntegerField(help_text="Left for the reference sample.")
    taken = serializers.IntegerField(help_text="Left because they have, or await, their answers.")


class BulkEditSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(source="annotator.name")
    own = serializers.BooleanField()
    answer = by_layer(LayerAnswerSerializer(), allow_null=True)
    units = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    undone_at = serializers.DateTimeField(allow_null=True)


class BulkEditsView(APIView):
    @endpoint("list_bulk_edits", role=Role.REVIEWER, returns=BulkEditSerializer, many=True)
    def get(self, visit: Visit) -> list[Data]:
        """The latest 200, newest first. Only your own come with their `answer`."""
        edits = BulkEdit.objects.filter(annotator__project=visit.project).order_by("-id")
        codebook = codebook_of(visit.project)
        return [
            vars(edit)
            | {"annotator": edit.annotator, "own": (own := edit.annotator == visit.annotator)}
            | {"answer": for_client(edit.answer, codebook) if own else None}
            for edit in edits.select_related("annotator")[:200]
        ]

    @endpoint(
        "label_in_bulk", role=Role.REVIEWER, body=BulkLabelSerializer, returns=LabelledSerializer
    )
    def post(self, visit: Visit, data: Data) -> object:
        """Give up to 20,000 units one answer, under your name. It never enters agreement."""
        return bulk.label_units(visit=visit, wanted=Filter(**data.pop("selection")), **data)


class BulkEditView(APIView):
    @endpoint("undo_bulk_edit", role=Role.REVIEWER)
    def delete(self, visit: Visit, edit_id: int) -> None:
        """Withdraw its answers, except those corrected since. A lead can undo anyone's."""
        bulk.undo_labelling(visit=visit, edit_id=edit_id)


class SendSerializer(Shape):
    selection = SelectionSerializer()
    order = order_field()


class SentSerializer(Shape):
    queued = serializers.IntegerField()
    taken = serializers.IntegerField(help_text="Queued before, or answered.")


class SendView(APIView):
    @endpoint("send_to_queue", role=Role.LEAD, body=SendSerializer, returns=SentSerializer)
    def post(self, visit: Visit, data: Data) -> Data:
        """Queue up to 5,000 units, after those that are in the queue now."""
        wanted = Filter(**data["selection"])
        queued, taken = bulk.send_to_queue(visit=visit, wanted=wanted, order=data["order"])
        return {"queued": queued, "taken": taken}
