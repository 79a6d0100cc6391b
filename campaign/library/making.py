"""From a pack's items and beasts to rows in play, named in the language of whoever acts."""

from campaign.characters.creation import free_names
from campaign.characters.models import ABILITY_FIELDS, Creature, Item
from campaign.library.content import rulebook
from campaign.table.cards import in_language
from campaign.table.play import Play
from rules.packs import Beast, Thing


def make_thing(play: Play, thing: Thing, owner: Creature) -> Item:
    texts = {"name": in_language(thing.name), "text": in_language(thing.text)}
    values = thing.model_dump(exclude={"key"}, exclude_none=True)
    return play.create(Item, creature=owner, **values | texts)


def make_beast(play: Play, beast: Beast) -> Creature:
    """Hidden, like any new enemy."""
    core, modifiers = play.load(rulebook).core, dict[str, int](beast.modifiers.items())
    low, high = core.ability_range
    creature = play.create(
        Creature,
        name=free_names(play, in_language(beast.name), 1)[0],
        gm_notes=in_language(beast.notes),
        is_enemy=True,
        hidden=True,
        hp=beast.hp,
        hp_max=beast.hp,
        own_defence=beast.defence,
        sense=beast.sense,
        blindsight=beast.blindsight,
        **{
            field: max(low, min(high, core.value_for(modifiers.get(key, 0))))
            for key, field in ABILITY_FIELDS.items()
        },
    )
    for thing in beast.gear:
        make_thing(play, thing, creature)
    return creature
