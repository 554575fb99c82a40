"""Freezing a model, checking it, and what it could code."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import model_checks
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.api.overview import EstimateSerializer
from annotation_app.api.side_by_side import FigureSerializer
from annotation_app.models import Role
from annotation_app.queries.auto_plan import Plan
from annotation_app.queries.frozen import Evidence

GUARANTEE_STATES = ["certified", "unproven", "failed", "too_few"]


class CodingOptionsSerializer(Shape):
    """One that is left out stays as it was when checks were last asked for or codes applied."""

    model = id_field(required=False, help_text="Its number. Refused unless it is the newest.")
    target = serializers.FloatField(min_value=0.5, max_value=0.999, required=False)
    together = serializers.BooleanField(
        allow_null=True,
        required=False,
        help_text="One guarantee for all steps taken together, in place of one for each.",
    )
    ask_steps = serializers.BooleanField(
        allow_null=True, required=False, help_text="Leave units that get only a move to people."
    )


class PlanQuerySerializer(CodingOptionsSerializer):
    seconds = serializers.FloatField(
        min_value=0.01, max_value=86_400, required=False, help_text="In place of the measured pace."
    )


class PassedTestSerializer(Shape):
    threshold = serializers.FloatField()
    proposals = serializers.IntegerField(help_text="In the pool, at or above the threshold.")
    size = serializers.IntegerField(help_text="Of the sample, set beforehand.")
    allowed = serializers.IntegerField(help_text="The most errors with which it passes.")
    right = serializers.IntegerField()
    wrong = serializers.IntegerField()


class ThresholdTestSerializer(PassedTestSerializer):
    disputed = serializers.IntegerField(help_text="Cases that wait for adjudication.")
    failed = serializers.BooleanField()
    chance = serializers.FloatField(help_text="Of passing, as it looked before any check.")
    missing = serializers.IntegerField(help_text="Checks.")
    queued = serializers.IntegerField(help_text="Of the missing checks, those in the queue.")


class GuaranteeNameSerializer(Shape):
    label = serializers.IntegerField(  # type: ignore[assignment]
        allow_null=True, help_text="Null for the finest labels taken together."
    )
    name = serializers.CharField()
    path = serializers.CharField()
    parent = serializers.IntegerField(allow_null=True)  # type: ignore[assignment]


class GuaranteeSerializer(GuaranteeNameSerializer):
    state = serializers.ChoiceField(
        GUARANTEE_STATES,
        help_text="`too_few`: a test would take checks on over half of the units it could code.",
    )
    proposed = serializers.IntegerField(help_text="In the pool, at the model's best guess.")
    coded = serializers.IntegerField(help_text="Of those. A move counts with its steps.")
    recall = FigureSerializer()
    best_recall = FigureSerializer(help_text="At the best guess.")
    passed = ThresholdTestSerializer(allow_null=True, help_text="The lowest threshold that holds.")
    next = ThresholdTestSerializer(allow_null=True)
    worth_checking = serializers.BooleanField(help_text="`next` should save more than it takes.")


class CodingOutcomeSerializer(Shape):
    units = serializers.IntegerField(help_text="That get an auto-code.")
    move_only = serializers.IntegerField(help_text="Of those, the ones that get no step.")
    left = serializers.IntegerField(help_text="For people, with the rest of the reference sample.")
    hours = EstimateSerializer(help_text="For those, at the project's overlap.")
    move_recall = FigureSerializer(help_text="From the reference sample.")
    step_recall = FigureSerializer(help_text="Of the finest labels.")
    precision = FigureSerializer(allow_null=True, help_text="Only for the best guess.")


class CodingPlanSerializer(Shape):
    target = serializers.FloatField()
    together = serializers.BooleanField()
    ask_steps = serializers.BooleanField()
    fewest_checks = serializers.IntegerField(help_text="That show the target, with no error.")
    pool = serializers.IntegerField(help_text="The unanswered units that the model has scored.")
    reference = serializers.IntegerField(help_text="The reference units that test it.")
    seconds = EstimateSerializer(help_text="For an answer.")
    other_layers = serializers.BooleanField(help_text="They still need people for every unit.")
    now = CodingOutcomeSerializer()
    hoped = CodingOutcomeSerializer(help_text="If the checks that are worth making all pass.")
    best_guess = CodingOutcomeSerializer()
    checks_to_ask = serializers.IntegerField(help_text="Worth making, and not in the queue.")
    checks_queued = serializers.IntegerField(help_text="Those of audits too.")
    guarantees = GuaranteeSerializer(many=True)


class PlanView(APIView):
    @endpoint(
        "preview_auto_coding",
        role=Role.REVIEWER,
        query=PlanQuerySerializer,
        returns=CodingPlanSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """What the newest frozen model would code, and which checks are missing."""
        seconds = query.pop("seconds", None)
        return Plan(Evidence(visit.project, **query), seconds).described()


class CurveQuerySerializer(Shape):
    label = id_field(required=False)  # type: ignore[assignment]


class CurvePointSerializer(Shape):
    threshold = serializers.FloatField()
    units = serializers.IntegerField()
    coverage = serializers.FloatField(help_text="Their share of the pool.")
    precision = FigureSerializer(help_text="In the reference sample. It guarantees nothing.")
    recall = FigureSerializer()


class CurveSerializer(Shape):
    of = serializers.ChoiceField(["moves", "steps", "label"])
    points = CurvePointSerializer(many=True, help_text="The strictest threshold first.")


class CurveView(APIView):
    @endpoint(
        "get_precision_curve",
        role=Role.REVIEWER,
        query=CurveQuerySerializer,
        returns=CurveSerializer,
        many=True,
    )
    def get(self, visit: Visit, query: Data) -> list[Data]:
        """Precision against coverage, for one label or else for all moves and all steps."""
        return Plan(Evidence(visit.project)).curve(query.get("label"))


class NewChecksSerializer(CodingOptionsSerializer):
    labels = serializers.ListField(
        child=id_field(),
        max_length=5000,
        required=False,
        help_text="By default, all that are worth checking. With `together`, any step stands for "
        "all of them.",
    )


class QueuedChecksSerializer(Shape):
    queued = serializers.IntegerField()


class ChecksView(APIView):
    @endpoint(
        "ask_for_checks", role=Role.LEAD, body=NewChecksSerializer, returns=QueuedChecksSerializer
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Put the missing checks in the annotators' queue, to accept or reject. Those that no test
        needs any more leave it."""
        labels = data.pop("labels", None)
        evidence = Evidence(visit.project, **data)
        return {"queued": model_checks.ask_for_checks(evidence=evidence, labels=labels)}

    @endpoint("cancel_checks", role=Role.LEAD)
    def delete(self, visit: Visit) -> None:
        """Take the checks that nobody has begun out of the queue. An audit's stay."""
        model_checks.cancel_checks(project=visit.project)
