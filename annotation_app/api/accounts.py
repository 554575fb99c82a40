"""Signing in, one-time links, tokens, and the admin's list of users."""

from typing import Any

from django.contrib import auth
from django.middleware.csrf import get_token
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation_app import access
from annotation_app.actions import accounts, links
from annotation_app.api.endpoint import Data, Shape, endpoint, url_of_link, user_of
from annotation_app.errors import NotFound, Refusal
from annotation_app.formats.label_paths import clean_name
from annotation_app.models import LinkKind, Role, User


class LockedOut(Refusal):
    status = 429
    code = "locked_out"


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=1000, trim_whitespace=False, **options)


class UserSerializer(Shape):
    id = serializers.IntegerField()
    username = serializers.CharField()
    is_admin = serializers.BooleanField()
    is_active = serializers.BooleanField()
    last_login = serializers.DateTimeField(allow_null=True)


class SessionSerializer(Shape):
    user = UserSerializer(allow_null=True)
    may_create_projects = serializers.BooleanField()
    needs_setup = serializers.BooleanField()


class SignInSerializer(Shape):
    username = serializers.CharField(max_length=150)
    password = password_field()


def session_of(request: Request) -> Data:
    get_token(request)
    user = request.user if isinstance(request.user, User) else None
    return {
        "user": user,
        "may_create_projects": user is not None and access.may_create_projects(user),
        "needs_setup": user is None and links.needs_setup(),
    }


class PublicView(APIView):
    """Open to anyone. Another site must still not be able to sign a browser in."""

    permission_classes = [AllowAny]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "Origin" in request.headers:
            SessionAuthentication().enforce_csrf(request)


class SessionView(PublicView):
    @endpoint("get_session", returns=SessionSerializer)
    def get(self, request: Request) -> Data:
        """Who is signed in. Also sets the CSRF cookie."""
        return session_of(request)

    @endpoint("sign_in", body=SignInSerializer, returns=SessionSerializer)
    def post(self, request: Request, data: Data) -> Data:
        """Sign in. Ten wrong passwords lock the name out for 15 minutes."""
        name = clean_name(User.normalize_username(data["username"]))
        # The lockout counts by the name as it is given, so every spelling must look the same.
        known = User.objects.filter(username__iexact=name).first()
        name = known.username if known else name
        user = auth.authenticate(request._request, username=name, password=data["password"])
        if getattr(request, "axes_locked_out", False):
            raise LockedOut("Too many wrong passwords. Wait 15 minutes, or ask for a reset link.")
        if user is None:
            raise Refusal("The user name or the password is not right.")
        auth.login(request, user)
        return session_of(request)

    @endpoint("sign_out")
    def delete(self, request: Request) -> None:
        """Sign out."""
        auth.logout(request)


class PasswordChangeSerializer(Shape):
    current = password_field()
    new = password_field()


class PasswordView(APIView):
    @endpoint("change_password", body=PasswordChangeSerializer)
    def post(self, request: Request, data: Data) -> None:
        """Change your password. Your other sessions end."""
        accounts.change_password(user=user_of(request), **data)
        auth.update_session_auth_hash(request, user_of(request))


class LinkSerializer(Shape):
    kind = serializers.ChoiceField(LinkKind.choices)
    project = serializers.CharField(source="project.name", allow_null=True)
    role = serializers.ChoiceField(Role.choices, allow_blank=True)
    username = serializers.CharField(source="user.username", allow_null=True)


class RedemptionSerializer(Shape):
    username = serializers.CharField(max_length=150, required=False)
    password = password_field(required=False)


class RedeemedSerializer(SessionSerializer):
    project = serializers.IntegerField(allow_null=True, help_text="The project to open next.")


class LinkView(PublicView):
    @endpoint("get_link", returns=LinkSerializer)
    def get(self, request: Request, secret: str) -> object:
        """What a one-time link is for."""
        return links.find_link(secret)

    @endpoint("redeem_link", body=RedemptionSerializer, returns=RedeemedSerializer)
    def post(self, request: Request, data: Data, secret: str) -> Data:
        """Use the link and sign in. A reset takes only a password, and an invitation takes
        nothing if you are signed in."""
        link = links.find_link(secret)
        user = links.redeem_link(
            link=link,
            signed_in=request.user if isinstance(request.user, User) else None,
            username=data.get("username", ""),
            password=data.get("password", ""),
        )
        auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        first = access.projects_of(user).first() if link.kind == LinkKind.SETUP else link.project
        return session_of(request) | {"project": first.id if first else None}


class TokenSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=100)
    created_at = serializers.DateTimeField(read_only=True)


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(help_text="Shown only this once.")


class TokensView(APIView):
    @endpoint("list_tokens", returns=TokenSerializer, many=True)
    def get(self, request: Request) -> object:
        """Your API tokens."""
        return user_of(request).tokens.order_by("id")

    @endpoint("create_token", body=TokenSerializer, returns=NewTokenSerializer, status=201)
    def post(self, request: Request, data: Data) -> Data:
        """Make a token that can do whatever you can."""
        token, secret = accounts.create_token(user=user_of(request), **data)
        return vars(token) | {"secret": secret}


class TokenView(APIView):
    @endpoint("revoke_token")
    def delete(self, request: Request, token_id: int) -> None:
        """Revoke a token at once."""
        accounts.revoke_token(user=user_of(request), token_id=token_id)


class UserChangeSerializer(Shape):
    is_admin = serializers.BooleanField(required=False)
    is_active = serializers.BooleanField(required=False)


class NewLinkSerializer(Shape):
    url = serializers.CharField(help_text="Shown only this once.")
    expires_at = serializers.DateTimeField()


def managed_user(request: Request, user_id: int) -> User:
    access.require_admin(user_of(request))
    user = User.objects.filter(pk=user_id).first()
    if user is None:
        raise NotFound("There is no such user.")
    return user


class UsersView(APIView):
    @endpoint("list_users", admin=True, returns=UserSerializer, many=True)
    def get(self, request: Request) -> object:
        """Every login. For admins."""
        return User.objects.order_by("username")


class UserView(APIView):
    @endpoint("change_user", body=UserChangeSerializer, returns=UserSerializer)
    def patch(self, request: Request, data: Data, user_id: int) -> User:
        """Make a user an admin, or switch their account off. For admins."""
        user = managed_user(request, user_id)
        return accounts.change_user(admin=user_of(request), user=user, **data)


class ResetLinkView(APIView):
    @endpoint("create_reset_link", returns=NewLinkSerializer, status=201)
    def post(self, request: Request, user_id: int) -> Data:
        """A link with which the user sets a new password. For admins."""
        user = managed_user(request, user_id)
        link, secret = links.create_reset_link(user=user, by=user_of(request))
        return {"url": url_of_link(request, secret), "expires_at": link.expires_at}
