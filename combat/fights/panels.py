"""What each seat sees of a fight. An unseen enemy has no place and no turn on a phone."""

from django.utils.translation import gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import commanded_creatures
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.view import View, outline, section
from combat.fights.apparent import apparent_order
from combat.fights.encounters import encounters
from combat.fights.models import Fight

TURN_FIELDS = ("name", "initiative", "active", "fallen", "gone")


@section("fight")
def fight_section(view: View) -> Facts:
    fight = Fight.current()
    order = fight.order
    if fight.is_on and not view.seat.is_gm:
        order = apparent_order(fight, rulebook(), access.visible(view.seat))
    seen = {each["id"]: each for each in (*view["party"], *view["enemies"])}
    rows = [
        {
            **seen[place.who],
            "initiative": place.initiative,
            "active": place.who == order.active,
            "played": 0 < order.round <= place.ended,
            "gone": place.gone,
        }
        for place in order.places
        if place.who in seen
    ]
    active = next((row for row in rows if row["active"]), None)
    able = [
        row for row in rows if not (row["gone"] or row["fallen"] or row["absent"] or row["active"])
    ]
    waiting = [row for row in able if not row["played"]]
    shown = {
        "on": fight.is_on,
        "round": order.round,
        "order": rows,
        "active": active["id"] if active else "",
        "active_name": active["name"] if active else "",
        "next_name": next((row["name"] for row in waiting or able), ""),
        "has_foes": any(fight.is_on or not each["fallen"] for each in view["enemies"]),
        "can_delay": bool(active) and any(not row.get("hidden") for row in waiting),
    }
    if view.seat.is_gm:
        _add_moves([row for row in rows if not row["gone"]])
        outside = [each for each in seen.values() if each["id"] not in {r["id"] for r in rows}]
        shown |= {"name": fight.name, "moment": fight.moment, "outside": _by_kin(outside)}
        foes = [row for row in rows if row["enemy"]]
        return shown | {
            "in_sight": any(not each["hidden"] for each in view["enemies"]),
            "won": bool(foes) and all(row["gone"] or row["fallen"] for row in foes),
        }
    if active and any(str(each.pk) == order.active for each in commanded_creatures(view)):
        shown["moment"] = fight.moment_of(order)
    return shown


def _by_kin(creatures: list[Facts]) -> list[Facts]:
    """Copies stand beside their original."""
    kins: dict[str, list[Facts]] = {}
    for each in creatures:
        kins.setdefault(each["name"].rstrip("0123456789 "), []).append(each)
    return [each for kin in kins.values() for each in kin]


def _add_moves(rows: list[Facts]) -> None:
    """Whom each would go before, one place up or down."""
    ids = [None, *(row["id"] for row in rows), "", None]
    for number, row in enumerate(rows):
        row |= {"up": ids[number], "down": ids[number + 3]}


@section("turns", page_only=True)
def turns_section(view: View) -> Facts:
    """The order on a phone, which speaks of health only for the fallen."""
    fight = view["fight"]
    order = [
        {name: row[name] for name in TURN_FIELDS}
        | {"health_word": row["health_word"] if row["fallen"] else ""}
        for row in fight["order"]
    ]
    return {"on": fight["on"], "order": order}


@section("encounters")
def encounters_section(view: View) -> list[Facts]:
    if not view.seat.is_gm:
        return []
    return [
        {
            "id": str(each.pk),
            "name": each.name,
            "enemies": [
                {"name": foe["name"], "lurks": foe["id"] in each.lurking}
                for foe in view["enemies"]
                if foe["id"] in each.enemies
            ],
        }
        for each in encounters(view.seat)
    ]


outline("fight", without=("order", "outside"))

gm_tab("combat", gettext_lazy("Combat"), order=10, columns=("fighters", "moves"))
panel("fight", "combat/fight.html", slot="combat", order=10, by=GM, needs=["fight:outline"])
panel("order", "combat/order.html", slot="fighters", order=10, by=GM, needs=["fight"])
panel(
    "encounters",
    "combat/encounters.html",
    slot="fighters",
    order=20,
    by=GM,
    needs=["encounters", "fight:outline"],
)
panel("enemies", "combat/enemies.html", slot="fighters", order=30, by=GM, needs=["fight", "rules"])
panel("prepare", "combat/prepare.html", slot="fighters", order=40, by=GM, needs=["enemies:outline"])
panel(
    "my-turn",
    "combat/my_turn.html",
    slot="dock",
    order=20,
    by=PLAYERS,
    needs=["fight:outline", "playing:outline"],
)
panel("my-order", "combat/my_order.html", slot="party", order=5, by=PLAYERS, needs=["turns"])
