"""A stat block as it is printed. A figure that it does not give is None, or absent."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from rules.packs.base import Ability
from rules.packs.items import AreaShape, StatusEnd

ABILITIES: tuple[Ability, ...] = get_args(Ability)
CAIRN_ABILITIES: tuple[Ability, ...] = ("str", "agi", "wil")
ESSENTIAL = ("name", "hp", "armour_class")  # No creature is made without these.


class Term(NamedTuple):
    """A damage type or a condition."""

    key: str  # The usual one in a campaign. Empty for a word that we do not know.
    word: str


class Damage(NamedTuple):
    formula: str
    type: Term | None = None


class Passage(NamedTuple):
    """A trait or an action, in words."""

    name: str
    text: str
    part: str = ""  # "actions", "traits", or "others" for reactions and the like. Empty if untold.


@dataclass(frozen=True)
class Uses:
    name: str
    most: int = 1
    refill: Literal["short", "night", "dawn"] = "short"
    recharge: int | None = None


@dataclass(frozen=True)
class Effect:
    """What a breath does, or an attack after its hit."""

    save: Ability | None = None
    difficulty: int = 0
    damage: tuple[Damage, ...] = ()
    half: bool = False
    condition: Term | None = None
    turns: int = 0
    until: StatusEnd | None = None
    repeats_save: bool = False
    area: AreaShape | None = None
    area_size: float = 0
    range: float = 0
    targets: int = 0


@dataclass(frozen=True)
class Attack:
    name: str
    to_hit: int | None  # Cairn has none.
    damage: tuple[Damage, ...]
    is_melee: bool = True
    is_ranged: bool = False
    reach: float = 0
    range: float = 0
    long_range: float = 0
    thrown: Damage | None = None  # Where its first damage differs at range.
    rider: Effect | None = None
    cost: str = ""  # The name of its `Uses`.
    per_turn: int = 0  # Where its Multiattack names every attack.


@dataclass(frozen=True)
class Power:
    name: str
    effect: Effect
    cost: str = ""


@dataclass(frozen=True)
class Skill:
    name: str
    total: int


@dataclass(kw_only=True)
class StatBlock:
    name: str = ""
    first_line: int = 0  # In its text, from 1. It is 0 in a JSON document.
    last_line: int = 0
    is_in_a_line: bool = False  # As in "Orc: AC 13, HP 15".
    mistake: str = ""  # Why its YAML cannot be read, as a message to translate.
    is_cairn: bool = False
    description: str = ""  # Size, type and alignment.
    challenge: str = ""
    experience: int = 0
    hp: int | None = None
    armour_class: int | None = None
    armour: int = 0  # Cairn's, which is taken off damage.
    speed: float | None = None  # In metres, as every length is.
    scores: dict[Ability, int] = field(default_factory=dict)
    modifiers: dict[Ability, int] = field(default_factory=dict)  # Where no score is printed.
    saves: dict[Ability, int] = field(default_factory=dict)
    skills: list[Skill] = field(default_factory=list)
    darkvision: float = 0
    blindsight: bool = False
    resistances: list[Term] = field(default_factory=list)
    vulnerabilities: list[Term] = field(default_factory=list)
    immune_to_types: list[Term] = field(default_factory=list)
    immune_to_conditions: list[Term] = field(default_factory=list)
    attacks_per_turn: int = 1
    attacks: list[Attack] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    uses: list[Uses] = field(default_factory=list)
    labelled: dict[str, str] = field(default_factory=dict)  # Its opening lines, by `words.LABELS`.
    traits: list[Passage] = field(default_factory=list)
    notes: str = ""
    unplayed: list[str] = field(default_factory=list)  # What looks like a rule, and stays as text.
    at_odds: list[Ability] = field(default_factory=list)  # Their score and modifier disagree.

    def modifier(self, ability: Ability) -> int | None:
        score = self.scores.get(ability)
        return self.modifiers.get(ability) if score is None else modifier_of(score)

    @property
    def missing(self) -> list[str]:
        """The figures that its game has, and that it does not give."""
        figures = {"name": self.name or None, "hp": self.hp}
        if not self.is_cairn:
            figures |= {"armour_class": self.armour_class}
        names = [name for name, value in figures.items() if value is None]
        names += ["speed"] if self.speed is None and not self.is_cairn else []
        abilities = CAIRN_ABILITIES if self.is_cairn else ABILITIES
        return [*names, *(key for key in abilities if self.modifier(key) is None)]

    @property
    def is_playable(self) -> bool:
        return not any(each in ESSENTIAL for each in self.missing)


def modifier_of(score: int) -> int:
    return (score - 10) // 2
