"""Settings. All that an installation may change comes from the environment: see docs/server.md."""

import gc
import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from tarazu.assets import ASSETS, static_version
from tarazu.datafolder import DATABASE, data_folder, secret_key
from tarazu.environment import (
    database_at,
    model_folders,
    proxy_address,
    public_url,
    sqlite_at,
    time_zone,
)
from tarazu.jobs import GENERATORS as GENERATORS
from tarazu.jobs import JOB_KINDS as JOB_KINDS

# Imports and analyses make millions of objects, which the collector would walk over and over.
gc.set_threshold(100_000)

# The demo lets anyone in, so it shares neither database, key nor address with real work.
DEMO = os.environ.get("TARAZU_DEMO") == "1"
_environment = {} if DEMO else dict(os.environ)

DATA_DIR = data_folder(demo=DEMO)
CACHE_DIR = DATA_DIR / "cache"
# Only whoever runs the server can name a model's folder, so no request reads a path of its own.
MODEL_FOLDERS = model_folders(os.environ.get("TARAZU_MODELS", ""))
SECRET_KEY = _environment.get("TARAZU_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = False

PUBLIC_URL = public_url(_environment.get("TARAZU_PUBLIC_URL", ""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
HTTPS = PUBLIC_URL.startswith("https:")
# The one address whose X-Forwarded-For and X-Forwarded-Proto are believed.
TRUSTED_PROXY = proxy_address(_environment.get("TARAZU_PROXY") or ("127.0.0.1" if HTTPS else ""))
if HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds())
    # These two ask for HSTS on subdomains and for `preload`, which only the domain's owner may set.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20  # a form or a JSON body; files have limits of their own

INSTALLED_APPS = [
    "tarazu",
    "evaluation",
    "intake",
    "annotation",
    "lexicon_app",
    "tarazu.adminsite.Admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "drf_spectacular_sidecar",
    "drf_spectacular",
    "rest_framework",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "lexicon_app.web.repeats.once_only",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "lexicon_app.people.signin.LanguageMiddleware",
    "lexicon_app.web.refusals.RefusalMiddleware",
    "lexicon_app.jobs.forms.remember_start",
    "lexicon_app.web.downloads.send_download",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "tarazu.urls"

_url = _environment.get("DATABASE_URL")
DATABASES = {"default": database_at(_url) if _url else sqlite_at(DATA_DIR / DATABASE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

# Why words come to Review, in the order of its queue.
REVIEW_REASONS = [
    "annotation.review.answers.REASONS",
    "annotation.review.checks.REASONS",
    "evaluation.opinions.reviewing.REASONS",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "lexicon_app.jobs.views.jobs_context",
                "tarazu.demo.views.demo_context",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "lexicon_app.web.tags",
            ],
        },
    }
]
FORM_RENDERER = "lexicon_app.web.forms.Renderer"
STATIC_URL = f"/static/{static_version()}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # the version does not cover the files of the admin and the API's page
WHITENOISE_IMMUTABLE_FILE_TEST = rf"^{STATIC_URL}(css/|fonts/|js/|icon|django_htmx/)"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ur", "اردو")]
LOCALE_PATHS = [Path(__file__).resolve().parent / "locale"]
TIME_ZONE = time_zone(_zone) if (_zone := os.environ.get("TARAZU_TIME_ZONE")) else "UTC"
USE_TZ = True

AUTH_USER_MODEL = "lexicon_app.User"
OPEN_WORK = "annotation.batches.open_work"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "lexicon_app.people.signin.Backend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = int(timedelta(days=7).total_seconds())
SESSION_ENGINE = "lexicon_app.people.sessions"
# Browsers share cookies between ports, so the demo would otherwise sign people out of real work.
SESSION_COOKIE_NAME = "tarazu_demo_session" if DEMO else "tarazu_session"
CSRF_FAILURE_VIEW = "lexicon_app.people.resuming.stale_form"

AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole lab may share one address
AXES_USERNAME_CALLABLE = "lexicon_app.people.signin.attempted_name"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "lexicon_app/people/locked_out.html"
AXES_ENABLE_ADMIN = False
AXES_DISABLE_ACCESS_LOG = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "lexicon_app.people.signin.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["lexicon_app.people.access.StatedRule"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["lexicon_app.web.api.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "lexicon_app.web.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "lexicon_app.web.api.refuse",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tarazu API",
    "VERSION": "1",
    "DESCRIPTION": "Make a token on [your account page](/account/), and send it as "
    "`Authorization: Token …`. Lists are paged as `results` and `next`.",
    "COMPONENT_SPLIT_REQUEST": True,  # or an upload would be described as a URL
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # With no hook that names each set of choices, they are written where they are used.
    "POSTPROCESSING_HOOKS": ["tarazu.views.add_refusals"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("django.request", "waitress.queue", "axes")},
}
