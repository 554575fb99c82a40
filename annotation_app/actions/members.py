"""Who belongs to a project, and in which role."""

from itertools import count

from annotation_app.actions.batches import fill_reference_seats
from annotation_app.actions.dealing import undeal
from annotation_app.actions.seats import release
from annotation_app.database import locked
from annotation_app.errors import Conflict, NotFound
from annotation_app.formats.label_paths import name_key
from annotation_app.models import Annotator, Link, Project, Role, User


def name_in_project(*, project: Project, user: User) -> Annotator:
    """The user's annotator, made without a role if need be. The caller holds the project's lock.

    A login never takes over an imported annotator of the same name: only a lead can say
    that they are one person.
    """
    if existing := project.annotators.filter(user=user).first():
        return existing
    taken = {name_key(name) for name in project.annotators.values_list("name", flat=True)}
    names = (user.username if n == 1 else f"{user.username} ({n})" for n in count(1))
    name = next(name for name in names if name_key(name) not in taken)
    return Annotator.objects.create(project=project, user=user, name=name)


def add_member(*, project: Project, user: User, role: str, codes: bool = True) -> Annotator:
    with locked(project.id) as project:
        member = name_in_project(project=project, user=user)
        if member.role:
            raise Conflict(f"{user.username} is already a member of this project.")
        return _set(project, member, role, codes)


def change_member(
    *,
    project: Project,
    member_id: int,
    role: str | None = None,
    codes: bool | None = None,
    adds_labels: bool | None = None,
) -> Annotator:
    with locked(project.id) as project:
        member = member_of(project, member_id)
        if adds_labels is not None:
            member.adds_labels = adds_labels
        return _set(project, member, role or member.role, member.codes if codes is None else codes)


def remove_member(*, project: Project, member_id: int) -> None:
    """Their answers stay, under their name."""
    with locked(project.id) as project:
        member = member_of(project, member_id)
        member.adds_labels = False
        _set(project, member, "", codes=False)


def member_of(project: Project, member_id: int) -> Annotator:
    member = project.annotators.exclude(role="").filter(pk=member_id).first()
    if member is None:
        raise NotFound("This project has no such member.")
    return member


def _set(project: Project, member: Annotator, role: str, codes: bool) -> Annotator:
    if member.role == Role.LEAD and role != Role.LEAD:
        if project.annotators.filter(role=Role.LEAD).count() == 1:
            raise Conflict("A project needs a lead. Make someone else a lead first.")
        # Otherwise they could come back through an invitation of their own.
        Link.objects.filter(project=project, created_by=member.user_id).delete()
    member.role, member.codes = role, codes
    member.save(update_fields=["role", "codes", "adds_labels"])
    if codes:
        fill_reference_seats(project=project)
    else:
        release(member.assignments.all())
        undeal(project, member.id)
    return member
