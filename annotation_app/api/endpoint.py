"""Declares a view's input and output once, for validation and for the OpenAPI schema alike."""

import io
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import IO, Any, cast

from django.conf import settings
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation_app import access
from annotation_app.actions.links import link_url
from annotation_app.api.errors import ErrorSerializer
from annotation_app.formats import File
from annotation_app.formats.limits import storable
from annotation_app.models import Role, User

Data = dict[str, Any]
Handler = Callable[..., Any]

LARGEST_ID = 2**63 - 1


class Shape(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """Refuses a key that it does not know, so that a misspelt one is not silently dropped."""
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError({key: ["Unknown field."] for key in unknown})
        return super().to_internal_value(data)


class PageSerializer(Shape):
    offset = serializers.IntegerField(min_value=0, max_value=2**31, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=200, default=25)


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=LARGEST_ID, **options)


def endpoint(
    name: str,
    *,
    role: Role | None = None,
    admin: bool = False,
    body: type[Shape] | None = None,
    query: type[Shape] | None = None,
    returns: Any = None,
    many: bool = False,
    status: int = 200,
) -> Callable[[Handler], Handler]:
    """The handler gets the request, then the validated `body` or `query` if there is one.

    With `role`, it gets the caller's `Visit` to the route's project in place of the request, and
    is not reached without at least that role. With `admin`, it is reached only by one.
    """
    code = status if returns else 204
    # One instance of each shape serves every request: making one copies all of its fields.
    shape = body or query
    reader = shape() if shape else None
    writer = returns(many=many) if isinstance(returns, type) else returns

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def respond(view: APIView, request: Request, **route: Any) -> HttpResponseBase:
            arguments: list[Any] = [request]
            if admin:
                access.require_admin(user_of(request))
            if role:
                arguments = [access.visit(user_of(request), route.pop("project_id"), role)]
            if reader:
                arguments.append(reader.run_validation(request.data if body else request.GET))
            result = handler(view, *arguments, **route)
            if isinstance(result, HttpResponseBase):
                return result
            data = writer.to_representation(result) if writer else None
            return Response(data, code, headers={"Cache-Control": "no-store"})

        needs = f"\n\nNeeds the role of {role}." if role and role != Role.ANNOTATOR else ""
        return extend_schema(
            operation_id=name,
            description=" ".join((handler.__doc__ or "").split()) + needs,
            tags=[handler.__module__.rpartition(".")[2]],
            request=body,
            parameters=[query] if query else None,
            responses={code: writer, "4XX": ErrorSerializer},
        )(respond)

    return decorate


def as_file(upload: "UploadedFile[Any]") -> File:
    def opened() -> IO[bytes]:
        if isinstance(upload, TemporaryUploadedFile):
            return Path(upload.temporary_file_path()).open("rb")
        upload.seek(0)
        return io.BytesIO(upload.read())

    return File(storable(upload.name or ""), upload.size or 0, opened)


def user_of(request: Request) -> User:
    return cast(User, request.user)


def url_of_link(request: Request, secret: str) -> str:
    return link_url(settings.PUBLIC_URL or request.build_absolute_uri("/"), secret)
