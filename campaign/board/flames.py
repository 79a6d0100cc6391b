"""A light that leaves a hand: on the ground it keeps its place, and in the bag it goes out."""

from uuid import UUID

from campaign.board.models import Spot
from campaign.board.stage import shown_stage
from campaign.creatures.sheets.access import character_of
from campaign.creatures.sheets.models import Item
from campaign.table.play import AFTER_CHANGES, EVERYONE, Play


def follow_lights(play: Play) -> None:
    for change in list(play.changes):
        fields = change["fields"]
        if change["model"] != Item._meta.label_lower or "pile" not in fields:
            continue
        item = Item.objects.get(pk=change["id"])
        if item.kind == Item.Kind.LIGHT and item.pile == Item.Pile.GROUND:
            _lay(play, item, fields.get("creature_id", [None])[0])
        elif item.pile == Item.Pile.BAG and item.is_burning:
            play.change(item, lit=False)
            play.tell("put_out", EVERYONE, {"what": item.name})


def _lay(play: Play, item: Item, dropper: UUID | str | None) -> None:
    """At the feet of whoever dropped it. One from the bag that the GM drops is at the party's."""
    stage, former = shown_stage(play.campaign), Spot.objects.filter(item=item).first()
    if dropper is None and (character := character_of(play.seat)):
        dropper = character.pk
    token = (stage.token_of(dropper) if dropper else stage.leader) if stage else None
    if token is None:
        if former:
            play.change(former, archived=True)
        return
    place = {"map_id": token.map_id, "x": token.x, "y": token.y}
    if former:
        play.change(former, archived=False, **place)
    else:
        play.create(Spot, item=item, **place)


# First, so that what is noticed afterwards is seen by the right light.
AFTER_CHANGES.insert(0, follow_lights)
