"""How a fight's entries read."""

from typing import TypedDict, Unpack

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.abilities import ability_label
from campaign.creatures.sheets.working import RollFacts, term
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.dice import Die
from campaign.table.wording import bold, number, phrase


class InitiativeRoll(TypedDict):
    who: str
    dice: list[Die]
    agility: int
    total: int


@entry_kind("initiative")
def initiative(*, rolls: list[InitiativeRoll], **naming: Unpack[RollFacts]) -> Card:
    working = [
        phrase(
            "%(total)s %(who)s (%(dice)s %(agility)s)",
            total=bold(number(roll["total"])),
            who=roll["who"],
            dice=" + ".join(str(die["face"]) for die in roll["dice"]),
            agility=term(roll["agility"], ability_label(naming, "agi")),
        )
        for roll in sorted(rolls, key=lambda roll: -roll["total"])
    ]
    return Card(gettext("Initiative"), working=working, topics=["turns"])


@entry_kind("fight_started")
def fight_started(*, name: str = "") -> Card:
    """Only the GM reads its name, which may give something away."""
    return Card(bold(gettext("A fight begins")), body=name, topics=["turns"])


@entry_kind("reinforcements")
def reinforcements(*, name: str = "") -> Card:
    return Card(gettext("Reinforcements"), body=name, topics=["turns"])


@entry_kind("turn")
def turn(*, who: str, round: str, ahead: bool = False) -> Card:  # noqa: A002
    title = phrase(gettext("Round %(round)s · %(who)s’s turn"), round=bold(round), who=bold(who))
    note = gettext("To hide that turn, players are already shown: %(turn)s")
    return Card(phrase(note, turn=title) if ahead else title)


TURN_DELAYED = presents_sentence("turn_delayed", _("%(who)s waits for a better moment"), "turns")
TURN_FORFEIT = presents_sentence("turn_forfeit", _("%(who)s forfeits a turn"), "turns")
JOINED = presents_sentence("joined_group", _("Sharing the turn of their kind: %(who)s"), "turns")
STALLED = presents_sentence("stalled", _("Nobody in the fight can act"))
FLED = presents_sentence("fled", _("%(who)s leaves the fight"))
REORDERED = presents_sentence("reordered", _("%(who)s changes place in the order"))
FIGHT_ENDED = presents_sentence("fight_ended", _("The fight is over"), "turns")
LEFT_BEHIND = presents_sentence("left_behind", _("The party leaves behind: %(who)s"))
DISCARDED = presents_sentence("discarded", _("Discarded: %(what)s"))
