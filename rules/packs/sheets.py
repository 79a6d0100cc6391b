"""What goes on a sheet: whole creatures, counters and the abilities' names."""

from typing import Annotated

from pydantic import Field, PlainSerializer

from rules.packs.base import (
    Abbreviation,
    Ability,
    Content,
    Count,
    Entry,
    Few,
    Key,
    Name,
    Prose,
    Refers,
    Sense,
    Small,
    StatusKey,
)
from rules.packs.items import Amount, ItemSpec, TypeKey

# A whole number of them is written with no decimal point.
Metres = Annotated[float, Field(ge=0, le=999), PlainSerializer(lambda n: n if n % 1 else int(n))]


class SkillSpec(Content):
    name: Name
    ability: Ability
    bonus: Small = 1


class CreatureSpec(Entry):
    name: Name
    hp: Annotated[int, Field(ge=1, le=9999)] = 12
    defence: Annotated[int, Field(ge=0, le=99)] = 0
    modifiers: dict[Ability, Small] = {}  # The same on every core.
    notes: Prose = ""
    carries: Annotated[tuple[Annotated[Key, Refers("items")], ...], Few] = ()
    gear: Annotated[tuple[ItemSpec, ...], Few] = ()  # Its own, such as claws.
    skills: Annotated[tuple[SkillSpec, ...], Few] = ()
    immune_to_types: Annotated[tuple[TypeKey, ...], Few] = ()
    immune_to_statuses: Annotated[tuple[StatusKey, ...], Few] = ()
    speed: Metres = 9
    sense: Sense = "sight"
    darkvision: Count = 0
    blindsight: bool = False
    boss: bool = False
    psychic: bool = False


class Counter(Entry):
    """A number on the sheets, such as stress, ammunition or mana."""

    name: Name
    start: Amount = 0
    most: Amount | None = None
    on_enemies: bool = False


class AbilityName(Entry):
    key: Ability
    name: Abbreviation
