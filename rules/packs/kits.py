"""What makes a pack a kit, and the entries that only a kit needs."""

from itertools import pairwise
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.cores import CORES
from rules.messages import RuleError, gettext_noop
from rules.options import Options
from rules.packs.base import Ability, Content, Entry, Name, Remark, mistake
from rules.packs.rolls import MOST_OWN_ROLLS, RollSpec
from rules.packs.sheets import MAX_EXPERIENCE, CreatureSpec

KitKey = Literal["castaways", "fantasy", "grim", "blank"]
MOST_LEVELS = 99
LONGEST_PORTRAIT = 300_000


def _check_core(options: Options) -> Options:
    if options.core not in CORES:
        cause = gettext_noop("The core must be one of: %(cores)s.")
        raise mistake(RuleError(cause, cores=", ".join(CORES)))
    return options


def _check_rising(levels: tuple[int, ...]) -> tuple[int, ...]:
    if any(lower >= higher for lower, higher in pairwise(levels)):
        raise mistake(RuleError(gettext_noop("Each level needs more than the one before.")))
    return levels


# The experience that level 2 needs, then level 3, and so on.
Levels = Annotated[
    tuple[Annotated[int, Field(ge=1, le=MAX_EXPERIENCE)], ...],
    Field(max_length=MOST_LEVELS),
    AfterValidator(_check_rising),
]


class Kit(Content):
    """A table's rules. The pack's own entries lie over those of the built-in kit `base`."""

    base: KitKey = "blank"
    text: Remark = ""
    options: Annotated[Options, AfterValidator(_check_core)] = Options()
    levels: Levels = ()


class HeroSpec(CreatureSpec):
    """A starting character, which a player names and adjusts."""

    pitch: Remark = ""
    rolls: Annotated[tuple[RollSpec, ...], Field(max_length=MOST_OWN_ROLLS)] = ()
    portrait: Annotated[str, Field(max_length=LONGEST_PORTRAIT)] = ""  # A picture, in base64.


class NamedSkill(Entry):
    """A skill that sheets are offered."""

    name: Name
    ability: Ability
