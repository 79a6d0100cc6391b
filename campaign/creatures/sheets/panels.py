"""What each seat sees of the creatures, and the panels that show it."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.emblems.guessing import emblem_of
from campaign.creatures.gear.summaries import ItemSummary, item_summary
from campaign.creatures.sheets import access, health
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.dying import keeps_a_tally
from campaign.creatures.sheets.editing import SheetForm
from campaign.creatures.sheets.health import health_of, health_word
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Side
from campaign.creatures.sheets.totals import armour_class, defence_of
from campaign.creatures.statuses.cards import StatusSummary, status_summaries
from campaign.creatures.statuses.conditions import in_force
from campaign.table.actions import GM, PLAYERS
from campaign.table.events import event
from campaign.table.models import Facts, GameRow
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, per_audience, section
from campaign.table.wording import decimal, in_language, signed
from rules.statuses import speed

# Each member of the party has a colour of their own.
SIDE_HUES: dict[str, str] = {Side.ALLY: "ally", Side.NEUTRAL: "neutral", Side.FOE: "enemy"}
FORM_FIELDS = (
    *("own_defence", "sense", "notes", "psychic", "darkvision", "blindsight"),
    *("level", "experience", "attacks_per_turn", "description"),
)


class Named(TypedDict):
    id: str
    name: str


class Face(Named):
    """What anyone who sees a creature knows of it."""

    side: str
    enemy: bool
    in_party: bool
    hue: int | str
    portrait: str
    emblem: str


class Chip(TypedDict):
    name: str
    tone: str
    topic: str


class Figures(TypedDict, total=False):
    """Each is there only for a seat that may know it."""

    hp: int
    hp_max: int
    temp_hp: int
    concept: str
    defence: int
    armour_class: int | None  # None on a core that has none.
    seat: str
    player: str
    hidden: bool
    true_name: str  # While `name` is an alias.


class Summary(Face, Figures):
    health: str
    health_word: str
    fallen: bool
    absent: bool
    statuses: list[StatusSummary]
    chips: list[Chip]


class SheetAbility(TypedDict):
    key: str
    label: str
    value: int
    shown: str
    score: int | None


class Immunity(TypedDict):
    key: str
    name: str
    icon: str | None
    has: bool


class Traits(TypedDict):
    """The part of a sheet that a blow does not change, and so does not build again.

    Templates also find in it the fields of the sheet's form, and the `sheet_parts`.
    """

    own_statuses: list[StatusSummary]
    speed: float
    speed_now: str
    holding: str
    immunities: list[Immunity]
    abilities: list[SheetAbility]
    gear: list[ItemSummary]


class DeathSaves(TypedDict):
    passes: int
    failures: int
    steady: bool
    words: str


class Sheet(Summary, Traits):
    wounds: list[str]
    wound_modifier: int
    death_saves: DeathSaves | None


@event
def chips_of(view: View, creature: Creature) -> Iterable[Chip]:
    """The labels that another feature adds to a creature's card."""
    raise NotImplementedError


@event
def sheet_parts(view: View, creature: Creature) -> Mapping[str, object]:
    """The fields that another feature adds to a sheet."""
    raise NotImplementedError


def commanded_creatures(view: View) -> list[Creature]:
    """Its own come first."""
    return list(dict.fromkeys([*access.controlled(view.seat), *access.thralls(view.seat)]))


def named(row: GameRow) -> Named:
    return {"id": str(row.pk), "name": str(row)}


def face(creature: Creature) -> Face:
    return {
        **named(creature),
        "side": creature.side,
        "enemy": creature.is_enemy,
        "in_party": creature.in_party,
        "hue": SIDE_HUES.get(creature.side, creature.hue),
        "portrait": creature.portrait,
        "emblem": emblem_of(creature),
    }


def side_choices() -> list[tuple[str, str]]:
    return [(side.value, str(side.label)) for side in Side]


def chip(name: object, tone: str, topic: str = "") -> Chip:
    return {"name": str(name), "tone": tone, "topic": topic}


@per_audience
def summary(view: View, creature: Creature) -> Summary:
    """A creature's card."""
    seat, state, shown = view.seat, health_of(creature), Figures()
    if seat.is_gm or creature.in_party:
        shown |= {"hp": creature.hp, "hp_max": creature.hp_max, "concept": creature.concept}
        shown["temp_hp"] = creature.temp_hp
    if seat.is_gm or not creature.keeps_defence_secret:
        shown |= {"defence": defence_of(creature), "armour_class": armour_class(creature)}
    if holder := creature.holder:
        shown |= {"seat": str(holder.pk), "player": holder.name}
    if seat.is_gm:
        shown |= {"hidden": creature.hidden, "true_name": creature.true_name}
    return {
        **face(creature),
        **shown,
        "health": state,
        "health_word": health_word(state, is_enemy=not creature.in_party),
        "fallen": not creature.hp,
        "absent": creature.absent,
        "statuses": status_summaries(view, creature),
        "chips": [each for found in chips_of(view, creature) for each in found],
    }


@per_audience
def sheet(view: View, creature: Creature) -> Sheet:
    return {
        **summary(view, creature),
        **_traits(view, creature),
        "wounds": [health.wounds_words(*each) for each in creature.wounds.items() if each[1]],
        "wound_modifier": health.modifier_of_wounds(creature),
        "death_saves": _death_saves(creature) if keeps_a_tally(creature) else None,
    }


def _death_saves(creature: Creature) -> DeathSaves:
    tally = creature.death_saves
    return {
        "passes": tally.passes,
        "failures": tally.failures,
        "steady": tally.is_steady,
        "words": health.tally_words(tally),
    }


@per_audience
def _traits(view: View, creature: Creature) -> Traits:
    held = creature.concentrating
    shown: Traits = {
        "own_statuses": status_summaries(view, creature, own=True),
        "speed": int(creature.speed) if creature.speed % 1 == 0 else creature.speed,
        "speed_now": decimal(speed(in_force(creature), creature.speed), places=2),
        "holding": held.name if held else "",
        "immunities": _immunities(creature, every=view.seat.is_gm),
        "abilities": [_ability(creature, key) for key in ABILITY_FIELDS],
        "gear": [item_summary(view, item) for item in creature.gear],
    }
    fields = (*ABILITY_FIELDS.values(), *FORM_FIELDS, *(SheetForm.gm_fields * view.seat.is_gm))
    for part in ({name: getattr(creature, name) for name in fields}, *sheet_parts(view, creature)):
        shown.update(part)  # type: ignore[typeddict-item]
    return shown


def _ability(creature: Creature, key: str) -> SheetAbility:
    """On 2d6 the value itself is what is rolled against, and on d20 the modifier is added."""
    core, value = rulebook().core, getattr(creature, ABILITY_FIELDS[key])
    return {
        "key": key,
        "label": ability_label(naming(), key),
        "value": value,
        "shown": str(value) if core.low_is_best else signed(core.modifier(value)),
        "score": value if core.has_scores else None,
    }


def _immunities(creature: Creature, *, every: bool) -> list[Immunity]:
    """Those that it has; for the GM, those that it could have as well."""
    book = rulebook()
    names = {f"type-{key}": in_language(each.name) for key, each in book.damage_types.items()}
    names |= {f"status-{key}": name for key, name in book.status_choices}
    icons = {f"status-{key}": each.shown_icon for key, each in book.statuses.items()}
    return [
        {"key": key, "name": name, "icon": icons.get(key), "has": key in creature.immunities}
        for key, name in names.items()
        if every or key in creature.immunities
    ]


@section("party")
def party_section(view: View) -> list[Summary]:
    return [summary(view, each) for each in access.party(view.seat)]


@section("enemies")
def enemies_section(view: View) -> list[Summary]:
    return [summary(view, each) for each in access.enemies(view.seat)]


@section("others")
def others_section(view: View) -> list[Summary]:
    """The allies and the neutrals who are in play."""
    return [summary(view, each) for each in access.others(view.seat)]


@section("outsiders", page_only=True)
def outsiders_section(view: View) -> list[Summary]:
    return [*enemies_section(view), *others_section(view)]


@section("sheets")
def sheets_section(view: View) -> list[Sheet]:
    return [sheet(view, each) for each in _with_sheets(view)]


@per_audience
def _with_sheets(view: View) -> list[Creature]:
    return [each for each in access.controlled(view.seat) if not each.is_backstage]


@section("playing")
def playing_section(view: View) -> Sheet | None:
    creature = access.character_of(view.seat)
    return sheet(view, creature) if creature else None


@fragment("sheet", "creatures/sheets/gm_sheet.html", by=GM)
def gm_sheet(view: View, request: HttpRequest) -> Facts:
    wanted = request.GET.get("creature")
    chosen = (sheet(view, each) for each in Creature.where() if str(each.pk) == wanted)
    return {"sheet": next(chosen, None), "sides": side_choices()}


@section("thralls")
def thralls_section(view: View) -> list[Face]:
    return [face(each) for each in access.thralls(view.seat)]


gm_tab("sheet", gettext_lazy("Sheet"), order=30, icon="user", place="left")
panel("gm-sheet", "creatures/sheets/gm_sheet_slot.html", slot="sheet", order=10, by=GM, always=True)
panel("party", "creatures/sheets/party.html", slot="party", order=20, by=GM)
panel("me", "creatures/sheets/me.html", slot="header", order=10, by=PLAYERS)
panel("my-state", "creatures/statuses/mine.html", slot="moves", order=35, by=PLAYERS)
panel("checks", "creatures/sheets/quick.html", slot="moves", order=40, by=PLAYERS)
panel("my-sheet", "creatures/sheets/my_sheet.html", slot="sheet", order=10, by=PLAYERS)
panel("strip", "creatures/sheets/strip.html", slot="strip", order=10, by=PLAYERS)
panel("others", "creatures/sheets/others.html", slot="party", order=10, by=PLAYERS)
