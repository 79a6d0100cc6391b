import sys

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views import defaults

from config import full_disk, home_screen
from config.health import healthz
from config.middleware.full_disk import refusal

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("", include("campaign.urls")),
]


def handler500(request: HttpRequest) -> HttpResponse:
    """A middleware meets a full disk too, as when the CSRF check reads a form with its file."""
    if full_disk.is_cause_of(sys.exception()):
        return refusal(request)
    return defaults.server_error(request)
