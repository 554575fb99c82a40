"""Applying, auditing and undoing auto-codes."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import auto_codes
from annotation_app.actions.model_checks import draw_audit
from annotation_app.actions.projects import request_analysis
from annotation_app.api.auto_plan import (
    CodingOptionsSerializer,
    GuaranteeNameSerializer,
    PassedTestSerializer,
)
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.api.jobs import JobSerializer
from annotation_app.api.overview import EstimateSerializer
from annotation_app.api.tables import DownloadView, attachment
from annotation_app.models import JobKind, Role, Teaching
from annotation_app.queries.auto_status import status_of
from annotation_app.queries.frozen import Evidence
from annotation_app.queries.model_file import model_file


class FrozenModelSerializer(Shape):
    number = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    answers = serializers.IntegerField(source="method.answers", help_text="Units learned from.")
    reference = serializers.IntegerField(source="method.reference", help_text="Units kept out.")
    teaching = serializers.ChoiceField(Teaching.choices, source="method.teaching")
    encoder = serializers.CharField(source="method.encoder", allow_null=True)


class NewestModelSerializer(FrozenModelSerializer):
    outdated = serializers.BooleanField(help_text="The labels have changed, so it cannot be used.")
    answers_since = serializers.IntegerField(help_text="Complete ones.")
    units_since = serializers.IntegerField()


class ProofSerializer(GuaranteeNameSerializer, PassedTestSerializer):
    """The test that a threshold had passed when it was applied."""


class CodedLabelSerializer(Shape):
    label = serializers.IntegerField()  # type: ignore[assignment]
    path = serializers.CharField()
    units = serializers.IntegerField(help_text="For a move, those that have it without a step.")


class AuditedLabelSerializer(Shape):
    label = serializers.IntegerField()  # type: ignore[assignment]
    path = serializers.CharField()
    precision = EstimateSerializer()


class AuditSerializer(Shape):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    only_new = serializers.BooleanField()
    population = serializers.IntegerField(help_text="The auto-codes that it was drawn from.")
    uncovered = serializers.IntegerField(help_text="Units that were auto-coded after it was drawn.")
    size = serializers.IntegerField()
    seed = serializers.IntegerField()
    queued = serializers.IntegerField()
    disputed = serializers.IntegerField(help_text="They count as wrong until adjudicated.")
    precision = EstimateSerializer(help_text="Of the cases checked so far.")
    labels = AuditedLabelSerializer(many=True)


class AppliedSerializer(Shape):
    model = FrozenModelSerializer()
    applied_at = serializers.DateTimeField()
    target = serializers.FloatField(allow_null=True, help_text="Null for the best guess.")
    together = serializers.BooleanField()
    ask_steps = serializers.BooleanField()
    evidence = ProofSerializer(many=True)
    units = serializers.IntegerField(help_text="Those whose auto-code stands.")
    move_only = serializers.IntegerField(help_text="Of those, the ones that have no step.")
    settled = serializers.IntegerField(help_text="Of those, the ones that batches pass over.")
    overruled = serializers.IntegerField(help_text="Units whose auto-code a check has rejected.")
    answered_since = serializers.IntegerField(help_text="Units where an answer has replaced it.")
    new_units = serializers.IntegerField(help_text="Added since, and not looked at yet.")
    new_coded = serializers.IntegerField(help_text="Added since and coded, without a guarantee.")
    outdated = serializers.BooleanField(help_text="The labels have changed since.")
    labels = CodedLabelSerializer(many=True)
    audits = AuditSerializer(many=True, help_text="Newest first.")


class AutoCodingSerializer(Shape):
    job = JobSerializer(allow_null=True, help_text="The latest that froze a model or wrote codes.")
    model = NewestModelSerializer(allow_null=True)
    applied = AppliedSerializer(allow_null=True)


class ApplySerializer(CodingOptionsSerializer):
    best_guess = serializers.BooleanField(
        default=False, help_text="Code every unit, with no threshold and no guarantee."
    )


class AutoCodingView(APIView):
    @endpoint("get_auto_coding", role=Role.REVIEWER, returns=AutoCodingSerializer)
    def get(self, visit: Visit) -> Data:
        """The newest frozen model, and the auto-codes that are applied."""
        return status_of(visit.project)

    @endpoint(
        "apply_auto_codes", role=Role.LEAD, body=ApplySerializer, returns=JobSerializer, status=202
    )
    def post(self, visit: Visit, data: Data) -> object:
        """Code the pool with the newest frozen model. Earlier auto-codes and their audits are
        replaced, and what stays uncertain goes to the annotators."""
        best_guess = data.pop("best_guess")
        evidence = Evidence(visit.project, **data)
        return auto_codes.request_auto_coding(visit=visit, evidence=evidence, best_guess=best_guess)

    @endpoint("undo_auto_codes", role=Role.LEAD)
    def delete(self, visit: Visit) -> None:
        """Remove every auto-code. People's checks stay, and so does the frozen model."""
        auto_codes.undo_auto_coding(visit=visit)


class FrozenModelView(DownloadView):
    @endpoint("download_model", role=Role.LEAD, returns=OpenApiTypes.BINARY)
    def get(self, visit: Visit) -> HttpResponse:
        """A zip file for `movestep predict`: the applied model with its thresholds, or else the
        newest. It holds the corpus's vocabulary."""
        number, content = model_file(visit.project)
        headers = attachment(visit.project, f"model-{number}.zip")
        return HttpResponse(content, content_type="application/zip", headers=headers)

    @endpoint("freeze_model", role=Role.LEAD, returns=JobSerializer, status=202)
    def post(self, visit: Visit) -> object:
        """Train on today's answers outside the reference sample, and score the pool. Checks of an
        earlier model become part of the training, and no longer count as evidence."""
        return request_analysis(project=visit.project, kind=JobKind.FREEZING)


class NewUnitsView(APIView):
    @endpoint("auto_code_new_units", role=Role.LEAD, returns=JobSerializer, status=202)
    def post(self, visit: Visit) -> object:
        """Code what has been added since, with the same model and thresholds."""
        return auto_codes.request_new_units(project=visit.project)


class NewAuditSerializer(Shape):
    size = serializers.IntegerField(min_value=1, max_value=5000, default=200)
    only_new = serializers.BooleanField(default=False, help_text="Of units newer than the model.")


class AuditsView(APIView):
    @endpoint(
        "draw_audit",
        role=Role.LEAD,
        body=NewAuditSerializer,
        returns=AutoCodingSerializer,
        status=201,
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Put a random sample of the auto-codes in the annotators' queue, to accept or reject."""
        draw_audit(project=visit.project, **data)
        return status_of(visit.project)
