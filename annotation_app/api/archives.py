"""A whole project as one file, out and in."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import restoring
from annotation_app.actions.disclosure import disclose
from annotation_app.api.endpoint import Data, Shape, as_file, endpoint, user_of
from annotation_app.api.jobs import JobSerializer
from annotation_app.api.tables import DownloadView, attachment
from annotation_app.archive import SUFFIX
from annotation_app.archive.writing import archive_of
from annotation_app.errors import Conflict
from annotation_app.models import JobKind, Project, Role
from annotation_app.queries.blindness import withheld_from
from annotation_app.queries.jobs import latest_job


class ArchiveView(DownloadView):
    @endpoint("download_archive", role=Role.LEAD, returns=OpenApiTypes.BINARY)
    def get(self, visit: Visit) -> StreamingHttpResponse:
        """Stream everything in the project, with its history. An archive leaves nothing out, so it
        is refused while any answers are withheld from you."""
        if count := len(withheld_from(visit.annotator, visit.project)):
            raise Conflict(
                f"An archive holds every answer, and those to {count:,} units are withheld from "
                "you because you may still be asked them. Reveal them, ask a lead who does not "
                "code, or run `movestep export --format archive` on the server."
            )
        disclose(visit=visit)
        return StreamingHttpResponse(
            archive_of(visit.project.id),
            content_type="application/zip",
            headers=attachment(visit.project, f"archive{SUFFIX}"),
        )


class NewRestoreSerializer(Shape):
    file = serializers.FileField()


class RestoreSerializer(Shape):
    id = serializers.IntegerField(help_text="The project's, which opens once the job is done.")
    name = serializers.CharField(help_text="Of the file.")
    job = JobSerializer(allow_null=True)


def _described(project: Project) -> Data:
    return vars(project) | {"job": latest_job(project, JobKind.RESTORE)}


class RestoresView(APIView):
    parser_classes = [MultiPartParser]

    @endpoint("list_restores", admin=True, returns=RestoreSerializer, many=True)
    def get(self, request: Request) -> list[Data]:
        """Those that are under way or have failed. For admins."""
        return [_described(each) for each in Project.objects.filter(restoring=True).order_by("id")]

    @endpoint(
        "restore_project",
        admin=True,
        body=NewRestoreSerializer,
        returns=RestoreSerializer,
        status=202,
    )
    def post(self, request: Request, data: Data) -> Data:
        """Make a new project from an archive of up to 256 MB. For admins, since an archive can
        name an embedding model to download."""
        return _described(
            restoring.request_restore(by=user_of(request), file=as_file(data["file"]))
        )


class RestoreView(APIView):
    @endpoint("discard_restore", admin=True)
    def delete(self, request: Request, restore_id: int) -> None:
        """Give up one that has failed or not begun."""
        restoring.discard_restore(project_id=restore_id)
