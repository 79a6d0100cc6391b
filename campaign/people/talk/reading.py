"""What the text in the box means: a message or a roll, and for whom.

The preview and the action both read it here, so they cannot disagree.
"""

import re
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext

from campaign.creatures.saved_rolls.choices import rolls_of, tests_for
from campaign.creatures.sheets import access
from campaign.creatures.sheets.formulas import read_formula
from campaign.creatures.sheets.models import Creature
from campaign.people.talk.commands import RollCommand, WhisperCommand, command_in, most_secret
from campaign.people.talk.messages import whispered
from campaign.table.hiding import as_read_by
from campaign.table.models import Seat
from campaign.table.refusals import cause_of
from campaign.table.searching import folded
from rules.dice.tree import Dice, walk
from rules.messages import RuleError
from rules.table_text import versions

LONGEST_SAVED_NAME = 150  # With that of an ability or a skill.
# Only a text that matches is given to the parser, which decides. These read folded text.
_DIE = r"(?<![a-z'])(?:d ?[0-9%]|df\b|(?<=[0-9]) ?(?:des?|dice|die)\b|(?<=[0-9)])d(?![a-z']))"
MENTIONS_DICE = re.compile(_DIE)
OPENS_WITH_DICE = re.compile(r"[\s(\[{]*+(?:[0-9]++d(?![a-z'])|d[0-9%]|[0-9]*+df\b)")
ADDS_DICE = re.compile(rf"[+*] ?[0-9]*+{_DIE}")


@dataclass(frozen=True)
class Typed:
    """The fields of the box."""

    text: str
    # "command" is a message unless it is a command, and "guess" may also be a roll.
    read_as: str
    audience: str  # Of messages, with `to`.
    rolls: str  # The audience of rolls.
    difficulty: int | None
    to: Seat | None = None
    speaker: Creature | None = None

    @property
    def writes_in_private(self) -> bool:
        return bool(self.to) or self.audience != "all"


@dataclass(frozen=True)
class Reading:
    kind: Literal["message", "roll"]
    text: str  # The message, or the formula with its command.
    audience: str
    to: Seat | None = None
    creature: Creature | None = None  # Who speaks, or whose sheet a roll reads.
    saved: str = ""  # The key of a saved roll, and its ability or skill.
    test: str = ""
    without_command: str | None = None  # Given if a command decided, and not the settings.
    doubt: str = ""  # Why it must not be sent unless its preview was seen.
    has_dice: bool = False  # It is a message that could also be rolled.
    mistake: str = ""  # Why it cannot be sent.

    @property
    def introduces(self) -> bool:
        """Whether someone speaks whom the players have not all met."""
        who = self.creature
        return self.kind == "message" and who is not None and who.hidden and not who.met

    @property
    def signature(self) -> str:
        """What a preview promises."""
        to, creature = (each.pk if each else "" for each in (self.to, self.creature))
        is_hidden = bool(self.creature and self.creature.hidden)  # So are its rolls.
        return f"{self.kind}/{self.audience}/{to}/{creature}/{is_hidden}/{self.saved}"


def read(seat: Seat, typed: Typed) -> Reading:
    """A command decides first, then the sender's choice, then the text itself."""
    command = command_in(typed.text, seat)
    if isinstance(command, WhisperCommand):
        to, text = whispered(command.line, seat)
        return Reading("message", text, "gm", to, typed.speaker, without_command=text)
    roller = typed.speaker if typed.read_as != "command" else None
    roller = roller or access.character_of(seat)
    if command:
        return _commanded_roll(typed, command, roller)
    message = Reading("message", typed.text, typed.audience, typed.to, typed.speaker)
    if typed.read_as in ("command", "message"):
        return message
    roll = Reading("roll", typed.text, typed.rolls, creature=roller)
    saved = _saved_roll(seat, roll)
    if typed.read_as == "roll":
        return saved or roll
    if saved:
        return replace(saved, doubt=_roll_or_message())
    guessed = _guessed(message, roll)
    if guessed.kind == "roll" and typed.writes_in_private and typed.rolls == "all":
        doubt = gettext("Your messages are private, but this roll is public. Check it, then send.")
        return replace(guessed, doubt=doubt)
    if guessed.doubt and typed.rolls != "all" and not typed.writes_in_private:
        # Meant as a secret roll, it must not come out as a public message.
        return replace(guessed, mistake=guessed.doubt)
    if guessed.introduces:  # The GM may have chosen this creature only to roll for it.
        doubt = gettext("Players have not met this person yet. Check the preview, then send.")
        return replace(guessed, doubt=guessed.doubt or doubt)
    return guessed


def _roll_or_message() -> str:
    return gettext("This could be a roll or a message. Choose one, then send.")


def _commanded_roll(typed: Typed, command: RollCommand, roller: Creature | None) -> Reading:
    audience = command.audience_given(most_secret(typed.audience, typed.rolls))
    to = typed.to if audience == "all" and not command.audience else None
    bare = re.sub(r"\A[/!]r ", "", command.expression)
    return Reading("roll", typed.text, audience, to, roller, without_command=bare)


def _guessed(message: Reading, roll: Reading) -> Reading:
    """Dice are rolled if nothing follows them but a comment after #."""
    plain = folded(roll.text)
    if not MENTIONS_DICE.search(plain):
        return message
    doubtful = replace(message, doubt=_roll_or_message(), has_dice=True)
    try:
        formula = read_formula(roll.text, roll.creature).formula
    except RuleError as error:
        if OPENS_WITH_DICE.match(plain):
            return replace(roll, mistake=cause_of(error))
        return doubtful if ADDS_DICE.search(plain) else message
    if not any(isinstance(node, Dice) for node in walk(formula.root)):
        return message
    before_comment = roll.text.rstrip().removesuffix(formula.comment).rstrip()
    return roll if not formula.comment or before_comment.endswith(("#", "//", "\\")) else doubtful


def _saved_roll(seat: Seat, roll: Reading) -> Reading | None:
    """The text is its name, then that of an ability or a skill if it takes one."""
    if len(roll.text) > LONGEST_SAVED_NAME:
        return None
    wanted = _plain(roll.text)
    for key, spec in rolls_of(roll.creature).items():
        for name in map(_plain, versions(as_read_by(seat, spec.name)).values()):
            if wanted == name or wanted.startswith(f"{name} "):
                labels = tests_for(spec, roll.creature).items()
                tests = {f"{name} {_plain(label)}".strip(): test for test, label in labels}
                if wanted == name or wanted in tests:
                    return replace(roll, saved=key, test=tests.get(wanted, ""))
    return None


def _plain(text: str) -> str:
    return " ".join(folded(text).split())
