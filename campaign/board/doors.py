"""The GM opens and closes any door, and a player those that a character of theirs can reach."""

import math

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.models import Door, Token
from campaign.board.stage import Stage, stage_for
from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import why_unable
from campaign.table.actions import SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField, field_of
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import already_done, stale
from rules.board.boxes import closest

REACH = 0.9  # From the edge of a token, in cells: a cell in between is too far.
SHORT_OF_IT = 0.9  # How much of the way must be clear: the door itself is at the end of it.


class DoorForm(ActionForm):
    door = RowField(access.doors, label=_("Door"))
    is_open = field_of(Door, "is_open")


@action(DoorForm, by=SEATED)
def use_door(play: Play, *, door: Door, is_open: bool) -> None:
    """A window that the GM opens or closes becomes a door."""
    if door.window and not play.seat.is_gm:
        raise stale(gettext("This is a window."))
    if door.window:
        play.change(door, window=False, is_open=is_open)
        play.tell("window_made_door", GM_ALONE, {}, quiet=True)
        return
    if door.is_open == is_open:
        raise already_done()
    if play.seat.is_gm:
        play.tell("door_opened" if is_open else "door_closed", GM_ALONE, {}, quiet=True)
    else:
        facts = {"who": _opener(play, door).name}
        play.tell("opens_door" if is_open else "closes_door", gm_and(play.seat), facts, quiet=True)
    play.change(door, is_open=is_open)


def _opener(play: Play, door: Door) -> Creature:
    """Only someone who tries the handle learns that a door is locked."""
    stage = stage_for(door.map_id)
    own = access.tokens(play.seat)
    beside = [token.creature for token in own if _reaches(stage, token, door)]
    if not beside:
        raise stale(gettext("Move next to this door first."))
    reasons = {each: why_unable(play.seat, rulebook(), each, "action") for each in beside}
    opener = min(beside, key=lambda each: bool(reasons[each]))
    play.refuse_or_warn(reasons[opener])
    if door.locked:
        raise stale(gettext("This door is locked."))
    return opener


def _reaches(stage: Stage, token: Token, door: Door) -> bool:
    centre, (x1, y1, x2, y2) = (token.x, token.y), door.ends
    nearest = closest(centre, (x1, y1, x2, y2))
    if math.dist(centre, nearest) > (token.size / 2 + REACH) * stage.grid.cell:
        return False
    return any(
        not stage.barriers.blocks(
            centre, (token.x + (x - token.x) * SHORT_OF_IT, token.y + (y - token.y) * SHORT_OF_IT)
        )
        for x, y in (nearest, ((x1 + x2) / 2, (y1 + y2) / 2))
    )


presents_sentence("window_made_door", _("A window becomes a door"))
presents_sentence("door_opened", _("A door is opened"))
presents_sentence("door_closed", _("A door is closed"))
presents_sentence("opens_door", _("%(who)s opens a door"))
presents_sentence("closes_door", _("%(who)s closes a door"))
