"""The product's settings in a scratch home. TEST_DATABASE_URL chooses PostgreSQL."""

# ruff: noqa: E402
import atexit
import os
import shutil
import tempfile

os.environ["MOVESTEP_HOME"] = tempfile.mkdtemp(prefix="movestep-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["MOVESTEP_URL"] = ""
# Most tests need no download. Those of embeddings switch them on.
os.environ["MOVESTEP_EMBEDDINGS"] = "off"
atexit.register(shutil.rmtree, os.environ["MOVESTEP_HOME"], ignore_errors=True)

from annotation_app.settings import *  # noqa: F403
from annotation_app.settings import DATABASES, MOVESTEP_HOME

# These tests run jobs themselves. Those of Celery start processes of their own.
REDIS_URL = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because locks and threads behave differently in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(MOVESTEP_HOME / "test.sqlite3")}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"movestep_test_{os.getpid()}"}
