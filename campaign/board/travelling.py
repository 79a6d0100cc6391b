"""Going to another map: by stairs or a door, or wherever the GM says."""

import math
from collections.abc import Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import TokenForm
from campaign.board.links import End, EndForm, end_of, known_end
from campaign.board.models import Link, Map, Token
from campaign.board.scenery import obstacles_on
from campaign.board.stage import shown_map, standing_token
from campaign.board.tokens import free_places, send_to
from campaign.board.walking import why_stuck
from campaign.creatures.sheets.access import commanded
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import RowsField
from campaign.table.play import Play, gm_and
from campaign.table.refusals import already_done, stale
from campaign.table.wording import bold, phrase

REACH = 1.1  # From the edge of a token to the middle of the stairs, in cells, along each axis.


class TakeLinkForm(EndForm):
    creatures = RowsField(commanded, label=_("Who"), error_messages={"required": _("Choose who.")})


@action(TakeLinkForm, by=SEATED)
def take_link(play: Play, *, link: Link, far: bool, creatures: list[Creature]) -> None:
    """They arrive around its other end. The GM's need not be next to it, and ignore a lock."""
    start, end = known_end(play.seat, link, far=far), end_of(link, far=not far)
    tokens = [_leaving(play, each, start) for each in creatures]
    if link.locked and not play.seat.is_gm:
        raise stale(gettext("This way is locked."))
    places = free_places(end.map, end.place, creatures, [each.size for each in tokens])
    if any(it.in_party and not it.hidden for it in creatures) and (link.secret or link.far_secret):
        play.change(link, found=True)
    send_to(play, end.map, list(zip(tokens, places, strict=True)))
    _tell(play, creatures, link.kind, end.map)


def _leaving(play: Play, creature: Creature, start: End) -> Token:
    token = standing_token(creature)
    if token is None or token.map is not start.map:
        raise stale(gettext("%s is not in play on this map.") % creature, field="creatures")
    if not (play.seat.is_gm or _reaches(token, start)):
        raise stale(gettext("%s must first come next to it.") % creature)
    play.refuse_or_warn(why_stuck(creature))
    return token


def _reaches(token: Token, end: End) -> bool:
    gap = max(math.fabs(own - other) for own, other in zip(token.place, end.place, strict=True))
    is_near = gap <= (token.size / 2 + REACH) * end.map.cell
    return is_near and not obstacles_on(end.map).blocks(token.place, end.place)


@action(TokenForm, by=GM)
def send_to_token(play: Play, *, token: Token) -> None:
    """For a pit or a spell: its creature is now where this token was set in advance."""
    if shown_map() is None:
        raise stale(gettext("Show a map first."))
    if standing_token(token.creature) is token:
        raise already_done()
    send_to(play, token.map, [(token, token.place)])
    _tell(play, [token.creature], "", token.map)


def _tell(play: Play, creatures: Sequence[Creature], way: str, map_: Map) -> None:
    """Only their own players are told, and never the map's name."""
    held = [each for each in creatures if each.holder and not each.hidden]
    own = [it.name for it in creatures if it in held or not play.seat.is_gm]
    whole = changed_map(who=[each.name for each in creatures], way=way, map=map_.name)
    readers = gm_and(play.seat, *(each.holder for each in held))
    play.tell(changed_map(who=own, way=way), readers, for_gm=whole, headline=True)


@entry_kind("changed_map")
def changed_map(*, who: list[str], way: str, map: str = "") -> Card:  # noqa: A002
    if way == Link.Kind.STAIRS:
        sentence = ngettext("%(who)s takes the stairs", "%(who)s take the stairs", len(who))
    elif way == Link.Kind.DOOR:
        sentence = ngettext("%(who)s goes through a door", "%(who)s go through a door", len(who))
    else:
        sentence = ngettext("%(who)s is now elsewhere", "%(who)s are now elsewhere", len(who))
    working = [gettext("Map: %s") % map] if map else []
    return Card(phrase(sentence, who=bold(", ".join(who))), working=working)
