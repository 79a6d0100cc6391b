"""From a pack's items and creatures to rows in play, named in the language of whoever acts."""

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.content.shelf import entry_of
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.creation import free_names
from campaign.creatures.sheets.editing import ability_range_words
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.wording import in_language
from rules.cores import core_of
from rules.options import Options
from rules.packs import CreatureSpec, ItemSpec

# The fields that a pack's creature and a sheet have under the same name.
SHARED = ("speed", "sense", "darkvision", "blindsight", "boss", "psychic")
WIDEST_CORE = core_of(Options(core="d20"))


def spec_values(item: ItemSpec) -> Facts:
    texts = {"name": in_language(item.name), "text": in_language(item.text)}
    return item.model_dump(exclude={"key"}, exclude_none=True) | texts


def make_item(play: Play, item: ItemSpec, owner: Creature | None) -> Item:
    """With no owner, it goes into the party's bag."""
    pile = "" if owner else Item.Pile.BAG
    return play.create(Item, creature=owner, pile=pile, **spec_values(item))


def make_creature(play: Play, spec: CreatureSpec) -> Creature:
    return make_creatures(play, spec, 1)[0]


def make_creatures(play: Play, spec: CreatureSpec, copies: int) -> list[Creature]:
    """Hidden, like any new enemy."""
    names = free_names(in_language(spec.name), copies)
    sheet = _figures(play, spec) | {"gm_notes": in_language(spec.notes)}
    items = [*spec.gear, *_carried(play, spec)]
    creatures = [
        play.create(Creature, name=it, is_enemy=True, hidden=True, **sheet) for it in names
    ]
    for creature in creatures:
        _equip(play, creature, spec, items)
    return creatures


def fill_sheet(play: Play, creature: Creature, spec: CreatureSpec) -> None:
    """For someone who has just been made. Their name, side and notes stay."""
    play.change(creature, **_figures(play, spec))
    _equip(play, creature, spec, [*spec.gear, *_carried(play, spec)])


def _equip(play: Play, creature: Creature, spec: CreatureSpec, items: list[ItemSpec]) -> None:
    for item in items:
        make_item(play, item, creature)
    for skill in spec.skills:
        values = skill.model_dump() | {"name": in_language(skill.name)}
        play.create(Skill, creature=creature, **values)


def _figures(play: Play, spec: CreatureSpec) -> Facts:
    return {
        "hp": spec.hp,
        "hp_max": spec.hp,
        "own_defence": spec.defence,
        "immunities": sorted(
            {f"type-{key}" for key in spec.immune_to_types}
            | {f"status-{key}" for key in spec.immune_to_statuses}
        ),
        **{name: getattr(spec, name) for name in SHARED},
        **_abilities(play, spec),
    }


def _abilities(play: Play, spec: CreatureSpec) -> Facts:
    """A value that this core caps is kept in `former_values`, in case the core changes."""
    core, modifiers = rulebook().core, dict[str, int](spec.modifiers.items())
    low, high = core.ability_range
    values: Facts = {}
    capped = {}
    for key, field in ABILITY_FIELDS.items():
        wanted = core.value_for(modifiers.get(key, 0))
        values[field] = max(low, min(high, wanted))
        if values[field] != wanted:
            capped[key] = WIDEST_CORE.value_for(modifiers[key])
    if capped:
        values["former_values"] = {WIDEST_CORE.key: capped}
        _warn(play, ability_range_words(low, high))
    return values


def _carried(play: Play, spec: CreatureSpec) -> list[ItemSpec]:
    found = [(key, entry_of("items", key)) for key in spec.carries]
    if gone := [key for key, item in found if item is None]:
        _warn(play, gettext("Not in the library any more, and left out: %s.") % ", ".join(gone))
    return [item for _key, item in found if item]


def _warn(play: Play, warning: str) -> None:
    if play.seat.is_gm:
        play.refuse_or_warn(warning)
