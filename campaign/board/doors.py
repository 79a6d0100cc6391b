"""The GM opens and closes any door, and a player those that a character of theirs can reach."""

import math

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.models import Door, Token
from campaign.board.scenery import barriers_on
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import why_unable
from campaign.table.actions import SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField, field_of
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import already_done, stale
from rules.board.boxes import closest

REACH = 0.9  # From the edge of a token, in cells: a cell in between is too far.
SHORT_OF_IT = 0.9  # The share of the way that must be clear, since the door itself ends it.

WINDOW_MADE_DOOR = presents_sentence("window_made_door", _("A window becomes a door"))
DOOR_OPENED = presents_sentence("door_opened", _("A door is opened"))
DOOR_CLOSED = presents_sentence("door_closed", _("A door is closed"))
OPENS_DOOR = presents_sentence("opens_door", _("%(who)s opens a door"))
CLOSES_DOOR = presents_sentence("closes_door", _("%(who)s closes a door"))


class DoorForm(ActionForm):
    door = RowField(access.doors, label=_("Door"))


class UseDoorForm(DoorForm):
    is_open = field_of(Door, "is_open")


@action(UseDoorForm, by=SEATED)
def use_door(play: Play, *, door: Door, is_open: bool) -> None:
    """A window that the GM opens or closes becomes a door."""
    if door.window and not play.seat.is_gm:
        raise stale(gettext("This is a window."))
    if door.window:
        play.change(door, window=False, is_open=is_open)
        play.tell(WINDOW_MADE_DOOR(), GM_ALONE, quiet=True)
        return
    if door.is_open == is_open:
        raise already_done()
    if play.seat.is_gm:
        play.tell(DOOR_OPENED() if is_open else DOOR_CLOSED(), GM_ALONE, quiet=True)
    else:
        sentence = OPENS_DOOR if is_open else CLOSES_DOOR
        play.tell(sentence(who=_opener(play, door).name), gm_and(play.seat), quiet=True)
    play.change(door, is_open=is_open)


def _opener(play: Play, door: Door) -> Creature:
    """Only someone who tries the handle learns that a door is locked."""
    beside = [token.creature for token in access.tokens(play.seat) if _reaches(token, door)]
    if not beside:
        raise stale(gettext("Move next to this door first."))
    reasons = {each: why_unable(each, "action") for each in beside}
    opener = min(beside, key=lambda each: bool(reasons[each]))
    play.refuse_or_warn(reasons[opener])
    if door.locked:
        raise stale(gettext("This door is locked."))
    return opener


def _reaches(token: Token, door: Door) -> bool:
    centre, (x1, y1, x2, y2) = token.place, door.ends
    nearest = closest(centre, (x1, y1, x2, y2))
    if math.dist(centre, nearest) > (token.size / 2 + REACH) * door.map.cell:
        return False
    return any(
        not barriers_on(door.map).blocks(
            centre, (token.x + (x - token.x) * SHORT_OF_IT, token.y + (y - token.y) * SHORT_OF_IT)
        )
        for x, y in (nearest, ((x1 + x2) / 2, (y1 + y2) / 2))
    )
