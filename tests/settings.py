"""The real settings, in a scratch data folder. DATABASE_URL and REDIS_URL still choose the size."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

os.environ["PATIENCE_DATA"] = tempfile.mkdtemp(prefix="patience-test-")
atexit.register(shutil.rmtree, os.environ["PATIENCE_DATA"], ignore_errors=True)
if redis_url := os.environ.get("REDIS_URL"):
    # Each parallel worker has a Redis database of its own, emptied before every test.
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    os.environ["REDIS_URL"] = urlsplit(redis_url)._replace(path=f"/{worker + 1}").geturl()

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASE_URL, DATABASES, STORAGES  # noqa: E402

if not DATABASE_URL:
    # A file, as threads share it; not flushed to disk, as it is thrown away.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    )
(DATA_DIR / "static").mkdir(exist_ok=True)
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True
POOL_SIZE = 0
