"""The health check, and what a phone needs to install the page (over HTTPS only)."""

import re

from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

NIGHT = "#0f1218"
ICON_SIZES = (192, 512)
TABLE = re.compile(r"/(play|gm)/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/")


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor:
            # A real table: SQLite answers "SELECT 1" without reading its file.
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return JsonResponse({"status": "unavailable"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> JsonResponse:
    """Installed from a table, it opens on that table. It holds nothing that its address lacks."""
    table = TABLE.match(request.GET.get("table", ""))
    start = table[0] if table else "/"
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": start,
        "name": "Veillée",
        "description": _("Pull up a seat by the fire."),
        "lang": request.LANGUAGE_CODE,
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
