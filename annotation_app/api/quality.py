"""The quality of each annotator's work, and the units that test it."""

from typing import get_args

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import known_answers, rechecks
from annotation_app.actions.showing import show_units, view_for_figures
from annotation_app.api.endpoint import Data, PageSerializer, Shape, endpoint, id_field
from annotation_app.api.practice import PracticeSummarySerializer
from annotation_app.api.side_by_side import ComparedUnitSerializer, FigureSerializer
from annotation_app.api.tables import DownloadView, csv_file
from annotation_app.api.units import SelectionSerializer
from annotation_app.models import KnownAnswer, Role
from annotation_app.queries.browsing import Filter
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.quality import Against, quality_of, scored_units


class LeaningSerializer(Shape):
    label = serializers.IntegerField()  # type: ignore[assignment]
    own = serializers.FloatField(
        help_text="How many shared units (tokens, for spans) they gave it."
    )
    others = serializers.FloatField()


class AnnotatorQualitySerializer(Shape):
    """A score is the mean overlap of their blind answers with the right ones, from 0 to 1."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    codes = serializers.BooleanField()
    answered = serializers.IntegerField()
    others = FigureSerializer(help_text="Cohen's kappa with all their colleagues, taken as one.")
    resolutions = FigureSerializer(help_text="A score. Resolved units are mostly the hard ones.")
    gold = FigureSerializer(help_text="A score.")
    gold_left = serializers.IntegerField(help_text="Gold units that they can still be given.")
    recheck = FigureSerializer(help_text="A score against reviewers' blind answers.")
    practice = PracticeSummarySerializer()
    unchanged = FigureSerializer(help_text="Of the suggestions filled in for them, those kept.")
    median_seconds = serializers.FloatField(allow_null=True)
    leanings = LeaningSerializer(
        many=True, help_text="Labels that they clearly over- or under-use."
    )


class QualitySerializer(Shape):
    layer = serializers.IntegerField(help_text="Of `others` and `leanings`.")
    withheld = serializers.IntegerField(help_text="Left out, as you may still be asked them.")
    gold_units = serializers.IntegerField()
    practice_units = serializers.IntegerField()
    recheck_due = serializers.IntegerField(help_text="Units that you have still to answer.")
    annotators = AnnotatorQualitySerializer(many=True)


class QualityQuerySerializer(Shape):
    layer = id_field(default=None, allow_null=True)


class QualityView(APIView):
    @endpoint(
        "get_quality", role=Role.REVIEWER, query=QualityQuerySerializer, returns=QualitySerializer
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """A row for each annotator."""
        return quality_of(Disputes(view_for_figures(visit)), **query)


class QualityTableView(DownloadView):
    @endpoint(
        "download_quality",
        role=Role.REVIEWER,
        query=QualityQuerySerializer,
        returns=OpenApiTypes.BINARY,
    )
    def get(self, visit: Visit, query: Data) -> HttpResponse:
        """The same as CSV."""
        view = view_for_figures(visit)
        rows = QualitySerializer(quality_of(Disputes(view), **query)).data["annotators"]
        for row in rows:
            for name, more in (("over_used", True), ("under_used", False)):
                labels = [x["label"] for x in row["leanings"] if (x["own"] > x["others"]) == more]
                row[name] = "; ".join(view.layer_of(label).paths[label] for label in labels)
            del row["leanings"], row["id"]
        return csv_file(visit.project, "annotators", rows)


class ScoredQuerySerializer(PageSerializer):
    annotator = id_field()
    against = serializers.ChoiceField(get_args(Against))


class ScoredUnitSerializer(ComparedUnitSerializer):
    score = serializers.FloatField()


class ScoredPageSerializer(Shape):
    total = serializers.IntegerField()
    units = ScoredUnitSerializer(many=True)


class ScoredView(APIView):
    @endpoint(
        "list_scored_units",
        role=Role.REVIEWER,
        query=ScoredQuerySerializer,
        returns=ScoredPageSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """The units behind one annotator's score, the worst first. The right answer is the
        `resolution` or, for a recheck, the reviewer's among the `answers`."""
        disputes, offset, limit = (
            Disputes(view_for_figures(visit)),
            query.pop("offset"),
            query.pop("limit"),
        )
        rows, annotations, scores = scored_units(disputes, **query)
        units = show_units(disputes, rows[offset : offset + limit], annotations)
        return {
            "total": len(rows),
            "units": [each | {"score": scores[each["id"]]} for each in units],
        }


class KnownQuerySerializer(PageSerializer):
    use = serializers.ChoiceField(KnownAnswer.USES)


class KnownUnitSerializer(ComparedUnitSerializer):
    explanation = serializers.CharField()


class KnownPageSerializer(Shape):
    total = serializers.IntegerField()
    withheld = serializers.IntegerField()
    units = KnownUnitSerializer(many=True)


class NewKnownAnswersSerializer(Shape):
    use = serializers.ChoiceField(KnownAnswer.USES)
    selection = SelectionSerializer(help_text="A filter, a list of `units`, or both.")
    count = serializers.IntegerField(
        min_value=1, max_value=known_answers.MOST_ADDED, default=known_answers.MOST_ADDED
    )


class KnownAddedSerializer(Shape):
    added = serializers.IntegerField()
    suitable = serializers.IntegerField(help_text="Of the selection, those that could be drawn.")


class KnownAnswersView(APIView):
    @endpoint(
        "list_known_answers",
        role=Role.LEAD,
        query=KnownQuerySerializer,
        returns=KnownPageSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """The gold units or the practice set. A unit's resolution is its right answer."""
        return known_answers.show_known_answers(visit=visit, **query)

    @endpoint(
        "add_known_answers",
        role=Role.LEAD,
        body=NewKnownAnswersSerializer,
        returns=KnownAddedSerializer,
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Draw up to `count` finished units at random. Their final labels become a resolution."""
        wanted = Filter(**data.pop("selection"))
        return known_answers.add_known_answers(visit=visit, wanted=wanted, **data)


class ExplanationSerializer(Shape):
    explanation = serializers.CharField(max_length=2000, allow_blank=True)


class KnownAnswerView(APIView):
    @endpoint("explain_known_answer", role=Role.LEAD, body=ExplanationSerializer)
    def patch(self, visit: Visit, data: Data, unit_id: int) -> None:
        """Set what is shown after a practice answer."""
        known_answers.explain(project=visit.project, unit_id=unit_id, **data)

    @endpoint("remove_known_answer", role=Role.LEAD)
    def delete(self, visit: Visit, unit_id: int) -> None:
        """Its resolution stays, and answers to it no longer count for or against anyone."""
        known_answers.remove_known_answer(project=visit.project, unit_id=unit_id)


class NewRecheckSerializer(Shape):
    size = serializers.IntegerField(min_value=1, max_value=1000, default=50)
    annotator = id_field(required=False, help_text="Only from this annotator's work.")


class RecheckSerializer(Shape):
    drawn = serializers.IntegerField()


class RecheckView(APIView):
    @endpoint(
        "draw_recheck", role=Role.REVIEWER, body=NewRecheckSerializer, returns=RecheckSerializer
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Put a random sample of finished units first in your queue. Their answers are withheld
        from you until you have given yours, which changes no final label."""
        return {"drawn": rechecks.draw_recheck(visit=visit, **data)}

    @endpoint("end_recheck", role=Role.REVIEWER)
    def delete(self, visit: Visit) -> None:
        """Give up the units that you have not answered yet."""
        rechecks.end_recheck(visit=visit)
