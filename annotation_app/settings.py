"""Django's settings. What an operator can change is read in `environment`."""

from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

from annotation_app import environment

MOVESTEP_HOME = environment.home_folder()
REDIS_URL = environment.redis_url()
EMBEDDINGS = environment.embeddings()
PAGES_FOLDER = Path(__file__).parent / "pages"

SECRET_KEY = environment.secret_key(MOVESTEP_HOME)
DATABASES = {"default": environment.database(MOVESTEP_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "annotation_app.urls"
APPEND_SLASH = False
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "axes",
    "drf_spectacular",
    "annotation_app",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = None
if _public := environment.public_url():
    PUBLIC_URL = f"{_public.scheme}://{_public.netloc}"
    ALLOWED_HOSTS.append(
        f"[{_public.hostname}]" if "[" in _public.netloc else _public.hostname or ""
    )
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"

# Cookies ignore the port, so Django's default names would collide with other apps on localhost.
SESSION_COOKIE_NAME = "movestep_session"
CSRF_COOKIE_NAME = "movestep_csrf"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

AUTH_USER_MODEL = "annotation_app.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
# By address alone, one person's typing would lock out everyone behind the same proxy.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
# The sign-in endpoint words the lockout itself, in the API's error shape.
SILENCED_SYSTEM_CHECKS = ["axes.W002"]

DATA_UPLOAD_MAX_NUMBER_FILES = 5000
WHITENOISE_ROOT = PAGES_FOLDER if PAGES_FOLDER.is_dir() else None
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/assets/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotation_app.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "annotation_app.api.errors.error_response",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Movestep",
    "VERSION": version("movestep"),
    "DESCRIPTION": "Send a token from your account page as `Authorization: Bearer TOKEN`.",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENUM_NAME_OVERRIDES": {
        "Role": "annotation_app.models.Role",
        "JobKind": "annotation_app.models.JobKind",
        "JobState": "annotation_app.models.JobState",
        "UnitState": ["withheld", "answered", "partial", "skipped", "queued", "unanswered"],
        "LinkKind": "annotation_app.models.LinkKind",
        "Recipe": "annotation_app.models.Recipe",
        "LayerKind": "annotation_app.layers.KIND_NAMES",
        "PracticeStatus": "annotation_app.api.practice.PRACTICE_STATES",
        "Teaching": "annotation_app.models.Teaching",
        "Standing": "annotation_app.api.comparison.STANDINGS",
        "GuaranteeState": "annotation_app.api.auto_plan.GUARANTEE_STATES",
        "GapState": "annotation_app.api.report.GAP_STATES",
        "NoteKind": "annotation_app.api.tables.NOTE_KINDS",
        "Lane": "annotation_app.models.Lane",
    },
    "PATH_CONVERTER_OVERRIDES": {"id": int},
    "ENUM_SUFFIX": "",
    "SERVE_INCLUDE_SCHEMA": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Refused requests and a short wait for a thread are ordinary, not an operator's concern.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
