"""What each seat sees of the loot: players, only what the GM has opened."""

from django.utils.translation import gettext, ngettext

from campaign.creatures.gear.summaries import item_summary
from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import controlled_creatures, face
from campaign.creatures.sheets.sight import out_of_sight
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.view import View, section
from combat.loot.actions import body_loots, hoards, why_not_looting
from combat.loot.models import PARTY, UNNAMED, Find, Loot


@section("loot")
def loot_section(view: View) -> list[Facts]:
    found = hoards(view.seat)
    return [
        {
            "id": str(loot.pk),
            **_title(view, loot),
            "obstacle": _obstacle(view),
            "open": loot.is_open,
            "shares": _shares(view, loot) if loot.is_open else [],
            "has_rest": bool(loot.rest),
            "finds": [_find(view, find) for find in loot.contents],
        }
        for loot in found
    ]


def _title(view: View, loot: Loot) -> Facts:
    body = loot.namesake
    if view.seat.is_gm:
        return {"name": str(loot), "alias": str(UNNAMED) if body and body.hidden else ""}
    is_secret = body and (body.hidden or body.pk in out_of_sight(view.seat))
    return {"name": str(UNNAMED if is_secret else loot)}


def _obstacle(view: View) -> str:
    """What keeps the character on a player's screen from looting."""
    if view.seat.is_gm:
        return ""
    creature = access.on_screen(view.seat, controlled_creatures(view))
    return (
        why_not_looting(view.seat, creature) if creature else gettext("Choose a character first.")
    )


@section("bodies", page_only=True)
def bodies_section(view: View) -> list[Facts]:
    """The fallen enemies that are still to be looted."""
    if not view.seat.is_gm:
        return []
    looted = {loot.body_id for loot in body_loots(view.seat)}
    fallen = (each for each in access.visible(view.seat) if each.is_enemy and not each.hp)
    return [face(each) for each in fallen if each.pk not in looted]


def _find(view: View, find: Find) -> Facts:
    """Once taken, an item is its owner's business."""
    item, taker = item_summary(view, find.item), find.taker
    return {
        "id": str(find.pk),
        "item": {"name": item["name"], "quantity": 1} if taker else item,
        "taker": taker.name if taker else "",
        "taker_id": find.stored("taker_id"),
    }


def _shares(view: View, loot: Loot) -> list[Facts]:
    """The party's, or those of the characters on this screen."""
    owners = view["party"] if view.seat.is_gm else filter(None, [view["playing"]])
    owners = [it for it in owners if it["id"] in loot.picks or not _is_away(it)]
    shares = (
        [(each["id"], each["name"]) for each in owners] if loot.per_character else [(PARTY, "")]
    )
    return [
        {"creature": "" if share == PARTY else share, "name": name, **_left(loot, share)}
        for share, name in shares
    ]


def _is_away(character: Facts) -> bool:
    return bool(character["absent"] or character["health"] == "dead")


def _left(loot: Loot, share: str) -> Facts:
    left = loot.picks_left(share)
    if left is None or left == "all":
        return {"left": left, "words": gettext("Take everything") if left else ""}
    words = ngettext("%d pick left", "%d picks left", left) % left
    return {"left": left, "words": words if left else gettext("No picks are left.")}


panel(
    "loot",
    "combat/loot/gm.html",
    slot="hoards",
    order=10,
    by=GM,
    needs=["loot", "party:outline", "bodies"],
)
panel("draw-loot", "combat/loot/draw.html", slot="hoards", order=11, by=GM, needs=["tables"])
panel(
    "my-loot",
    "combat/loot/player.html",
    slot="play",
    order=25,
    by=PLAYERS,
    needs=["loot", "playing:outline"],
)
