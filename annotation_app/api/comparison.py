"""One model for each annotator, and whose answers the project's model learns from."""

from typing import get_args

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import teaching
from annotation_app.actions.projects import request_analysis
from annotation_app.api.agreement import NameSerializer
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.api.jobs import AnalysisSerializer, JobSerializer
from annotation_app.api.model import NamedLabelSerializer
from annotation_app.api.overview import EstimateSerializer
from annotation_app.errors import Forbidden
from annotation_app.models import JobKind, Project, Role, Teaching
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.comparison import comparison_of
from annotation_app.queries.teachers import hybrid_choices, possible_teachers
from ml_service.drops import Standing

STANDINGS = list(get_args(Standing))


class AucCellSerializer(Shape):
    model = serializers.IntegerField(help_text="The annotator whose answers it was trained on.")
    answers = serializers.IntegerField(help_text="The annotator whose answers it is tested on.")
    auc = EstimateSerializer()
    drop = EstimateSerializer(allow_null=True, help_text="From the AUC on its own annotator's.")
    standing = serializers.ChoiceField(STANDINGS, allow_null=True)


class WordsSerializer(Shape):
    annotator = serializers.IntegerField()
    words = serializers.ListField(child=serializers.CharField(), help_text="The strongest first.")


class ComparedLabelSerializer(NamedLabelSerializer):
    standing = serializers.ChoiceField(
        STANDINGS,
        help_text="`flagged` if a drop is over the limit, and `unsure` if its interval then "
        "includes 0.",
    )
    cells = AucCellSerializer(many=True)
    words = WordsSerializer(many=True)


class ModelledAnnotatorSerializer(NameSerializer):
    answers = serializers.IntegerField()


class TeachingTrialSerializer(Shape):
    teaching = serializers.ChoiceField(Teaching.choices)
    annotator = serializers.IntegerField(allow_null=True)
    auc = EstimateSerializer(help_text="Mean over the finest labels, against the final labels.")
    f1 = EstimateSerializer()


class ComparisonResultSerializer(Shape):
    annotators = ModelledAnnotatorSerializer(many=True)
    tested = serializers.IntegerField(help_text="Units, each scored by models that never saw it.")
    shared = serializers.BooleanField(help_text="Each of them has answers from two or more.")
    words_withheld = serializers.BooleanField(
        help_text="The models have learned answers to units that you may still be asked."
    )
    labels = ComparedLabelSerializer(many=True)
    chosen_on = serializers.IntegerField(help_text="The units from which the hybrid was chosen.")
    trials = TeachingTrialSerializer(
        many=True, help_text="On other units. The hybrid is as proposed, without overrides."
    )


class ComparisonSerializer(AnalysisSerializer):
    limit = serializers.FloatField(help_text="The project's `drop_limit`.")
    result = ComparisonResultSerializer(allow_null=True)


class ComparisonView(APIView):
    @endpoint("get_annotator_models", role=Role.REVIEWER, returns=ComparisonSerializer)
    def get(self, visit: Visit) -> Data:
        """Each annotator's model, tested on each annotator's answers."""
        return comparison_of(visit.project, visit.annotator)

    @endpoint("compare_annotator_models", role=Role.REVIEWER, returns=JobSerializer, status=202)
    def post(self, visit: Visit) -> object:
        """Train and test them anew. If the project learns from the hybrid, its choices follow."""
        if visit.project.teaching == Teaching.HYBRID and visit.role != Role.LEAD:
            raise Forbidden("This would change what the model learns from, so a lead has to do it.")
        return request_analysis(project=visit.project, kind=JobKind.COMPARISON)


class TeacherChoiceSerializer(Shape):
    label = serializers.IntegerField()  # type: ignore[assignment]
    path = serializers.CharField()
    teacher = serializers.IntegerField(allow_null=True, help_text="Null for the final labels.")
    overridden = serializers.BooleanField()
    proposed = serializers.IntegerField(allow_null=True)
    why = serializers.ChoiceField(["best", "read_differently", "too_few", "not_compared"])
    own = serializers.FloatField(
        allow_null=True, help_text="The proposed model's AUC on its own annotator's answers."
    )
    others = serializers.FloatField(allow_null=True, help_text="Its mean on the others'.")


class NewTeachingSerializer(Shape):
    teaching = serializers.ChoiceField(Teaching.choices)
    annotator = id_field(allow_null=True, required=False)


class TeachersSerializer(Shape):
    teaching = serializers.ChoiceField(Teaching.choices)
    annotator = serializers.IntegerField(allow_null=True)
    annotators = ModelledAnnotatorSerializer(many=True, help_text="Everyone who has answers.")
    choices = TeacherChoiceSerializer(
        many=True, help_text="The hybrid, whether it is in use or not. Moves follow their steps."
    )


def _described(project: Project) -> Data:
    return {
        "teaching": project.teaching,
        "annotator": project.teacher_id,
        "annotators": possible_teachers(project),
        "choices": hybrid_choices(project, codebook_of(project).main),
    }


class TeachingView(APIView):
    @endpoint("get_teaching", role=Role.REVIEWER, returns=TeachersSerializer)
    def get(self, visit: Visit) -> Data:
        """Whose answers the first labels layer is learned from."""
        return _described(visit.project)

    @endpoint(
        "set_teaching", role=Role.LEAD, body=NewTeachingSerializer, returns=TeachersSerializer
    )
    def put(self, visit: Visit, data: Data) -> Data:
        """Retrains. Scores, checks and findings are still measured against the final labels."""
        return _described(teaching.set_teaching(project=visit.project, **data))


class OverrideSerializer(Shape):
    annotator = id_field(allow_null=True, help_text="Null for the final labels.")


class OverrideView(APIView):
    @endpoint(
        "override_teacher", role=Role.LEAD, body=OverrideSerializer, returns=TeachersSerializer
    )
    def put(self, visit: Visit, data: Data, label_id: int) -> Data:
        """Make your own choice for one label of the hybrid."""
        teaching.override_teacher(project=visit.project, label_id=label_id, **data)
        return _described(visit.project)

    @endpoint("drop_teacher_override", role=Role.LEAD, returns=TeachersSerializer)
    def delete(self, visit: Visit, label_id: int) -> Data:
        """Go back to the proposed choice."""
        teaching.drop_override(project=visit.project, label_id=label_id)
        return _described(visit.project)
