"""What the party meets: terrains, diseases, radiation, and night events with their outcomes."""

from typing import Annotated, Literal

from pydantic import Field

from rules.packs.base import (
    MAX_PARTS,
    Ability,
    Content,
    Duration,
    Entry,
    Few,
    Formula,
    Key,
    NeededProse,
    Positive,
    Prose,
    Refers,
    Sense,
    Severity,
    Small,
    StatusKey,
    Title,
)
from rules.packs.items import ItemSpec


class Terrain(Entry):
    survival: Positive = 4  # The successes needed.
    difficult: bool = False
    is_ruling: bool = False


class Disease(Entry):
    symptoms: NeededProse  # All that its victim learns.
    notes: Prose = ""  # For the GM.
    power: Positive = 4
    damage: Positive = 3
    incubation_hours: Duration = 24
    interval_hours: Duration = 24
    severity: Severity = "scratch"
    virulence: Small = 0
    airborne: bool = False


class RadiationSource(Entry):
    """It reaches `level` after so many units of time. With no such time, it kills."""

    after: Duration | None = None
    unit: Literal["minute", "hour", "day", "year"] = "hour"
    level: Annotated[int, Field(ge=1, le=10)] = 1
    unbroken: bool = False
    unit_option: Literal["fallout_unit", "dump_unit"] | None = None  # Where the table picks it.


class Harm(Content):
    effect: Literal["harm"]
    dice: Formula
    severity: Severity | None = None


class TimedStatus(Content):
    effect: Literal["status"]
    status: StatusKey
    minutes: Duration = 60


class SetCamp(Content):
    effect: Literal["camp"]
    dome: Literal["sound", "shifted", "torn"] | None = None
    gear: Literal["sound", "damaged"] | None = None


class Plain(Content):
    """An effect with no figures."""

    effect: Literal["no_rest", "damage_item", "spoil_supplies", "hunter_leaves", "hunter_dies"]


class GiveItem(Content):
    effect: Literal["item"]
    item: ItemSpec


class Infect(Content):
    effect: Literal["infect"]
    disease: Annotated[Key, Refers("diseases")]


class Whisper(Content):
    effect: Literal["whisper"]
    text: NeededProse


class Remember(Content):
    effect: Literal["fact"]
    key: Key
    text: NeededProse


EventEffect = Annotated[
    Harm | TimedStatus | GiveItem | Infect | Whisper | Remember | SetCamp | Plain,
    Field(discriminator="effect"),
]


class Way(Entry):
    """A way out of an event, offered to the players. With no ability, it needs no roll."""

    ability: Ability | None = None
    sense: Sense | None = None
    costs_item: bool = False
    saves: bool = True  # Whether its success ends the danger.
    success: Prose = ""
    failure: Prose = ""
    effects: Annotated[tuple[EventEffect, ...], Few] = ()  # Of a success, on whoever took it.


class Outcome(Entry):
    """What the GM may make of an event."""

    text: Prose = ""  # Read by the players.
    strikes: Literal["one", "party"] = "one"
    effects: Annotated[tuple[EventEffect, ...], Few] = ()


class Hunt(Content):
    """A creature that follows noise, and so a silence at the table."""

    creature: Annotated[Key, Refers("creatures")]
    # Past the last, it attacks.
    steps: Annotated[tuple[Title, ...], Field(min_length=1, max_length=MAX_PARTS)]


class Branch(Content):
    """Suggested to the GM on `day` or at the milestone, by whether the event was met by then."""

    day: Positive
    milestone: Key
    milestone_text: Title
    met: NeededProse
    unmet: NeededProse


VictimPool = Literal["watch", "wounded", "sleeper"]


class NightEvent(Entry):
    aloud: NeededProse
    notes: Prose = ""
    weight: Annotated[int, Field(ge=1, le=100)] = 2
    ways: Annotated[tuple[Way, ...], Few] = ()
    outcomes: Annotated[tuple[Outcome, ...], Few] = ()
    victim: Annotated[tuple[VictimPool, ...], Few] = ()
    to_victim: Prose = ""  # What its player reads.
    hunt: Hunt | None = None
    branch: Branch | None = None
