"""Names a creature's turn, so that the board can add up what it walks in it."""

from campaign.board.walking import turn_names
from campaign.table.state import history
from combat.fights.models import Fight


@turn_names.listen()
def _turn_names() -> dict[str, str]:
    """By its own last turn, so that no other's, hidden or not, starts its count afresh."""
    row = Fight.current()
    order, announced = row.order, dict([row.announced_turn] if row.announced_turn else [])
    if not order.round:
        return {}
    fight = next((it.seq for it in history.newest_first(kind="fight_started", undone=False)), None)
    rounds = {place.who: max(place.began, announced.get(place.who, 0)) for place in order.present}
    return {who: f"{fight}:{number}" for who, number in rounds.items()}
