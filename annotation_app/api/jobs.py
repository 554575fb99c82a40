"""Background jobs, and whether any worker is there to run them."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.jobs import retry_job
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.errors import NotFound
from annotation_app.models import JobKind, JobState, Lane, Role
from annotation_app.queries.jobs import live_lanes, recent_jobs


class JobSerializer(Shape):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(JobKind.choices)
    state = serializers.ChoiceField(JobState.choices)
    progress = serializers.FloatField(help_text="From 0 to 1.")
    message = serializers.CharField()
    error = serializers.CharField(help_text="Of the last attempt; a waiting job will try again.")
    attempts = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)


class AnalysisSerializer(Shape):
    job = JobSerializer(allow_null=True, help_text="The latest of its kind.")
    finished_at = serializers.DateTimeField(allow_null=True)
    outdated = serializers.BooleanField(help_text="Answers, labels or units have changed since.")


class JobsSerializer(Shape):
    missing_workers = serializers.ListField(
        child=serializers.ChoiceField(Lane.choices),
        help_text="The lanes that have had no worker for 5 seconds.",
    )
    jobs = JobSerializer(many=True)


class JobsView(APIView):
    @endpoint("list_jobs", role=Role.REVIEWER, returns=JobsSerializer)
    def get(self, visit: Visit) -> Data:
        """The project's 20 latest jobs, newest first."""
        alive = live_lanes()
        return {
            "missing_workers": [lane for lane in Lane.values if lane not in alive],
            "jobs": recent_jobs(visit.project),
        }


class RetryView(APIView):
    @endpoint("retry_job", role=Role.LEAD, returns=JobSerializer)
    def post(self, visit: Visit, job_id: int) -> object:
        """Try a failed job again."""
        job = visit.project.jobs.filter(pk=job_id).first()
        if job is None:
            raise NotFound("This project has no such job.")
        return retry_job(job=job)
