"""Game content as data: stable keys, a text per language, a closed vocabulary of effects."""

import json
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,59}$")]
Text = Annotated[dict[str, str], Field(min_length=1)]

Ability = Literal["str", "agi", "con", "int", "wil", "cha"]
Tone = Literal["ember", "cold", "bad", "good"]
Severity = Literal["scratch", "concussion", "wound", "lesion"]
Positive = Annotated[int, Field(ge=1)]
LineKey = Literal["base", "plus", "plus_plus"]

# What a roll is and what it needs. The "attacked" tags are read on the target's statuses.
Tag = Literal[
    "roll", "attack", "against_source", "attacked_melee", "attacked_ranged",
    "sight", "hearing", "smell",
]  # fmt: skip
# "turn" loses the whole turn. "errands" are peaceful actions other than a status's remedy, and
# "betrayal" is a hostile act against the status's source.
Deed = Literal[
    "turn", "action", "hostility", "errands", "betrayal",
    "movement", "speech", "concentration", "breathing",
]  # fmt: skip


class Content(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class ModifyRolls(Content):
    effect: Literal["modify"]
    when: Tag
    value: int = 0
    edge: int = 0


class Forbid(Content):
    effect: Literal["forbid"]
    what: Deed


class Tick(Content):
    """Hit points lost at the start of each turn."""

    effect: Literal["tick"]
    amount: int


class Crawl(Content):
    effect: Literal["crawl"]


class Control(Content):
    """Its source acts for the creature."""

    effect: Literal["control"]


StatusEffect = Annotated[
    ModifyRolls | Forbid | Tick | Crawl | Control, Field(discriminator="effect")
]


class Degree(Content):
    key: Key
    name: Text
    effects: tuple[StatusEffect, ...]


class Status(Content):
    key: Key
    name: Text
    text: Text  # In plain words, for whoever has it.
    rule: Text | None = None  # For the reference, with its rulings marked.
    tone: Tone
    effects: tuple[StatusEffect, ...] = ()
    degrees: tuple[Degree, ...] = ()
    lasts: int | Literal["fight"] | None = None  # Unless its cause says otherwise.
    remedy: Text | None = None  # The action by which the creature ends it.
    cured_by_kit: bool = False
    smothers: bool = False  # Where it stops the breath, death follows the drop to 0 hit points.


class IgnoreDefence(Content):
    effect: Literal["ignore_defence"]
    amount: int | Literal["all"]


class DoubleOnMetal(Content):
    effect: Literal["double_on_metal"]


class ExtraDamage(Content):
    effect: Literal["extra_damage"]
    amount: int


class GiveStatus(Content):
    effect: Literal["status"]
    status: Key
    turns: int | str | None = None  # A number, "fight", or a dice formula.
    ruling: Literal["status", "turns"] | None = None  # The part that the written rule leaves open.


class Kill(Content):
    effect: Literal["dead"]


class DestroyGear(Content):
    effect: Literal["gear_destroyed"]


Consequence = Annotated[GiveStatus | Kill | DestroyGear, Field(discriminator="effect")]
LineEffect = Annotated[
    IgnoreDefence | DoubleOnMetal | ExtraDamage | GiveStatus, Field(discriminator="effect")
]


class Line(Content):
    at_once: tuple[LineEffect, ...] = ()
    save_edge: int = 0
    unless_saved: Consequence | None = None


class DamageType(Content):
    key: Key
    name: Text
    rule: Text  # What the lines leave unsaid, with its rulings marked.
    save: Ability | None = None
    save_is_ruling: bool = False  # The written rule names a save, but not its ability.
    base: Line
    plus: Line
    plus_plus: Line


class Terrain(Content):
    key: Key
    name: Text
    survival: Positive  # The successes needed.
    difficult: bool = False
    is_ruling: bool = False


class Disease(Content):
    key: Key
    name: Text
    notes: Text  # For the GM.
    symptoms: Text  # All that its victim learns.
    power: Positive
    incubation_hours: Positive
    interval_hours: Positive = 24
    damage: Positive
    severity: Severity
    airborne: bool = False
    virulence: int = 0


class RadiationSource(Content):
    """It reaches `level` after so many units of time. With no such time, it kills."""

    key: Key
    name: Text
    after: Positive | None = None
    unit: Literal["minute", "hour", "day", "year"] = "hour"
    unit_option: Literal["fallout_unit", "dump_unit"] | None = None  # Where the table picks it.
    level: Positive = 1
    unbroken: bool = False


class Thing(Content):
    """An item, as a creature carries it or an event leaves it."""

    name: Text
    kind: Literal["other", "melee", "ranged", "light"] = "other"
    text: Text | None = None
    bonus: int = 0
    damage_types: dict[Key, int] = {}
    minutes: Positive = 60  # How long a light lasts.


class Beast(Content):
    key: Key
    name: Text
    notes: Text
    modifiers: dict[Ability, int]  # The same on every core.
    hp: Positive
    defence: int = 0
    sense: Literal["sight", "hearing", "smell"] = "sight"
    blindsight: bool = False
    gear: tuple[Thing, ...] = ()


class Harm(Content):
    effect: Literal["harm"]
    dice: str
    severity: Severity | None = None


class TimedStatus(Content):
    effect: Literal["status"]
    status: Key
    minutes: Positive


class SetCamp(Content):
    effect: Literal["camp"]
    dome: Literal["sound", "shifted", "torn"] | None = None
    gear: Literal["sound", "damaged"] | None = None


class Plain(Content):
    """An effect with no figures."""

    effect: Literal["no_rest", "damage_item", "spoil_supplies", "beast_leaves", "beast_dies"]


class GiveItem(Content):
    effect: Literal["item"]
    item: Thing


class Infect(Content):
    effect: Literal["infect"]
    disease: Key


class Whisper(Content):
    effect: Literal["whisper"]
    text: Text


class Remember(Content):
    effect: Literal["fact"]
    key: Key
    text: Text


EventEffect = Annotated[
    Harm | TimedStatus | SetCamp | Plain | GiveItem | Infect | Whisper | Remember,
    Field(discriminator="effect"),
]


class Way(Content):
    """A way out of an event, offered to the players. With no ability, it needs no roll."""

    key: Key
    name: Text
    ability: Ability | None = None
    sense: Literal["sight", "hearing", "smell"] | None = None
    costs_item: bool = False
    saves: bool = True  # Whether its success ends the danger.
    success: Text
    failure: Text | None = None
    effects: tuple[EventEffect, ...] = ()  # Of a success, on whoever took it.


class Outcome(Content):
    """What the GM may make of an event."""

    key: Key
    name: Text
    text: Text  # Read by the players.
    strikes: Literal["party", "one"] = "one"
    effects: tuple[EventEffect, ...]


class Hunt(Content):
    """A creature that follows noise, and so a silence at the table."""

    beast: Key
    steps: Annotated[tuple[Text, ...], Field(min_length=1)]  # Past the last, it attacks.


class Branch(Content):
    """Suggested to the GM on `day` or at the milestone, by whether the event was met by then."""

    day: Positive
    milestone: Key
    milestone_text: Text
    met: Text
    unmet: Text


VictimPool = Literal["watch", "wounded", "sleeper"]


class NightEvent(Content):
    key: Key
    name: Text
    weight: Annotated[int, Field(ge=1, le=100)]
    aloud: Text
    notes: Text
    victim: tuple[VictimPool, ...] = ()
    ways: tuple[Way, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    hunt: Hunt | None = None
    branch: Branch | None = None


class Pack(Content):
    version: Literal[1]
    statuses: tuple[Status, ...] = ()
    duel_status: Key | None = None  # What the loser of a psychic duel gets.
    fall_status: Key | None = None
    airless_status: Key | None = None
    damage_types: tuple[DamageType, ...] = ()
    terrains: tuple[Terrain, ...] = ()
    diseases: tuple[Disease, ...] = ()
    radiation_sources: tuple[RadiationSource, ...] = ()
    beasts: tuple[Beast, ...] = ()
    night_events: tuple[NightEvent, ...] = ()


@cache
def built_in_pack() -> Pack:
    """One pack, kept as a file per subject."""
    paths = (
        path for path in files("rules").joinpath("data").iterdir() if path.name.endswith(".json")
    )
    lists = {key: each for path in paths for key, each in json.loads(path.read_bytes()).items()}
    return Pack.model_validate_json(json.dumps(lists))
