"""The real settings, in a scratch data folder. DATABASE_URL and REDIS_URL still choose the size."""

import atexit
import os
import shutil
import tempfile

os.environ["PATIENCE_DATA"] = tempfile.mkdtemp(prefix="patience-test-")
atexit.register(shutil.rmtree, os.environ["PATIENCE_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASE_URL, DATABASES, MIDDLEWARE, STORAGES  # noqa: E402

if not DATABASE_URL:
    # A file, as threads share it; not flushed to disk, as it is thrown away.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    )
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
