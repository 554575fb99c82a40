"""Logins, passwords and API tokens."""

import secrets

from axes.utils import reset as reset_lockout
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from annotation_app.access import digest
from annotation_app.actions.members import change_member
from annotation_app.errors import Conflict, NotFound, Refusal
from annotation_app.formats.label_paths import clean_name
from annotation_app.models import ApiToken, Link, User


def with_password(user: User, password: str) -> User:
    """Hashing takes a good part of a second, so call this before opening a transaction."""
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    user.set_password(password)
    return user


def new_user(*, username: str, password: str) -> User:
    """Not saved yet."""
    name = clean_name(User.normalize_username(username))
    if not name or not name.isprintable():
        raise Refusal("Choose a user name of printable characters.")
    return with_password(User(username=name), password)


def save_new_user(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Conflict(f"The user name “{user.username}” is taken.") from None


def change_password(*, user: User, current: str, new: str) -> None:
    if not user.check_password(current):
        raise Refusal("The current password is not right.")
    with_password(user, new).save(update_fields=["password"])


def save_reset_password(user: User) -> None:
    """A reset is how an account is taken back, so whatever else opened it stops working."""
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    reset_lockout(username=user.username)


@transaction.atomic
def change_user(*, admin: User, user: User, **flags: bool) -> User:
    if user == admin and not all(flags.values()):
        raise Conflict("Ask another admin to change your own account.")
    for name, value in flags.items():
        setattr(user, name, value)
    user.save(update_fields=list(flags))
    if not all(flags.values()):
        Link.objects.filter(created_by=user).delete()
    if not user.is_active:
        for member in user.annotators.filter(codes=True):
            change_member(project=member.project, member_id=member.id, codes=False)
    return user


def create_token(*, user: User, name: str) -> tuple[ApiToken, str]:
    """The secret is returned this once; only its digest is kept."""
    secret = f"mvs_{secrets.token_urlsafe(32)}"
    return ApiToken.objects.create(user=user, name=name, digest=digest(secret)), secret


def revoke_token(*, user: User, token_id: int) -> None:
    if not user.tokens.filter(pk=token_id).delete()[0]:
        raise NotFound("You have no such token.")
