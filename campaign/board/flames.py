"""A light that is dropped stays where it fell, and one that is put in the bag goes out."""

from campaign.board.models import Spot
from campaign.board.stage import leader_on, shown_map, shown_token
from campaign.creatures.sheets.access import character_of
from campaign.creatures.sheets.models import Creature, Item
from campaign.table.play import EVERYONE, Play, game_changed
from campaign.table.state.rows import row_of
from campaign.world.hazards.lighting import PUT_OUT


@game_changed.listen(10)  # Before `notice`, which must see by the right light.
def follow_lights(play: Play) -> None:
    for change in list(play.changes):
        fields = change["fields"]
        if change["model"] != Item._meta.label_lower or "pile" not in fields:
            continue
        item = row_of(Item, change["id"])
        if item.kind == Item.Kind.LIGHT and item.pile == Item.Pile.GROUND:
            _lay(play, item, fields.get("creature_id", [None])[0])
        elif item.pile == Item.Pile.BAG and item.is_burning:
            play.change(item, lit=False)
            play.tell(PUT_OUT(what=item.name), EVERYONE)


def _lay(play: Play, item: Item, dropper_id: str | None) -> None:
    """At the feet of whoever dropped it. One from the bag that the GM drops is at the party's."""
    dropper = row_of(Creature, dropper_id) if dropper_id else character_of(play.seat)
    token = shown_token(dropper) if dropper else leader_on(shown_map())
    former = Spot.where(item=item).first() or Spot.archived_rows(item=item).first()
    if token is None:
        if former:
            play.change(former, archived=True)
        return
    place = {"map_id": token.map_id, "x": token.x, "y": token.y}
    if former:
        play.change(former, archived=False, **place)
    else:
        play.create(Spot, item=item, **place)
