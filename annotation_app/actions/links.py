"""One-time links: the first admin, invitations and password resets. None needs a mail server."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation_app.access import digest
from annotation_app.actions import accounts
from annotation_app.actions.members import add_member
from annotation_app.errors import NotFound, Refusal
from annotation_app.models import Link, LinkKind, Project, Role, User

LIFETIMES = {
    LinkKind.SETUP: timedelta(days=7),
    LinkKind.INVITATION: timedelta(days=14),
    LinkKind.RESET: timedelta(days=2),
}
SPENT = "This link has been used, withdrawn or has expired. Ask for a new one."


def link_url(site: str, secret: str) -> str:
    return f"{site.rstrip('/')}/link/{secret}"


def needs_setup() -> bool:
    return not User.objects.exists()


def create_setup_link() -> str:
    return _create(LinkKind.SETUP)[1]


def create_invitation(*, project: Project, by: User, role: str, note: str) -> tuple[Link, str]:
    return _create(LinkKind.INVITATION, project=project, created_by=by, role=role, note=note)


def withdraw_invitation(*, project: Project, link_id: int) -> None:
    if not project.invitations.filter(pk=link_id).delete()[0]:
        raise NotFound("This project has no such invitation.")


@transaction.atomic
def create_reset_link(*, user: User, by: User | None) -> tuple[Link, str]:
    user.reset_links.all().delete()
    return _create(LinkKind.RESET, user=user, created_by=by)


def find_link(secret: str) -> Link:
    link = Link.objects.filter(digest=digest(secret), expires_at__gt=timezone.now()).first()
    if link is None or (link.kind == LinkKind.SETUP and not needs_setup()):
        raise NotFound(SPENT)
    return link


def redeem_link(*, link: Link, signed_in: User | None, username: str, password: str) -> User:
    """The user to sign in. An invitation without a user name joins the one who is signed in."""
    if link.user is not None:
        if not link.user.is_active:
            raise Refusal("This account is switched off. Ask an admin to switch it on.")
        user = accounts.with_password(link.user, password)
    elif link.kind == LinkKind.INVITATION and signed_in and not username:
        user = signed_in
    else:
        user = accounts.new_user(username=username, password=password)
        user.is_admin = link.kind == LinkKind.SETUP

    with transaction.atomic():
        # Every start without an admin prints a setup link, and the first to be used ends them all.
        spent = Link.objects.filter(kind=link.kind) if link.kind == LinkKind.SETUP else None
        if not (Link.objects.filter(pk=link.pk) if spent is None else spent).delete()[0]:
            raise NotFound(SPENT)
        if link.kind == LinkKind.RESET:
            accounts.save_reset_password(user)
        elif user.pk is None:
            accounts.save_new_user(user)
        if link.project is not None:
            add_member(project=link.project, user=user, role=link.role)
        if link.kind == LinkKind.SETUP:
            # Whatever the command line made before there was anyone to own it.
            for project in Project.objects.filter(restoring=False):
                add_member(project=project, user=user, role=Role.LEAD)
    return user


def _create(kind: LinkKind, **fields: Any) -> tuple[Link, str]:
    secret = secrets.token_urlsafe(24)
    expiry = timezone.now() + LIFETIMES[kind]
    return Link.objects.create(
        kind=kind, digest=digest(secret), expires_at=expiry, **fields
    ), secret
