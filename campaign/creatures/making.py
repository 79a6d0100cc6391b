"""From a pack's items and creatures to rows in play, named in the language of whoever acts."""

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.content.shelf import built_in, current_kit, entry_of
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.written import spec_values
from campaign.creatures.resources.models import Resource
from campaign.creatures.sheets.creation import free_names
from campaign.creatures.sheets.editing import ability_range_words
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill, Trait
from campaign.creatures.sheets.scaling import scaled_values
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.wording import in_language
from rules.armour import defence_in
from rules.cores import core_of
from rules.growth import training_bonus
from rules.options import Options
from rules.packs import CreatureSpec, HeroSpec, ItemSpec
from rules.packs.built_in import kit_rules
from rules.packs.sheets import ResourceSpec, SkillSpec
from rules.table_text import versions

# The fields that a pack's creature and a sheet have under the same name.
SHARED = (
    *("speed", "sense", "darkvision", "blindsight", "boss", "psychic"),
    *("emblem", "level", "experience", "money", "attacks_per_turn"),
)
WIDEST_CORE = core_of(Options(core="d20"))


def make_item(play: Play, item: ItemSpec, owner: Creature | None) -> Item:
    """With no owner, it goes into the party's bag."""
    pile = "" if owner else Item.Pile.BAG
    return play.create(Item, creature=owner, pile=pile, **spec_values(item))


def make_creature(play: Play, spec: CreatureSpec) -> Creature:
    return make_creatures(play, spec, 1)[0]


def make_creatures(play: Play, spec: CreatureSpec, copies: int) -> list[Creature]:
    """Hidden, like any new enemy."""
    names = free_names(in_language(spec.name), copies)
    sheet = _figures(play, spec) | {"gm_notes": in_language(spec.notes), "kind": spec.key}
    items = [*spec.gear, *_carried(play, spec)]
    creatures = [
        play.create(Creature, name=it, is_enemy=True, hidden=True, **sheet) for it in names
    ]
    for creature in creatures:
        _equip(play, creature, spec, items)
    return creatures


def fill_sheet(play: Play, creature: Creature, spec: CreatureSpec) -> None:
    """For someone who has just been made. Their name, side and notes stay.

    So do a role and an emblem that they already have.
    """
    own = {name: it for name in ("concept", "emblem") if (it := getattr(creature, name))}
    play.change(creature, **_figures(play, spec) | own)
    _equip(play, creature, spec, [*spec.gear, *_carried(play, spec)])


def make_resource(play: Play, spec: ResourceSpec, owner: Creature) -> Resource:
    name = in_language(spec.name)
    left = spec.most if spec.left is None else min(spec.left, spec.most)
    values = spec.model_dump(exclude_none=True) | {"name": name, "left": left}
    others = sorted(set(versions(spec.name).values()) - {name})
    return play.create(Resource, creature=owner, other_names=others, **values)


def _equip(play: Play, creature: Creature, spec: CreatureSpec, items: list[ItemSpec]) -> None:
    for item in items:
        make_item(play, item, creature)
    for skill in spec.skills:
        values = {"name": in_language(skill.name), "ability": skill.ability}
        bonus = _skill_bonus(spec, skill)
        play.create(Skill, creature=creature, bonus=bonus, trained=skill.trained, **values)
    for resource in spec.resources:
        make_resource(play, resource, creature)
    for trait in spec.traits:
        texts = {"name": in_language(trait.name), "text": in_language(trait.text)}
        play.create(Trait, creature=creature, **texts)
    _fit_defence(play, creature, spec)


def _fit_defence(play: Play, creature: Creature, spec: CreatureSpec) -> None:
    """Only a core where agility counts against attacks lets a defence go below 0."""
    core, whole = rulebook().core, creature.defence
    if spec.armour_class is not None:
        whole = defence_in(spec.armour_class, spec.modifier("agi"))
    if spec.armour_class is not None or _is_a_d20_kits_hero(spec):
        play.change(creature, **scaled_values(creature, core, whole, creature.former_values))
    elif whole < 0 and not core.dodges:
        play.change(creature, own_defence=creature.own_defence - whole)


def _is_a_d20_kits_hero(spec: CreatureSpec) -> bool:
    is_d20 = kit_rules(current_kit()).options.core == WIDEST_CORE.key
    return is_d20 and isinstance(spec, HeroSpec) and spec.key in built_in("heroes")


def _training(spec: CreatureSpec, is_trained: bool) -> int:
    return training_bonus(rulebook().core, spec.level) if is_trained else 0


def _skill_bonus(spec: CreatureSpec, skill: SkillSpec) -> int:
    if skill.total is not None:
        return skill.total - spec.modifier(skill.ability) - _training(spec, skill.trained)
    return int(not skill.trained) if skill.bonus is None else skill.bonus


def _figures(play: Play, spec: CreatureSpec) -> Facts:
    saves = {
        key: total - spec.modifier(key) - _training(spec, key in spec.trained_saves)
        for key, total in spec.saves.items()
    }
    return {
        "concept": in_language(spec.concept),
        "description": in_language(spec.description),
        "hp": spec.hp,
        "hp_max": spec.hp,
        "own_defence": spec.defence,
        "trained_saves": sorted(set(spec.trained_saves)),
        "save_bonuses": {key: bonus for key, bonus in saves.items() if bonus},
        "resistances": sorted(set(spec.resistances)),
        "vulnerabilities": sorted(set(spec.vulnerabilities)),
        "immunities": sorted(
            {f"type-{key}" for key in spec.immune_to_types}
            | {f"status-{key}" for key in spec.immune_to_statuses}
        ),
        **{name: getattr(spec, name) for name in SHARED},
        **_abilities(play, spec),
    }


def _abilities(play: Play, spec: CreatureSpec) -> Facts:
    """A value that this core caps is kept in `former_values`, in case the core changes."""
    core = rulebook().core
    scores = {
        key: WIDEST_CORE.value_for(it) for key, it in dict[str, int](spec.modifiers.items()).items()
    }
    scores |= dict[str, int](spec.scores.items())
    low, high = core.ability_range
    values: Facts = {}
    capped = {}
    for key, field in ABILITY_FIELDS.items():
        score = scores.get(key, WIDEST_CORE.value_for(0))
        wanted = score if core.has_scores else core.value_for(WIDEST_CORE.modifier(score))
        values[field] = max(low, min(high, wanted))
        if values[field] != wanted:
            capped[key] = score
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
