"""Settings for both sizes. Nothing need be set; docs/running.md lists what can be."""

import zoneinfo
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from common import catalogues
from common.data_folder import data_folder, secret_key
from common.errors import StartupError
from config import environment

django_stubs_ext.monkeypatch()
# Only the tzdata package, so that every machine has the same midnights, however old its system.
zoneinfo.reset_tzpath([])
zoneinfo.ZoneInfo.clear_cache()

PROJECT_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = data_folder()
DATABASE_URL = environment.url("DATABASE_URL", "postgres", "postgresql")
EMAIL_URL = environment.mail_url("EMAIL_URL")
REDIS_URL = environment.redis_url("REDIS_URL")
# The address that players use. Unset, the site answers to any name, as a home network needs.
SITE_URL = environment.site_url("PATIENCE_URL")
# Until the organiser gives it another. Read it through `common.identity`.
SITE_NAME = " ".join(environment.text("PATIENCE_NAME", "Patience Club").split())
PROXY_COUNT = environment.count("PATIENCE_PROXY_COUNT", 0)
# How many unseen deals to keep ready for each rule set and level.
POOL_SIZE = environment.count("PATIENCE_POOL_SIZE", 3)
METRICS_TOKEN = environment.text("PATIENCE_METRICS_TOKEN")
SIGNUP = environment.choice("PATIENCE_SIGNUP", "open", "invite", "closed")
# Whether a friend's, a challenge's or a club's link lets its holder sign up, whatever SIGNUP is.
LINKS_ADMIT = environment.choice("PATIENCE_LINKS_ADMIT", "0", "1") == "1"
MEMBERS_ONLY = environment.choice("PATIENCE_MEMBERS_ONLY", "0", "1") == "1"
OIDC_URL = environment.url("PATIENCE_OIDC_URL", "https", "http").rstrip("/")
OIDC_CLIENT_ID = environment.text("PATIENCE_OIDC_CLIENT_ID")
OIDC_NAME = environment.text("PATIENCE_OIDC_NAME", "SSO")
PASSWORDS = environment.choice("PATIENCE_PASSWORDS", "1", "0") == "1"
# A browser names the address to push to, so only these are believed.
PUSH_SERVICES = environment.origins(
    "PATIENCE_PUSH_SERVICES",
    "https://fcm.googleapis.com",
    "https://*.push.apple.com",
    "https://*.push.services.mozilla.com",
    "https://*.notify.windows.com",
)
# Likewise a club's owner names the address for its posts.
WEBHOOK_SERVICES = environment.origins(
    "PATIENCE_WEBHOOK_SERVICES",
    "https://hooks.slack.com",
    "https://*.discord.com",
    "https://*.discordapp.com",
    "https://*.environment.api.powerplatform.com",
)

if EMAIL_URL and not SITE_URL:
    # Links in mail would otherwise follow the Host header, which anyone can forge.
    raise StartupError("Sending mail needs the site's address: set PATIENCE_URL.")
if bool(OIDC_URL) != bool(OIDC_CLIENT_ID):
    raise StartupError("Set both PATIENCE_OIDC_URL and PATIENCE_OIDC_CLIENT_ID, or neither.")
if not (PASSWORDS or OIDC_URL):
    raise StartupError("Without passwords, nobody could sign in: set PATIENCE_OIDC_URL.")

DEBUG = environment.choice("PATIENCE_DEBUG", "0", "1") == "1"
SECRET_KEY = environment.text("PATIENCE_SECRET_KEY") or secret_key(DATA_DIR)
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
MAKE_CELERY_APP = "config.celery.make_app"
NAVIGATION = "config.navigation"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = catalogues.ENGLISH  # What a missing translation falls back on.
CATALOGUES = catalogues.find(PROJECT_DIR / "frontend" / "locale", DATA_DIR / "locale")
LANGUAGES = catalogues.languages(CATALOGUES)
LOCALE_PATHS = [DATA_DIR / "compiled-locale"]
SITE_LANGUAGE = environment.language("PATIENCE_LANGUAGE", *dict(LANGUAGES))

INSTALLED_APPS = [
    "config",
    "frontend",
    "accounts",
    "realtime",
    "games",
    "leaderboards",
    "coach",
    "together",
    "operations",
    "organiser",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

# What an app asks of one above it.
BOARD_CIRCLES = "together.clubs.circles.clubs_of"
CHALLENGE_ROUND = "together.challenges.round_to_enter"
CHALLENGE_TURNS = "together.challenges.turns_of"
LATEST_IDENTITY = "organiser.identity.latest"
GHOSTS_ON_OFFER = "together.ghosts.to_start_against"

MIDDLEWARE = [
    "operations.proxies.ForwardingMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "frontend.middleware.StampedFormMiddleware",
    "frontend.middleware.MembersOnlyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.api_access.BearerMiddleware",
    "frontend.languages.LanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "frontend.middleware.BackButtonMiddleware",
    "operations.proxies.WrongOriginMiddleware",
    "common.api_errors.ApiErrorMiddleware",
    "frontend.middleware.RefusalMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "frontend.branding",
                "frontend.wording",
                "frontend.slots",
                "frontend.stamps",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.ways_in",
                "frontend.context.viewer",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
# What a table may load. The service worker keeps it, and its modules are served as one file.
TABLE_FILES = [
    "site/js/site.js",
    "table/table.js",
    "games/every-page.js",
    "leaderboards/boards.css",
    "leaderboards/offer.js",
    "leaderboards/share.js",
    "together/ghost.js",
    "together/lanes.css",
    "together/presence.js",
    "together/race-table.js",
]
FILE_UPLOAD_PERMISSIONS = None  # Some drives and network shares refuse chmod.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "operations.static_files.ModuleAwareStorage"},
}

# Storage and messaging

DATABASES: dict[str, dict[str, Any]]
if DATABASE_URL:
    DATABASES = {"default": environ.Env.db_url_config(DATABASE_URL)}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # Or a database that vanishes without closing its sockets would be waited on for hours.
        "keepalives_idle": 10,
        "tcp_user_timeout": 20_000,
        "pool": {"min_size": 1, "max_size": 40, "timeout": 5},
        **DATABASES["default"].get("OPTIONS", {}),
    }
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    # They outlive a transaction, after which a pooler such as PgBouncer changes the connection.
    DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "patience.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 5,
                # FULL, because a move that was acknowledged must outlive a power cut. On macOS
                # that takes fullfsync too, as plain fsync leaves the data in the drive's cache.
                "init_command": (
                    "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                    "PRAGMA journal_size_limit=8388608"  # Or the WAL stays as large as it ever was.
                ),
            },
        }
    }

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "realtime.redis_layer.RedisLayer", "CONFIG": {"url": REDIS_URL}}
    }
    CACHES = {
        "default": {"BACKEND": "realtime.redis_cache.FailSafeRedisCache", "LOCATION": REDIS_URL}
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "realtime.local_layer.LocalLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
# A fragment's key names all that it shows, so each process can keep its own.
CACHES["template_fragments"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "fragments",
    "KEY_FUNCTION": "frontend.languages.cache_key",
}

# Security

ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]  # These are asked for past the proxy.
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining the browsers' preload list binds a whole domain, so it is left to the domain's owner.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers only complain of it on plain HTTP.
if PROXY_COUNT or SITE_URL.startswith("https://"):  # TLS always ends at a proxy.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
# Other sites' pages may read what is public. Under "*", browsers withhold answers to cookies.
CORS_URLS_REGEX = (
    r"^/api/(openapi\.json|dailies|(dailies|leaderboards|points|streaks|players)/.+"
    r"|challenges/[^/]+)$|^/audit/.+\.json$"
)
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET"]
CORS_ALLOW_HEADERS = ["authorization"]
CORS_EXPOSE_HEADERS = ["Retry-After"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Accounts

from accounts.settings import *  # noqa: E402, F403
from config.when_a_game_ends import *  # noqa: E402, F403

if not REDIS_URL:  # A Redis that had missed a sign-out would bring the session back.
    SESSION_ENGINE = "django.contrib.sessions.backends.cached_db"
ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT
SOCIALACCOUNT_PROVIDERS = provider_settings(  # noqa: F405
    OIDC_URL, OIDC_CLIENT_ID, environment.text("PATIENCE_OIDC_SECRET")
)

# Mail goes to the console until a server is named.
globals().update(environ.Env.email_url_config(EMAIL_URL or "consolemail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("PATIENCE_MAIL_FROM", "patience@localhost")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "format": "%(levelname)s %(name)s %(message)s",
            "rename_fields": {"levelname": "level", "name": "logger"},
            "timestamp": "time",
        },
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": environment.choice("PATIENCE_LOG_FORMAT", "plain", "json"),
        }
    },
    "root": {
        "handlers": ["console"],
        "level": environment.choice("PATIENCE_LOG_LEVEL", "WARNING", "DEBUG", "INFO", "ERROR"),
    },
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
