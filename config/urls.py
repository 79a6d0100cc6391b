import sys

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views import defaults

from config import home_screen
from config.health import healthz
from config.middleware import storage_failures

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("", include("campaign.urls")),
]


def handler500(request: HttpRequest) -> HttpResponse:
    """A middleware meets a full disk too, as when the CSRF check reads a form with its file."""
    return storage_failures.explain(request, sys.exception()) or defaults.server_error(request)
