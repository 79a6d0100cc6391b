import io

import segno
from django.conf import settings
from django.core.management.color import supports_color
from django.utils.translation import gettext as _

from campaign.models import Campaign
from campaign.people.seats.addresses import ALL_INTERFACES, is_loopback, players_origin, url_host
from config import terminal
from config.backups import shelf

WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def banner(*, host: str, port: int, gm_path: str, demo: Campaign | None) -> str:
    """The GM's link comes last, so that a short window does not scroll it away."""
    name = "localhost" if host in ALL_INTERFACES else url_host(host)
    here = f"http://{name}:{port}"
    players = players_origin("http", f"{name}:{port}")
    address = players + (demo.invite_path if demo else "/")

    lines = ["", *qr_code(address), "", _("Players scan this code, or open:"), f"  {address}"]
    if demo:
        lines += [
            _("They can also type the code %(code)s at:") % {"code": demo.join_code},
            f"  {players}/",
        ]
    if players == here and is_loopback(name):
        lines.append(_("Only this computer can reach that address."))

    lines += ["", _("GM, open this link (it works once, within 24 hours):"), f"  {here}{gm_path}"]
    if players != here:
        lines += [_("Or, from another device:"), f"  {players}{gm_path}"]

    lines += ["", _("Data folder: %(folder)s") % {"folder": settings.DATA_DIR}]
    if daily := shelf.listed(shelf.DAILY):
        lines.append(_("Latest daily backup: %s") % daily[max(daily)])
    lines += [_("Veillée is running. Press Ctrl-C to stop it."), ""]
    return "\n".join(lines)


def invitation_lines(campaign: Campaign) -> list[str]:
    return [
        _("Invitation: %(path)s") % {"path": settings.PUBLIC_URL + campaign.invite_path},
        _("Join code: %(code)s") % {"code": campaign.join_code},
    ]


def qr_code(address: str) -> list[str]:
    # Half blocks make the code half as tall. Without them, segno draws in reverse video.
    compact = terminal.can_print("▀▄█")
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, border=2, compact=compact)
    rows = drawing.getvalue().splitlines()
    # Blocks stand for the light squares: on a light background the code would be a negative.
    return [WHITE_ON_BLACK.format(row) for row in rows] if compact and supports_color() else rows
