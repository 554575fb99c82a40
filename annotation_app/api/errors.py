"""Gives every refusal one shape: `{"code": ..., "detail": ..., "problems": {...}}`."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.limits import storable


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence for the user.")
    problems = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="By the field that they concern."
    )


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, TooManyFilesSent | TooManyFieldsSent):
        error = TooLarge("One import takes 5,000 files at most. Import them in parts.")
    if isinstance(error, RequestDataTooBig | RecursionError):
        error = TooLarge("The request is too large, or too deeply nested.")
    if isinstance(error, Refusal):
        return Response({"code": error.code, "detail": storable(str(error))}, error.status)
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        problems = dict(_problems(error.detail, ()))
        detail = " ".join(f"{name}: {text}" if name else text for name, text in problems.items())
        response.data = {"code": "invalid", "detail": detail, "problems": problems}
    elif response is not None and isinstance(error, exceptions.APIException):
        response.data = {"code": error.default_code, "detail": str(error.detail)}
    return response


def _problems(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _problems(inner, path if name == "non_field_errors" else (*path, str(name)))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _problems(inner, path)
    else:
        yield storable(".".join(path)), storable(str(detail))
