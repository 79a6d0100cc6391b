"""What goes on a sheet: whole creatures, counters and the abilities' names."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rules.packs.base import (
    Abbreviation,
    Ability,
    Content,
    Count,
    Entry,
    Few,
    Key,
    Name,
    Positive,
    Prose,
    Refers,
    Remark,
    Sense,
    Small,
    StatusKey,
    Text,
    Words,
)
from rules.packs.coins import Money
from rules.packs.items import Amount, ItemSpec, Metres, TypeKey

MAX_ROWS_PER_SHEET = 100
MAX_EXPERIENCE = 99_999_999
MAX_ATTACKS = 20
SheetFull = Field(max_length=MAX_ROWS_PER_SHEET)


class SkillSpec(Content):
    name: Name
    ability: Ability
    bonus: Small | None = None  # With none, 1, or 0 if it is trained.
    trained: bool = False
    total: Small | None = None  # As printed, ability and training included. It sets the bonus.


class ResourceSpec(Content):
    """Spell slots, rages, arrows or hit dice."""

    name: Name
    most: Positive = 1
    left: Count | None = None  # With none, it is full.
    refill: Literal["short", "night", "dawn", "never"] = "night"
    die: Annotated[int, Field(ge=2, le=100)] | None = None  # The sides of a hit die.
    recharge: Annotated[int, Field(ge=2, le=6)] | None = None  # The 5 of "Recharge 5-6".


class TraitSpec(Content):
    name: Name
    text: Prose = ""


class CreatureSpec(Entry):
    name: Name
    concept: Annotated[Text, BeforeValidator(Words(60, may_be_empty=True))] = ""  # "Wizard".
    description: Remark = ""  # Its size, type and challenge.
    emblem: Annotated[str, Field(max_length=32)] = ""
    level: Annotated[int, Field(ge=0, le=30)] = 0  # 0 where it has none.
    experience: Annotated[int, Field(ge=0, le=MAX_EXPERIENCE)] = 0  # For a foe, what it is worth.
    hp: Annotated[int, Field(ge=1, le=9999)] = 12
    defence: Small = 0
    # As printed for a d20, agility and worn gear included. It sets the defence.
    armour_class: Annotated[int, Field(ge=0, le=99)] | None = None
    modifiers: dict[Ability, Small] = {}  # The same on every core.
    scores: dict[Ability, Annotated[int, Field(ge=0, le=99)]] = {}  # As printed. They set those.
    trained_saves: Annotated[tuple[Ability, ...], Few] = ()
    saves: dict[Ability, Small] = {}  # Totals, as printed.
    attacks_per_turn: Annotated[int, Field(ge=1, le=MAX_ATTACKS)] = 1
    notes: Prose = ""
    money: Money = 0
    carries: Annotated[tuple[Annotated[Key, Refers("items")], ...], Few] = ()
    gear: Annotated[tuple[ItemSpec, ...], SheetFull] = ()  # Its own, such as claws.
    skills: Annotated[tuple[SkillSpec, ...], SheetFull] = ()
    resources: Annotated[tuple[ResourceSpec, ...], SheetFull] = ()
    traits: Annotated[tuple[TraitSpec, ...], SheetFull] = ()
    resistances: Annotated[tuple[TypeKey, ...], Few] = ()
    vulnerabilities: Annotated[tuple[TypeKey, ...], Few] = ()
    immune_to_types: Annotated[tuple[TypeKey, ...], Few] = ()
    immune_to_statuses: Annotated[tuple[StatusKey, ...], Few] = ()
    speed: Metres = 9
    sense: Sense = "sight"
    darkvision: Count = 0
    blindsight: bool = False
    boss: bool = False
    psychic: bool = False

    def modifier(self, ability: Ability) -> int:
        score = self.scores.get(ability)
        return self.modifiers.get(ability, 0) if score is None else (score - 10) // 2


class Counter(Entry):
    """A number on the sheets, such as stress, ammunition or mana."""

    name: Name
    start: Amount = 0
    most: Amount | None = None
    on_enemies: bool = False


class AbilityName(Entry):
    key: Ability
    name: Abbreviation
