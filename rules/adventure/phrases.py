"""What the words of an adventure can ask for. Each kind of phrase is a kind of button."""

from dataclasses import dataclass

from rules.packs.base import Ability


@dataclass(frozen=True, kw_only=True)
class Phrase:
    start: int  # In the source of its section, as `end` is.
    end: int
    words: str  # As the GM reads them, without markup.
    secret: bool = False  # It stands in a hidden part.


@dataclass(frozen=True)
class Check:
    """One way to make a roll. With neither field, the text does not say: the GM chooses."""

    ability: Ability | None = None  # As written, or else the usual one of the skill.
    skill: str | None = None  # As written. `skill_names` gives its other names.


@dataclass(frozen=True, kw_only=True)
class Roll(Phrase):
    ability: Ability | None = None
    skill: str | None = None
    difficulty: int | None = None  # As written.
    save: bool = False
    alternatives: tuple[Check, ...] = ()  # The others of "Insight or Perception".


@dataclass(frozen=True, kw_only=True)
class Dice(Phrase):
    formula: str  # `rules.dice.parse_stored` takes it.


@dataclass(frozen=True, kw_only=True)
class Damage(Phrase):
    formula: str  # Dice, or a plain number.
    type: str | None = None  # The key of a built-in damage type, where one fits.
    half: bool = False  # Those who pass the save take half. Otherwise they take nothing.
    save: Roll | None = None  # The roll that it depends on, in this block or one just above.


@dataclass(frozen=True)
class Naming:
    """Words that may be a name, and the extent of the phrase if they are."""

    name: str
    key: str  # See `name_key`.
    start: int
    end: int
    words: str


@dataclass(frozen=True, kw_only=True)
class Foes(Phrase):
    name: str  # As written.
    count: int = 1
    dice: str = ""  # For "1d4 wolves". `count` is then their mean.
    known: str | None = None  # Its value in `Known.creatures`. With None, it is yet to be made.


@dataclass(frozen=True, kw_only=True)
class Loot(Phrase):
    """Coins, or else an item."""

    count: int = 1
    dice: str = ""
    coin: str | None = None  # cp, sp, ep, gp or pp.
    name: str = ""  # Of the item, as written.
    known: str | None = None  # Its value in `Known.items`, if it has one.


@dataclass(frozen=True, kw_only=True)
class Shop(Phrase):
    """A table, a list or a sentence of prices. Its words head it, such as "Price"."""

    wares: str  # A line for each, which `prices.offer_in` reads. They hold no secret.


@dataclass(frozen=True, kw_only=True)
class Link(Phrase):
    target: str  # As written, with its folder, extension and `#heading`, and not percent-encoded.
    embed: bool = False


@dataclass(frozen=True, kw_only=True)
class Table(Phrase):
    """A random table. Its words are its heading, such as "d4"."""

    die: str
    title: str  # Empty where only its section's heading names it.
    markdown: str  # All of it, secrets included, for the library's reader of tables.


@dataclass(frozen=True, kw_only=True)
class Step(Phrase):
    """`[[/name arguments|label]]`. Its words are its label, or else its text."""

    text: str  # From its slash to its label.
    label: str = ""


@dataclass(frozen=True)
class Candidate:
    """A count and some words, which are foes or loot only if a campaign knows the name."""

    namings: tuple[Naming, ...]  # The likeliest first.
    count: int = 1
    dice: str = ""
    may_fight: bool = True
    may_be_given: bool = True
    is_stressed: bool = False  # By bold type, a link, dice or the words of a fight.
    is_in_bold: bool = False  # Its first naming is exactly what is in bold.
    is_uncounted: bool = False
    is_with_coins: bool = False  # Its first naming is listed with some, so it is loot.
    is_surely_a_creature: bool = False  # As a link to a bestiary is, whatever its name.
    secret: bool = False
