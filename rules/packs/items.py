"""Items and spells."""

from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from rules.packs.base import (
    Ability,
    Content,
    Count,
    Duration,
    Entry,
    Few,
    Formula,
    Key,
    Name,
    Positive,
    Refers,
    Remark,
    Small,
    StatusKey,
)

ThingKind = Literal[
    "other", "melee", "ranged", "armour", "shield", "kit", "consumable", "attack_spell", "spell",
    "feature", "food", "water", "light", "partial_gear", "full_gear", "compass", "gps", "map",
    "decoy",
]  # fmt: skip
TypeKey = Annotated[Key, Refers("damage_types")]
Rank = Annotated[int, Field(ge=0, le=2)]
Amount = Annotated[int, Field(ge=0, le=99_999)]
# A whole number of them is written with no decimal point.
Metres = Annotated[float, Field(ge=0, le=999), PlainSerializer(lambda n: n if n % 1 else int(n))]
AreaShape = Literal["circle", "cone", "line", "square"]
StatusEnd = Literal["source_start", "source_end", "fight", "day"]
MAX_DIFFICULTY = 40
MAX_PRICE = 999_999_999


class ItemSpec(Content):
    """An item, a spell or a feature, as a creature carries it or an event leaves it."""

    name: Name
    kind: ThingKind = "other"
    text: Remark = ""
    quantity: Amount = 1
    bonus: Small = 0
    dice: Formula | None = None  # A weapon's damage. For anything else, its healing.
    ability: Ability | None = None
    damage_types: Annotated[dict[TypeKey, Rank], Few] = {}
    # An attack as a stat block prints it.
    to_hit: Small | None = None  # The total, in place of the ability and the bonus.
    per_turn: Count = 0  # How many of its owner's attacks use it, as in "one bite and two claws".
    whole_damage: bool = False  # No ability is added to `dice`.
    range: Metres = 0  # Or a melee weapon's reach. 0 states none.
    long_range: Metres = 0
    # Its effect. A weapon's follows a hit.
    targets: Count = 0  # At most. 0 sets no limit.
    on_self: bool = False
    area: AreaShape | None = None  # With no range, it starts from its user.
    area_size: Metres = 0  # A circle's radius, a square's side, or else its length.
    harm: Formula | None = None
    harm_type: TypeKey | None = None
    extra_dice: Formula | None = None  # Further damage: on a weapon's hit, or else with `harm`.
    extra_type: TypeKey | None = None
    adds_ability: bool = False  # To the healing.
    temp_hp: Formula | None = None
    saving: Ability | None = None
    difficulty: Annotated[int, Field(ge=0, le=MAX_DIFFICULTY)] = 0  # For a d20. 0 is the usual one.
    own_difficulty: bool = False  # Worked out from its user's `ability` and level.
    half: bool = False  # A save halves `harm`, and does not cancel it.
    status: StatusKey | None = None
    turns: Count = 0
    until: StatusEnd | None = None
    repeats_save: bool = False  # At the end of each of its victim's turns.
    concentration: bool = False
    # What it spends: a resource of its user, by name. A name with a higher number can pay too.
    cost: Name | None = None
    cost_amount: Positive = 1
    more_dice: Formula | None = None  # For each step by which that number is higher.
    price: Annotated[int, Field(ge=0, le=MAX_PRICE)] = 0  # In the smallest coin.
    innate: bool = False  # Part of its owner, like claws: never loot.
    equipped: bool = True
    metal: bool = False
    minutes: Duration = 60  # How long a light lasts.


class NamedItemSpec(ItemSpec, Entry):
    name: Name
