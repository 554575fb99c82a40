"""Every address under /api/."""

from django.urls import include, path, register_converter
from django.urls.converters import IntConverter
from drf_spectacular.views import SpectacularJSONAPIView

from annotation_app.api import (
    accounts,
    annotation,
    documents,
    exports,
    guidelines,
    imports,
    jobs,
    layers,
    members,
    model,
    overview,
    projects,
    samples,
    schema,
    units,
)


class Id(IntConverter):
    """No more digits than a database's integer holds."""

    regex = "[0-9]{1,18}"


register_converter(Id, "id")

in_project = [
    path("start", projects.StartView.as_view()),
    path("queue", annotation.QueueView.as_view()),
    path("annotations", annotation.AnnotationsView.as_view()),
    path("members", members.MembersView.as_view()),
    path("members/<id:member_id>", members.MemberView.as_view()),
    path("members/<id:member_id>/link", members.MemberLinkView.as_view()),
    path("invitations", members.InvitationsView.as_view()),
    path("invitations/<id:invitation_id>", members.InvitationView.as_view()),
    path("schema", schema.SchemaView.as_view()),
    path("guidelines", guidelines.GuidelinesView.as_view()),
    path("guidelines/preview", guidelines.PreviewView.as_view()),
    path("guidelines/<id:version>", guidelines.GuidelineView.as_view()),
    path("guidelines/<id:version>/diff", guidelines.DiffView.as_view()),
    path("guidelines/<id:version>/read", guidelines.ReadView.as_view()),
    path("layers", layers.LayersView.as_view()),
    path("layers/<id:layer_id>", schema.LayerView.as_view()),
    path("layers/<id:layer_id>/labels", schema.LabelsView.as_view()),
    path("layers/<id:layer_id>/outline", schema.OutlineView.as_view()),
    path("labels/<id:label_id>", schema.LabelView.as_view()),
    path("labels/<id:label_id>/merge", schema.MergeView.as_view()),
    path("imports", imports.ImportsView.as_view()),
    path("imports/<id:import_id>", imports.ImportView.as_view()),
    path("imports/<id:import_id>/preview", imports.PreviewView.as_view()),
    path("imports/<id:import_id>/start", imports.StartImportView.as_view()),
    path("documents", documents.DocumentsView.as_view()),
    path("documents/<id:document_id>", documents.DocumentView.as_view()),
    path("documents/<id:document_id>/reading", documents.ReadingView.as_view()),
    path("documents/next", documents.NextDocumentView.as_view()),
    path("units", units.UnitsView.as_view()),
    path("units/<id:unit_id>/split", documents.SplitView.as_view()),
    path("units/<id:unit_id>/merge", documents.MergeUnitView.as_view()),
    path("metadata", units.MetadataView.as_view()),
    path("bulk-edits", units.BulkEditsView.as_view()),
    path("bulk-edits/<id:edit_id>", units.BulkEditView.as_view()),
    path("queue/send", units.SendView.as_view()),
    path("samples", samples.SamplesView.as_view()),
    path("samples/preview", samples.SamplePreviewView.as_view()),
    path("samples/<id:sample_id>", samples.SampleView.as_view()),
    path("progress", overview.ProgressView.as_view()),
    path("iterations", overview.IterationsView.as_view()),
    path("model", model.ModelView.as_view()),
    path("agreement", overview.AgreementView.as_view()),
    path("jobs", jobs.JobsView.as_view()),
    path("jobs/<id:job_id>/retry", jobs.RetryView.as_view()),
    path("export", exports.ExportView.as_view()),
    path("export/summary", exports.ExportSummaryView.as_view()),
    path("reveal", exports.RevealView.as_view()),
]

urlpatterns = [
    path("projects/<id:project_id>/", include(in_project)),
    path("projects/<id:project_id>", projects.ProjectView.as_view()),
    path("projects", projects.ProjectsView.as_view()),
    path("demo", projects.DemoView.as_view()),
    path("session", accounts.SessionView.as_view()),
    path("password", accounts.PasswordView.as_view()),
    path("links/<slug:secret>", accounts.LinkView.as_view()),
    path("tokens", accounts.TokensView.as_view()),
    path("tokens/<id:token_id>", accounts.TokenView.as_view()),
    path("users", accounts.UsersView.as_view()),
    path("users/<id:user_id>", accounts.UserView.as_view()),
    path("users/<id:user_id>/reset-link", accounts.ResetLinkView.as_view()),
    path("openapi.json", SpectacularJSONAPIView.as_view()),
]
