"""Settings, safe for hosting as they stand. docs/hosting.md lists the environment variables."""

import os
from pathlib import Path

from django.utils.functional import lazy

from config import catalogs, data_folder, public_url, storage

YEAR = 365 * 24 * 60 * 60

# A wheel carries templates/, static/ and locale/ inside this package.
_BUNDLED = Path(__file__).resolve().parent / "bundled"
IN_CHECKOUT = not _BUNDLED.is_dir()
BASE_DIR = _BUNDLED.parent.parent if IN_CHECKOUT else _BUNDLED
DATA_DIR = data_folder.locate()

DEBUG = os.environ.get("VEILLEE_DEBUG", "").lower() in {"1", "true", "yes", "on"}
# Lazy, so that only what signs something needs the data folder.
SECRET_KEY = lazy(storage.secret_key, str)(DATA_DIR)

PUBLIC_URL = public_url.normalise(os.environ.get("VEILLEE_PUBLIC_URL", ""))
# The address that the server listens on: runserver's default, until `serve` sets its own.
LISTEN_HOST = "127.0.0.1"
# config.middleware does the checking, as this list cannot say "any IP address".
ALLOWED_HOSTS = ["*"]
# Set by config.middleware. With no HTTP_ prefix, it is not a header that a client can send.
SECURE_PROXY_SSL_HEADER = ("VEILLEE_SCHEME", "https")
# Addresses or networks whose X-Forwarded-For config.clients believes.
TRUSTED_PROXIES = os.environ.get("VEILLEE_TRUSTED_PROXIES", "")

# config.middleware lifts the mark for plain HTTP, where browsers would drop the cookie.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
# config.middleware does these two jobs, for the public URL alone. Django's own settings
# would send the phones on the Wi-Fi to an HTTPS address that does not exist.
SILENCED_SYSTEM_CHECKS = [
    "security.W004",  # Strict-Transport-Security
    "security.W008",  # The redirection to HTTPS
]

INSTALLED_APPS = [
    "daphne",
    "config",
    "campaign",
    "combat",
    "crispy_forms",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

# The first is synchronous only, which keeps the whole chain on one thread.
MIDDLEWARE = [
    "config.middleware.content_security_policy",
    "config.middleware.recognise_public_requests",
    "config.middleware.keep_to_https",
    "config.middleware.secure_cookies",
    "config.middleware.TextGZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.middleware.refuse_unknown_hosts",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.StorageFailureMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "config.widgets.RememberingRenderer"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["veillee"]
CRISPY_TEMPLATE_PACK = "veillee"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"

DATABASES = {"default": storage.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": storage.channel_layer()}
CACHES = {"default": storage.cache()}

AUTH_USER_MODEL = "campaign.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},  # Of 8.
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = YEAR

# Invitations are secret URLs: other sites must not be told them.
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'self'"
)

MAX_REQUEST_BODY_SIZE = 16 * 2**20
MAX_ARCHIVE_UPLOAD_SIZE = 256 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BODY_SIZE

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = YEAR
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

if IN_CHECKOUT:
    # Here, because Django reads the catalogs as soon as it imports its first models.
    catalogs.compile_stale(BASE_DIR / "locale")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"hide_paths": {"()": "config.logs.HideRequestPath"}},
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "filters": [] if DEBUG else ["hide_paths"],
            "formatter": "dated",
        },
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Their warnings are about clients' mistakes, and quote URLs that may be secret.
        "django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"},
        "daphne": {"level": "WARNING" if DEBUG else "ERROR"},
        # runserver's list of requests.
        "django.channels.server": {"level": "INFO"},
    },
}
