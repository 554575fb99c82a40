"""Who may touch what. Every project is fetched through here."""

import hashlib
from dataclasses import dataclass

from django.db.models import CharField, QuerySet

from annotation_app.database import Slot, prepared
from annotation_app.errors import Forbidden, NotFound
from annotation_app.models import Annotator, Project, Role, User

RANKS = {role: rank for rank, role in enumerate(Role.values)}


@dataclass(frozen=True)
class Visit:
    """A user in a project. An admin leads every project, with or without a name in it."""

    project: Project
    user: User
    role: str
    annotator: Annotator | None

    def as_annotator(self) -> Annotator:
        if self.annotator is None or not self.annotator.role:
            raise Forbidden("Join this project as a member to annotate in it.")
        return self.annotator

    @property
    def reviews(self) -> bool:
        """Whether they may see other people's answers, and metadata, which often holds some."""
        return RANKS[self.role] >= RANKS[Role.REVIEWER]

    @property
    def may_browse(self) -> bool:
        return self.reviews or self.project.browsing

    @property
    def may_add_labels(self) -> bool:
        permitted = self.annotator is not None and self.annotator.adds_labels
        return self.role == Role.LEAD or (permitted and self.project.developing)

    def require_browsing(self) -> None:
        if not self.may_browse:
            raise Forbidden("In this project, annotators see only the units that they are given.")


@prepared
def _project() -> QuerySet[Project]:
    return Project.objects.filter(pk=Slot("id"))


@prepared
def _name_of_user() -> QuerySet[Annotator]:
    return Annotator.objects.filter(project=Slot("project"), user=Slot("user"))


@prepared
def _token_holder() -> QuerySet[User]:
    return User.objects.filter(tokens__digest=Slot("digest", CharField()), is_active=True)


def user_with_token(secret: str) -> User | None:
    return _token_holder().first(digest=digest(secret))


def visit(user: User, project_id: int, at_least: Role = Role.ANNOTATOR) -> Visit:
    """An outsider is told that there is no such project; a member, that their role falls short."""
    annotator = _name_of_user().first(project=project_id, user=user.id)
    role = Role.LEAD if user.is_admin else annotator.role if annotator else ""
    project = _project().first(id=project_id)
    if project is None or project.restoring or not role:
        raise NotFound("There is no such project, or you are not a member of it.")
    if RANKS[role] < RANKS[at_least]:
        raise Forbidden(f"This needs the role of {at_least} in the project.")
    return Visit(project, user, role, annotator)


def projects_of(user: User) -> QuerySet[Project]:
    projects = Project.objects.filter(restoring=False).order_by("-id")
    if user.is_admin:
        return projects
    return projects.filter(annotators__user=user, annotators__role__in=Role.values)


def may_create_projects(user: User) -> bool:
    """Not every login: a project's lead can invite people, and so create more logins."""
    return user.is_admin or user.annotators.filter(role=Role.LEAD).exists()


def require_project_creator(user: User) -> None:
    if not may_create_projects(user):
        raise Forbidden("Only admins and project leads can create projects.")


def first_admin() -> User | None:
    """Leads what the command line creates."""
    return User.objects.filter(is_admin=True, is_active=True).first()


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise Forbidden("Only an admin can do this.")


def digest(secret: str) -> str:
    """Tokens and links are long and random, so a fast hash is enough to store them by."""
    return hashlib.sha256(secret.encode()).hexdigest()
