"""Names a creature's turn, so that the board can add up what it walks in it."""

from campaign.board.walking import TURN_NAMES
from campaign.table.models import Campaign
from campaign.table.sharing import shared
from combat.fights.models import Fight


@shared()
def _turn_names(campaign: Campaign) -> dict[str, str]:
    """By its own last turn, so that no other's, hidden or not, starts its count afresh."""
    row = Fight.of(campaign.pk)
    order, announced = row.order, dict([row.announced_turn] if row.announced_turn else [])
    if not order.round:
        return {}
    starts = campaign.entries.filter(kind="fight_started", undone=False).order_by("-seq")
    fight = starts.values_list("seq", flat=True).first()
    rounds = {place.who: max(place.began, announced.get(place.who, 0)) for place in order.present}
    return {who: f"{fight}:{number}" for who, number in rounds.items()}


TURN_NAMES.append(_turn_names)
