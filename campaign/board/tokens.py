"""The GM puts creatures on a map, sizes their tokens, and takes them off."""
# ruff: noqa: A002 (the API names a field `map`)

from functools import partial
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm, TokenForm, coordinate_field, is_on, on_map
from campaign.board.models import Map, Token
from campaign.board.scenery import grid_of, obstacles_on
from campaign.board.sight import party_sight
from campaign.board.stage import shown_map, tokens_on
from campaign.creatures.sheets.access import visible
from campaign.creatures.sheets.models import PARTY, Creature
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import EditForm, RowsField, field_of, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from rules.board import Point
from rules.board.placing import spread

MAX_SIZE = 8

TOKENS_PLACED = presents_sentence("tokens_placed", _("Placed on the map: %(who)s"))
TOKEN_EDITED = presents_sentence("token_edited", _("Token changed: %(who)s"))
TOKEN_REMOVED = presents_sentence("token_removed", _("Taken off the map: %(who)s"))


class PlaceForm(MapForm):
    creatures = RowsField(visible, label=_("Who"))
    # With none, beside those of their side, or else in the middle.
    x = coordinate_field(required=False)
    y = coordinate_field(required=False)


class EditTokenForm(TokenForm, EditForm):
    size = whole_number_field(_("Size (cells)"), 1, MAX_SIZE, initial=1)
    appears = field_of(Token, "appears")


@action(PlaceForm, by=GM)
def place_tokens(
    play: Play, *, map: Map, creatures: list[Creature], x: float | None, y: float | None
) -> None:
    """One that is already on the map is brought there."""
    if (x is None) != (y is None):
        raise RefusalError(gettext("Give both x and y, or neither."))
    arriving = set(creatures)
    staying = [token for creature, token in tokens_on(map).items() if creature not in arriving]
    start = _default_place(map, staying, creatures[0]) if x is None or y is None else (x, y)
    # A removed token is used again, so that no undo can leave a creature with two.
    former = {each.creature: each for each in Token.archived_rows(map=map)} | tokens_on(map)
    sizes = [former[each].size if each in former else 1 for each in creatures]
    grid, taken = grid_of(map), [(each.place, each.size) for each in staying]
    places = spread(
        grid, obstacles_on(map), on_map(map, start), sizes, taken=taken, allowed=partial(is_on, map)
    )
    # All are placed by what the party saw before any of them was.
    appearing = [
        creature.hidden and not (map is shown_map() and party_sight(map).sees_body(place, size))
        for creature, size, place in zip(creatures, sizes, places, strict=True)
    ]
    for creature, size, place, appears in zip(creatures, sizes, places, appearing, strict=True):
        values = {"x": place[0], "y": place[1], "size": size, "appears": appears}
        if creature in former:
            play.change(former[creature], archived=False, **values)
        else:
            play.create(Token, map=map, creature=creature, **values)
    play.tell(TOKENS_PLACED(who=", ".join(each.name for each in creatures)), GM_ALONE, quiet=True)


def _default_place(map_: Map, tokens: list[Token], newcomer: Creature) -> Point:
    sides = PARTY if newcomer.in_party else (newcomer.side,)
    allies = (it.place for it in reversed(tokens) if it.creature.side in sides)
    return next(filter(partial(is_on, map_), allies), (map_.width / 2, map_.height / 2))


@action(EditTokenForm, by=GM)
def edit_token(play: Play, *, token: Token, **values: Any) -> None:
    if values.get("size", token.size) != token.size:
        values["x"], values["y"] = _resized(token, values["size"])
    if play.change(token, **values):
        play.tell(TOKEN_EDITED(who=token.creature.name), GM_ALONE, quiet=True)


def _resized(token: Token, size: int) -> Point:
    """Its centre goes from a cell to a corner or back, but not through a wall, nor off the map."""
    centre, grid, barriers = token.place, grid_of(token.map), obstacles_on(token.map)
    # Up and left when it shrinks, so that growing and shrinking back leaves it where it was.
    leans = (1, -1) if size > token.size else (-1, 1)
    shift = grid.cell / 4 if grid.kind == "square" else 0
    around = ((token.x + x * shift, token.y + y * shift) for x in leans for y in leans)
    places = (grid.snap(each, size) for each in around)
    free = (it for it in places if is_on(token.map, it) and not barriers.blocks(centre, it))
    return next(free, centre)


@action(TokenForm, by=GM)
def remove_token(play: Play, *, token: Token) -> None:
    play.change(token, archived=True)
    play.tell(TOKEN_REMOVED(who=token.creature.name), GM_ALONE, quiet=True)
