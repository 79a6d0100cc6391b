"""What each seat sees of the creatures, and the panels that show it."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.characters import access
from campaign.characters.abilities import ABILITIES, ability_value
from campaign.characters.health import health_word
from campaign.characters.models import Affliction, Creature, Item, Skill
from campaign.characters.sheets import SheetForm
from campaign.characters.statuses import status_choices
from campaign.library import content
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.cards import in_language
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, section
from rules.health import health

SHEET_FIELDS = (
    *(ability.field for ability in ABILITIES.values()),
    *("own_defence", "speed", "notes"),
)


def seen_creatures(seat: Seat) -> list[Creature]:
    creatures = access.visible(seat).select_related("holder")
    return list(creatures.prefetch_related("afflictions", "items", "skills"))


def controlled_creatures(view: View) -> list[Creature]:
    seat = view.seat
    return [each for each in view.load(seen_creatures) if seat.is_gm or each.holder == seat]


def face(creature: Creature) -> Facts:
    """What anyone who sees a creature knows of it."""
    return {
        "id": str(creature.pk),
        "name": creature.name,
        "enemy": creature.is_enemy,
        "hue": "enemy" if creature.is_enemy else creature.hue,
        "portrait": creature.portrait,
    }


def summary(creature: Creature, seat: Seat) -> Facts:
    state = health(creature.hp, creature.hp_max)
    afflictions = [each for each in creature.current_afflictions if seat.is_gm or not each.secret]
    shown = face(creature) | {
        "health": state,
        "health_word": health_word(state, is_enemy=creature.is_enemy),
        "statuses": [_status(each) for each in afflictions],
    }
    if seat.is_gm or not creature.is_enemy:
        shown |= {"hp": creature.hp, "hp_max": creature.hp_max, "concept": creature.concept}
    if seat.is_gm or not creature.keeps_defence_secret:
        shown |= {"defence": creature.defence}
    if holder := creature.holder:
        shown |= {"seat": str(holder.pk), "player": holder.name, "mine": holder.pk == seat.pk}
    if seat.is_gm:
        shown |= {"hidden": creature.hidden}
    return shown


def sheet(creature: Creature, seat: Seat) -> Facts:
    fields = (*SHEET_FIELDS, *(SheetForm.gm_fields if seat.is_gm else ()))
    return {
        **summary(creature, seat),
        **{name: getattr(creature, name) for name in fields},
        "abilities": [
            {"key": key, "label": str(ability.label), "value": ability_value(creature, key)}
            for key, ability in ABILITIES.items()
        ],
        "skills": [_skill(creature, skill) for skill in creature.known_skills],
        "gear": [_item(item) for item in creature.gear],
    }


def _status(affliction: Affliction) -> Facts:
    status = content.statuses()[affliction.status]
    return {
        "id": str(affliction.pk),
        "key": status.key,
        "name": in_language(status.name),
        "text": in_language(status.text),
        "tone": "secret" if affliction.secret else status.tone,
        "cause": affliction.cause,
    }


def _skill(creature: Creature, skill: Skill) -> Facts:
    return {
        "id": str(skill.pk),
        **{name: getattr(skill, name) for name in ("name", "ability", "bonus")},
        "ability_label": str(ABILITIES[skill.ability].label),
        "total": skill.bonus + ability_value(creature, skill.ability),
    }


def _item(item: Item) -> Facts:
    fields = ("name", "kind", "bonus", "quantity", "equipped", "metal")
    return {
        "id": str(item.pk),
        **{name: getattr(item, name) for name in fields},
        "kind_label": str(item.get_kind_display()),
    }


@section("party")
def party_section(view: View) -> list[Facts]:
    return [summary(each, view.seat) for each in view.load(seen_creatures) if not each.is_enemy]


@section("enemies")
def enemies_section(view: View) -> list[Facts]:
    return [summary(each, view.seat) for each in view.load(seen_creatures) if each.is_enemy]


@section("sheets")
def sheets_section(view: View) -> list[Facts]:
    return [sheet(each, view.seat) for each in controlled_creatures(view)]


@section("playing")
def playing_section(view: View) -> Facts | None:
    if view.seat.is_gm:
        return None
    creature = access.on_screen(view.seat, controlled_creatures(view))
    return sheet(creature, view.seat) if creature else None


@fragment("sheet", "characters/gm_sheet.html", by=GM)
def gm_sheet(view: View, request: HttpRequest) -> Facts:
    chosen = [each for each in view["sheets"] if each["id"] == request.GET.get("creature")]
    return {"sheet": chosen[0] if chosen else None, "status_choices": status_choices()}


@fragment("belonging", "characters/belonging_form.html", by=SEATED)
def belonging_form(view: View, request: HttpRequest) -> Facts:
    """The form of one skill or item, fetched when its row is opened."""
    for each in view["sheets"]:
        for kind, rows in (("skill", each["skills"]), ("item", each["gear"])):
            for row in rows:
                if row["id"] == request.GET.get("id"):
                    return {"kind": kind, "action": f"edit_{kind}", "row": row}
    return {}


gm_tab("sheet", gettext_lazy("Sheet"), order=30)
panel("gm-sheet", "characters/gm_sheet_slot.html", slot="sheet", order=10, by=GM, needs=[])
panel("party", "characters/party.html", slot="party", order=20, by=GM, needs=["party", "online"])
panel("enemies", "characters/enemies.html", slot="combat", order=10, by=GM, needs=["enemies"])
panel("me", "characters/me.html", slot="header", order=10, by=PLAYERS, needs=["playing", "sheets"])
panel("checks", "characters/quick.html", slot="play", order=40, by=PLAYERS, needs=["playing"])
panel("my-sheet", "characters/my_sheet.html", slot="sheet", order=10, by=PLAYERS, needs=["playing"])
panel(
    "others",
    "characters/others.html",
    slot="party",
    order=10,
    by=PLAYERS,
    needs=["party", "enemies"],
)
