"""The GM puts creatures on a map, sizes their tokens, and takes them off."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.fields import MapForm, coordinate_field, is_on, on_map
from campaign.board.models import Map, Token
from campaign.board.stage import Stage, stage_for
from campaign.creatures.sheets.access import visible
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import (
    ActionForm,
    EditForm,
    RowField,
    RowsField,
    field_of,
    whole_number_field,
)
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from rules.board import Point
from rules.board.placing import spread

MAX_SIZE = 8


class PlaceForm(MapForm):
    creatures = RowsField(visible, label=_("Who"))
    # With none, beside those of their side, or else in the middle.
    x = coordinate_field(required=False)
    y = coordinate_field(required=False)


class TokenForm(ActionForm):
    token = RowField(access.tokens, label=_("Token"))


class EditTokenForm(TokenForm, EditForm):
    size = whole_number_field(_("Size (cells)"), 1, MAX_SIZE, initial=1)
    appears = field_of(Token, "appears")


@action(PlaceForm, by=GM)
def place_tokens(
    play: Play,
    *,
    map: Map,  # noqa: A002
    creatures: Iterable[Creature],
    x: float | None,
    y: float | None,
) -> None:
    """One that is already on the map is brought there."""
    if (x is None) != (y is None):
        raise RefusalError(gettext("Give both x and y, or neither."))
    stage, arriving = stage_for(map.pk), list(creatures)
    staying = [each for each in stage.tokens if each.creature not in arriving]
    start = _default_place(map, staying, arriving[0]) if x is None or y is None else (x, y)
    # A removed token is used again, so that no undo can leave a creature with two.
    former = {
        each.creature_id: each for each in Token.objects.filter(map=map, creature__in=arriving)
    }
    sizes = [former[each.pk].size if each.pk in former else 1 for each in arriving]
    taken = [((each.x, each.y), each.size) for each in staying]
    places = spread(
        stage.grid,
        stage.obstacles,
        on_map(map, start),
        sizes,
        taken=taken,
        allowed=partial(is_on, map),
    )
    for creature, size, (left, top) in zip(arriving, sizes, places, strict=True):
        values: dict[str, Any] = {"x": left, "y": top, "size": size}
        values["appears"] = creature.hidden and not _in_plain_sight(stage, Token(**values))
        if creature.pk in former:
            play.change(former[creature.pk], archived=False, **values)
        else:
            play.create(Token, map=map, creature=creature, **values)
    names = ", ".join(each.name for each in arriving)
    play.tell("tokens_placed", GM_ALONE, {"who": names}, quiet=True)


def _default_place(map_: Map, tokens: list[Token], newcomer: Creature) -> Point:
    allies = (each for each in reversed(tokens) if each.creature.is_enemy == newcomer.is_enemy)
    places = ((each.x, each.y) for each in allies if is_on(map_, (each.x, each.y)))
    return next(places, (map_.width / 2, map_.height / 2))


def _in_plain_sight(stage: Stage, token: Token) -> bool:
    return stage.scenery.shown and stage.party_sight.has_in_view(token)


@action(EditTokenForm, by=GM)
def edit_token(play: Play, *, token: Token, **values: Any) -> None:
    if values.get("size", token.size) != token.size:
        values["x"], values["y"] = _resized(play, token, values["size"])
    if play.change(token, **values):
        play.tell("token_edited", GM_ALONE, {"who": token.creature.name}, quiet=True)


def _resized(play: Play, token: Token, size: int) -> Point:
    """Its centre goes from a cell to a corner or back, but not through a wall, nor off the map."""
    stage, centre = stage_for(token.map_id), (token.x, token.y)
    grid, barriers = stage.grid, stage.obstacles
    # Up and left when it shrinks, so that growing and shrinking back leaves it where it was.
    leans = (1, -1) if size > token.size else (-1, 1)
    shift = grid.cell / 4 if grid.kind == "square" else 0
    around = (
        (token.x + right * shift, token.y + down * shift) for right in leans for down in leans
    )
    places = (grid.snap(each, size) for each in around)
    return next(
        (it for it in places if is_on(token.map, it) and not barriers.blocks(centre, it)), centre
    )


@action(TokenForm, by=GM)
def remove_token(play: Play, *, token: Token) -> None:
    play.change(token, archived=True)
    play.tell("token_removed", GM_ALONE, {"who": token.creature.name}, quiet=True)


presents_sentence("tokens_placed", _("Placed on the map: %(who)s"))
presents_sentence("token_edited", _("Token changed: %(who)s"))
presents_sentence("token_removed", _("Taken off the map: %(who)s"))
