import sys

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views import defaults

from campaign.urls import DOORS
from config.middleware import explain_failure
from config.views import healthz, manifest

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("", include("campaign.urls")),
    path(DOORS["gm"], include("combat.rehearsals.urls"), {"door": "gm"}),
]


def handler500(request: HttpRequest) -> HttpResponse:
    """A middleware meets a full disk too, as when the CSRF check reads a form with its file."""
    return explain_failure(request, sys.exception()) or defaults.server_error(request)
