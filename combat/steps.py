"""Steps of fights, traps, duels and loot."""

from collections.abc import Iterator

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.access import on_sides
from campaign.creatures.sheets.models import PARTY, Creature, Side
from campaign.story.fighting import fight_is_on
from campaign.story.playing.mustering import roll_call
from campaign.story.steps.arguments import Flag, Named, Number, Title, Words, library, named
from campaign.story.steps.journey import end_of_fight
from campaign.story.steps.naming import (
    CREATURES,
    Band,
    Bands,
    Stack,
    Stacks,
    Who,
    creature_names,
    creatures_called,
    without_number,
)
from campaign.story.steps.registry import Calls, call, step
from campaign.table.refusals import stale
from campaign.table.wording import in_language
from combat.fights.models import Encounter, Fight
from combat.loot.models import Loot
from rules.packs import Text
from rules.table_text import versions


@fight_is_on.listen()
def _is_on() -> bool:
    return Fight.current().is_on


def _encounters() -> list[tuple[Encounter, str]]:
    return [(each, each.name) for each in Encounter.where()]


def _hoards() -> list[tuple[Loot, str]]:
    return [(each, str(each)) for each in Loot.where()]


def _foe_names() -> Iterator[tuple[Text, Text]]:
    heroes = {each.real_name for each in on_sides(*PARTY)}
    names = (name for name, _same in creature_names() if in_language(name) not in heroes)
    return ((name, name) for name in (*(each.name for each in Encounter.where()), *names))


def _call_up(name: Text, size: int, taken: list[Creature]) -> Calls:
    """Adds to `taken` those who answer the roll call, and has the missing ones made."""
    ready, missing, model = roll_call(name, size, taken)
    if missing and (key := named(CREATURES, next(iter(versions(name).values())))):
        yield call("place_creature", key=key, copies=missing)
    elif missing and model:
        yield call("copy_enemy", creature=model, copies=missing)
    elif missing:
        raise stale(gettext("%s is not at the table.") % in_language(name))
    taken += [*ready, *(Creature.where()[-missing:] if missing else ())]


def _enlist(band: Band, foes: list[Creature], lurking: list[Creature]) -> Calls:
    yield from _call_up(band.name, band.size, foes)
    lurking += foes[-band.size :] if band.hidden else []
    yield from (call("set_side", creature=it, side=Side.FOE) for it in foes if not it.is_enemy)


@step(
    pgettext_lazy("step", "encounter"),
    _("Prepare an encounter"),
    icon="swords",
    group="fights",
    name=Title(_("Name")),
    bands=Bands(_("Enemies"), many=True, among=_foe_names),
)
def encounter(name: str, bands: list[Band]) -> Calls:
    foes: list[Creature] = []
    lurking: list[Creature] = []
    if not named(_encounters, name):
        for band in bands:
            yield from _enlist(band, foes, lurking)
        yield call("prepare_encounter", name=name, enemies=foes, lurking=lurking)


@step(
    pgettext_lazy("step", "fight"),
    _("Start a fight"),
    icon="swords",
    group="fights",
    tab="combat",
    bands=Bands(_("Enemies"), many=True, among=_foe_names),
)
def fight(bands: list[Band]) -> Calls:
    """They join a fight that is under way. A prepared encounter may be named too."""
    foes: list[Creature] = []
    lurking: list[Creature] = []
    for band in bands:
        if not creatures_called(band.name) and (ready := named(_encounters, str(band.name))):
            yield call("start_fight", encounter=ready)
            continue
        yield from _enlist(band, foes, lurking)
    if not (ids := {str(each.pk) for each in foes if str(each.pk) not in Fight.current().order}):
        return
    if not (prepared := [each for each in Encounter.where() if set(each.enemies) == ids]):
        name = ", ".join(dict.fromkeys(without_number(each.name) for each in foes))[:60]
        yield call("prepare_encounter", name=name, enemies=foes, lurking=lurking)
        prepared = Encounter.where()
    yield call("start_fight", encounter=prepared[-1])


step(pgettext_lazy("step", "end fight"), _("End a fight"), icon="flag", group="fights")(
    end_of_fight
)


@step(
    pgettext_lazy("step", "exit"),
    _("Send away"),
    icon="door-open",
    group="fights",
    names=Named(_("Who"), many=True, among=creature_names),
)
def send_away(names: list[Text]) -> Calls:
    """They leave the table, with the encounters that were prepared for them alone."""
    leaving = [each for name in names for each in creatures_called(name)]
    for prepared in Encounter.where():
        if set(prepared.enemies) <= {str(each.pk) for each in leaving}:
            yield call("discard_encounter", encounter=prepared)
    yield from (call("remove_creature", creature=each) for each in dict.fromkeys(leaving))


@step(
    pgettext_lazy("step", "cache"),
    _("Prepare loot"),
    icon="gem",
    group="fights",
    name=Title(_("Body or cache"), optional=True),
    stacks=Stacks(),
)
def cache(name: str | None, stacks: list[Stack]) -> Calls:
    if not named(_hoards, name or stacks[0].name):
        lines = (f"{it.quantity} × {it.name}" if it.quantity else it.name for it in stacks)
        yield call("prepare_loot", name=name, items="\n".join(lines))


@step(
    pgettext_lazy("step", "loot"),
    _("Open loot"),
    icon="gem",
    group="fights",
    tab="loot",
    name=Title(_("Body or cache"), optional=True),
    stacks=Stacks(),
)
def loot(name: str | None, stacks: list[Stack]) -> Calls:
    """Loot of that name which is already prepared is opened as it is."""
    yield from end_of_fight()
    yield from cache(name, stacks)
    hoard = named(_hoards, name or stacks[0].name) or Loot.where()[-1]
    if not hoard.is_open:
        yield call("open_loot", loot=hoard)


@step(
    pgettext_lazy("step", "trap"),
    _("Spring a trap"),
    icon="triangle-alert",
    group="hazards",
    name=Words(_("Name")),
    power=Number(_("Power"), optional=True, low=-99, high=99, usual=2),
    kind=Named(_("Damage type"), optional=True, among=library("damage_types")),
    who=Who(),
)
def trap(name: str, power: int | None, kind: str | None, who: list[Creature]) -> Calls:
    yield call("spring_trap", target=who, name=name, power=power, damage_type=kind)


@step(
    pgettext_lazy("step", "duel"),
    _("Psychic duel"),
    icon="brain",
    group="fights",
    name=Named(_("Attacker"), among=creature_names),
    who=Who(),
    secret=Flag(pgettext_lazy("step", "secret")),
)
def duel(name: Text, who: list[Creature], secret: bool | None) -> Calls:
    attackers = [each for each in creatures_called(name) if each.hp]
    if not attackers:
        yield from _call_up(name, 1, attackers)
    audience = "blind" if secret else "all"
    for victim in who:
        yield call("start_duel", attacker=attackers[0], victim=victim, audience=audience)
