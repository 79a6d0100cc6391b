"""The styles and scripts of a table's page, which `serve` joins and `runserver` leaves apart."""

from typing import TypedDict

from django.conf import settings
from django.templatetags.static import static

from campaign.table.models import Role
from campaign.table.panels import STYLESHEETS

SCRIPT = "js/table/table.js"
JOINED_SCRIPT = "js/table/joined.js"
JOINED_STYLESHEET = "css/joined.css"


class PageFiles(TypedDict):
    player_stylesheets: list[str]
    htmx: str
    script: str
    imports: str  # All that the script imports, if it is in one file.


def stylesheets_of(role: str) -> list[str]:
    return sorted(path for path, roles in STYLESHEETS.items() if role in roles)


def player_stylesheets() -> list[str]:
    return [
        "css/journey.css",
        *stylesheets_of(Role.PLAYER),
        "css/player.css",
        "css/player_wide.css",
    ]


def joined_files() -> dict[str, list[str]]:
    return {JOINED_SCRIPT: [SCRIPT], JOINED_STYLESHEET: player_stylesheets()}


def page_files() -> PageFiles:
    are_joined = static(SCRIPT) != settings.STATIC_URL + SCRIPT
    stylesheets = [JOINED_STYLESHEET] if are_joined else player_stylesheets()
    return {
        "player_stylesheets": [static(each) for each in stylesheets],
        "htmx": static("vendor/htmx-4.0.1.min.js"),
        "script": static(SCRIPT),
        "imports": static(JOINED_SCRIPT) if are_joined else "",
    }
