"""Projects and their settings."""

from dataclasses import replace

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation_app import access
from annotation_app.access import Visit
from annotation_app.actions import projects
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field, user_of
from annotation_app.models import Context, Goal, Mode, Project, Recipe, Role, Strategy
from annotation_app.queries.progress import checklist
from annotation_app.queries.rounds import current_round


class ProjectSettingsSerializer(Shape):
    name = serializers.CharField(max_length=200, required=False)
    description = serializers.CharField(max_length=10_000, allow_blank=True, required=False)
    archived = serializers.BooleanField(required=False, help_text="Only tidies the list.")
    goal = serializers.ChoiceField(Goal.choices, required=False)
    strategy = serializers.ChoiceField(Strategy.choices, required=False)
    find_label = id_field(
        source="find_label_id",
        allow_null=True,
        required=False,
        help_text="While set, batches are the units likeliest to have this label.",
    )
    recipe = serializers.ChoiceField(Recipe.choices, required=False)
    encoder = serializers.CharField(
        max_length=500,
        allow_blank=True,
        required=False,
        help_text="An ONNX model's hub name or folder, or `off`. Only an admin can set it.",
    )
    mode = serializers.ChoiceField(Mode.choices, required=False)
    context = serializers.ChoiceField(Context.choices, required=False)  # type: ignore[assignment]
    browsing = serializers.BooleanField(
        required=False,
        help_text="Annotators may search the corpus and read whole documents. A `context` of "
        "`none` or `neighbours` turns this off, unless it is given too.",
    )
    developing = serializers.BooleanField(
        required=False, help_text="Members with `adds_labels` may add labels."
    )
    sample = id_field(
        source="sample_id",
        allow_null=True,
        required=False,
        help_text="While set, batches come from this sample's documents.",
    )
    batch_size = serializers.IntegerField(min_value=1, max_value=1000, required=False)
    overlap = serializers.IntegerField(min_value=1, max_value=20, required=False)
    reference_size = serializers.IntegerField(min_value=0, max_value=10_000, required=False)
    gold_share = serializers.FloatField(min_value=0, max_value=0.5, required=False)
    pass_mark = serializers.FloatField(min_value=0, max_value=1, required=False)
    drop_limit = serializers.FloatField(
        min_value=0, max_value=0.5, required=False, help_text="A larger drop in AUC flags a label."
    )


class NewProjectSerializer(ProjectSettingsSerializer):
    name = serializers.CharField(max_length=200)
    find_label = encoder = sample = None  # type: ignore[assignment]
    multiple = serializers.BooleanField(required=False, help_text="Several labels for a unit.")


class ChecklistSerializer(Shape):
    documents = serializers.IntegerField()
    units = serializers.IntegerField()
    labels = serializers.IntegerField()
    members = serializers.IntegerField()


class ProjectSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    description = serializers.CharField()
    goal = serializers.ChoiceField(Goal.choices)
    strategy = serializers.ChoiceField(Strategy.choices)
    find_label = serializers.IntegerField(source="find_label_id", allow_null=True)
    recipe = serializers.ChoiceField(Recipe.choices)
    encoder = serializers.CharField(help_text="Empty for the install's default.")
    mode = serializers.ChoiceField(Mode.choices)
    context = serializers.ChoiceField(Context.choices)  # type: ignore[assignment]
    browsing = serializers.BooleanField()
    developing = serializers.BooleanField()
    sample = serializers.IntegerField(source="sample_id", allow_null=True)
    guideline_version = serializers.IntegerField(help_text="0 while there are no guidelines.")
    batch_size = serializers.IntegerField()
    overlap = serializers.IntegerField()
    reference_size = serializers.IntegerField()
    gold_share = serializers.FloatField()
    pass_mark = serializers.FloatField()
    drop_limit = serializers.FloatField()
    checked = serializers.BooleanField(help_text="Gold units are mixed into the work.")
    round = serializers.IntegerField(help_text="The number of the current one.")
    archived = serializers.BooleanField()
    synthetic = serializers.BooleanField(help_text="Invented text and simulated annotators.")
    started_at = serializers.DateTimeField(allow_null=True)
    role = serializers.ChoiceField(Role.choices, help_text="Yours. An admin leads every project.")
    member = serializers.IntegerField(allow_null=True, help_text="Your id as a member.")
    codes = serializers.BooleanField(help_text="Whether you are given units to answer.")
    may_browse = serializers.BooleanField()
    may_add_labels = serializers.BooleanField()
    guideline_read = serializers.IntegerField(help_text="The newest version that you have seen.")
    counts = ChecklistSerializer()


def described(visit: Visit, project: Project | None = None) -> Data:
    project = project or visit.project
    visit = replace(visit, project=project)
    member = visit.annotator if visit.annotator and visit.annotator.role else None
    return vars(project) | {
        "role": visit.role,
        "member": member and member.id,
        "codes": member is not None and member.codes,
        "may_browse": visit.may_browse,
        "may_add_labels": visit.may_add_labels,
        "guideline_read": member.guideline_read if member else project.guideline_version,
        "checked": project.gold_share > 0 and project.known_answers.filter(use="gold").exists(),
        "round": current_round(project).number,
        "counts": checklist(project),
    }


class ProjectsView(APIView):
    @endpoint("list_projects", returns=ProjectSerializer, many=True)
    def get(self, request: Request) -> list[Data]:
        """Your projects, newest first."""
        user = user_of(request)
        return [described(access.visit(user, project.id)) for project in access.projects_of(user)]

    @endpoint("create_project", body=NewProjectSerializer, returns=ProjectSerializer, status=201)
    def post(self, request: Request, data: Data) -> Data:
        """Create a project that you lead. For admins, and for leads of any project."""
        user = user_of(request)
        access.require_project_creator(user)
        return described(access.visit(user, projects.create_project(owner=user, **data).id))


class DemoView(APIView):
    @endpoint("create_demo", returns=ProjectSerializer, status=201)
    def post(self, request: Request) -> Data:
        """Create the sample project, unless you have one. A job fills it within seconds."""
        user = user_of(request)
        access.require_project_creator(user)
        return described(access.visit(user, projects.create_demo(owner=user).id))


class ProjectView(APIView):
    @endpoint("get_project", role=Role.ANNOTATOR, returns=ProjectSerializer)
    def get(self, visit: Visit) -> Data:
        """The project's settings and size, and your place in it."""
        return described(visit)

    @endpoint(
        "change_project", role=Role.LEAD, body=ProjectSettingsSerializer, returns=ProjectSerializer
    )
    def patch(self, visit: Visit, data: Data) -> Data:
        """Batch size and overlap apply to the units that are queued from now on."""
        if data.get("encoder", visit.project.encoder) != visit.project.encoder:
            # It names a download, or a folder on the server.
            access.require_admin(visit.user)
        return described(visit, projects.change_project(project=visit.project, **data))


class StartView(APIView):
    @endpoint("start_project", role=Role.LEAD, returns=ProjectSerializer)
    def post(self, visit: Visit) -> Data:
        """Open the queue. The project needs documents and labels first."""
        return described(visit, projects.start_project(project=visit.project))
