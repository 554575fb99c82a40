"""`movestep reset-password`, for when no admin can sign in."""

from argparse import Namespace

from django.conf import settings

from annotation_app.actions.links import create_reset_link, link_url
from annotation_app.errors import NotFound
from annotation_app.models import User


def reset_password(options: Namespace) -> None:
    user = User.objects.filter(username__iexact=options.username).first()
    if user is None:
        raise NotFound(f"There is no user “{options.username}”.")
    _, secret = create_reset_link(user=user, by=None)
    print(link_url(settings.PUBLIC_URL or "http://127.0.0.1:8000", secret))
