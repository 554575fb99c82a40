"""The API, the health check, and the one page that every other address is drawn in."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        connection.cursor().execute("SELECT 1")
    except Error:
        return _error(503, "no_database", "The database does not answer.")
    return JsonResponse({"status": "ok"})


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    index = settings.PAGES_FOLDER / "index.html"
    if not index.exists():
        return _error(503, "no_pages", "The pages have not been built. Run `make pages`.")
    return HttpResponse(index.read_bytes(), headers={"Cache-Control": "no-cache"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        detail = "Movestep is not set up for this address. Its operator sets it in MOVESTEP_URL."
        return _error(400, "unknown_host", detail)
    return _error(400, "invalid", "The request cannot be read.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(404, "not_found", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    return _error(500, "server_error", "Something went wrong on the server. Its log says what.")


def _error(status: int, code: str, detail: str) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail}, status=status)


handler400, handler404, handler500 = bad_request, not_found, server_error

urlpatterns = [
    path("api/", include("annotation_app.api.routes")),
    path("healthz", health),
    re_path(r"^(?!api/|assets/)", page),
]
