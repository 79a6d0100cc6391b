"""After any action: characters remember what they see, and enemies in their sight appear."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from campaign.board.bitmaps import Bits
from campaign.board.eyes import Eye, is_in_view
from campaign.board.models import Glimpse, Map, Tabletop, Token
from campaign.board.png import mask_text
from campaign.board.stage import Stage, maps_in_use, shown_stage
from campaign.creatures.sheets.creation import enemy_revealed, set_hidden
from campaign.table.cards import presents_sentence
from campaign.table.play import GM_ALONE, Play, game_changed
from rules.board import Point

MOST_TURNS_REMEMBERED = 6


def remember_way(play: Play, stage: Stage, token: Token, points: Iterable[Point]) -> None:
    """What a character sees at these points of its path, which the caller tells the journal of."""
    if stage.scenery.shown:
        turns = list(points)
        spaced = turns[:: len(turns) // (MOST_TURNS_REMEMBERED + 1) + 1]
        _remember(play, stage, token.creature_id, stage.glimpse_from(token, spaced))


@game_changed.listen(30)
def notice(play: Play) -> None:
    shown = maps_in_use()[0]
    if shown is None or shown.fog == Map.Fog.NONE:
        return
    if shown.fog == Map.Fog.PAINTED and not _waiting(shown):
        return
    stage = shown_stage()
    if stage and _is_new_to_the_players(play):
        _keep_hidden(play, stage)
        stage = shown_stage()
    # One that appears may carry a flame, by which another is seen.
    while stage and (spotted := _spotted(stage)):
        _reveal(play, [token.pk for token in spotted])
        stage = shown_stage()
    if stage and shown.fog == Map.Fog.SIGHT:
        for eye in stage.eyes:
            if new := stage.unexplored(eye.creature.pk, eye.seen):
                _begin_telling(play)
                _remember(play, stage, eye.creature.pk, new)


def _waiting(shown: Map) -> bool:
    return Token.objects.filter(map=shown, archived=False, appears=True).exists()


def _is_new_to_the_players(play: Play) -> bool:
    """Whether this step has shown the map, or given it another kind of fog."""
    watched = {Tabletop._meta.label_lower: "shown_id", Map._meta.label_lower: "fog"}
    return any(watched.get(change["model"]) in change["fields"] for change in play.changes)


def _keep_hidden(play: Play, stage: Stage) -> None:
    """One that stands on ground revealed beforehand is left to the GM, unless someone sees it."""
    for token in _spotted(stage):
        if not any(is_in_view(token, stage.lighting, eye.sees) for eye in _eyes_in_use(stage)):
            play.change(token, appears=False)


def _eyes_in_use(stage: Stage) -> list[Eye]:
    return stage.eyes if stage.map.fog == Map.Fog.SIGHT else []


def _spotted(stage: Stage) -> list[Token]:
    return [it for it in stage.tokens if it.appears and stage.party_sight.has_in_view(it)]


def _reveal(play: Play, token_ids: list[UUID]) -> None:
    _begin_telling(play)
    with play.servers_dice():
        for token in Token.objects.filter(pk__in=token_ids).select_related("creature"):
            play.change(token, appears=False)
            if token.creature.hidden:
                set_hidden(play, token.creature, hidden=False)
                enemy_revealed(play, token.creature)


def _remember(play: Play, stage: Stage, creature_id: UUID, new: Bits) -> None:
    if new:
        mask = mask_text(stage.scenery.raster, new)
        play.create(Glimpse, map_id=stage.map.pk, creature_id=creature_id, mask=mask)


def _begin_telling(play: Play) -> None:
    """What is noticed joins the action's own step, and is undone with it. It never heads one."""
    if not play.has_told:
        play.tell("noticed", GM_ALONE, {}, quiet=True)


presents_sentence("noticed", _("The party looks around"))
