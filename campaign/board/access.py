"""Which rows of the board a seat may name. Loading one through these is the permission check."""

from django.db.models import QuerySet

from campaign.board.models import Door, Map, Token
from campaign.board.stage import maps_in_use, shown_stage
from campaign.creatures.sheets.access import thralls
from campaign.table.models import Seat


def maps(seat: Seat) -> QuerySet[Map]:
    standing = Map.objects.filter(campaign_id=seat.campaign_id, archived=False)
    if seat.is_gm:
        return standing
    shown = maps_in_use()[0]
    return standing.filter(pk=shown.pk) if shown else standing.none()


def tokens(seat: Seat) -> QuerySet[Token]:
    """Those that it may move."""
    standing = Token.objects.filter(archived=False).select_related("creature")
    if seat.is_gm:
        on_a_map = standing.filter(campaign_id=seat.campaign_id, map__archived=False)
        return on_a_map.filter(creature__archived=False)
    stage = shown_stage()
    if stage is None:
        return standing.none()
    seen = stage.sight(seat).tokens
    own = [each for each in seen if each.creature.holder_id == seat.pk]
    # Few are ever under control, and finding whose costs more than the rest of a move's queries.
    if any(each.creature_id in stage.scenery.cast.controlled for each in seen):
        enthralled = set(thralls(seat).values_list("pk", flat=True))
        own += [each for each in seen if each.creature_id in enthralled]
    return standing.filter(pk__in=[each.pk for each in own])


def doors(seat: Seat) -> QuerySet[Door]:
    """To a player, a secret door and one out of sight are like one that does not exist."""
    standing = Door.objects.filter(
        campaign_id=seat.campaign_id, archived=False, map__archived=False
    )
    if seat.is_gm:
        return standing
    stage = shown_stage()
    return standing.filter(pk__in=[each.pk for each in stage.sight(seat).doors] if stage else [])
