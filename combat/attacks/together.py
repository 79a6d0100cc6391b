"""All the attacks of a group's turn, or of a creature that has several, in one throw."""

from collections import Counter
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.effects.costs import usable_slot
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import why_unable
from campaign.table.actions import GM, action, run_within
from campaign.table.cards import presents_sentence
from campaign.table.forms import DiceForm, KeysField
from campaign.table.models import Seat
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state.remembering import remembered
from combat.attacks.counting import attacks_left
from combat.attacks.planning import weapons_of, why_unfit
from combat.attacks.proposing import Proposal, best_attack, proposals, turned_on
from combat.fights.flow import running_fight
from combat.fights.groups import group_name
from combat.fights.models import Fight

MOST_LINES = 100
NOBODY = "none"  # As a target: this attack is not made.


class Line(NamedTuple):
    """One attack: two creatures' ids and a weapon's key, as `attack` takes them."""

    attacker: str
    target: str
    weapon: str


def _line_of(proposal: Proposal) -> Line:
    return Line(str(proposal.attacker.pk), str(proposal.target.pk), proposal.weapon.key)


class ColumnField(KeysField):
    """One value for each attack."""

    def to_python(self, value: Any) -> list[str]:
        if len(value or ()) > MOST_LINES:
            raise ValidationError(gettext("One throw has at most %d attacks.") % MOST_LINES)
        return super().to_python(value)


class TogetherForm(DiceForm):
    fixed = ("attackers", "targets", "weapons", "others")  # Each attack is corrected apart.

    attackers = ColumnField(label=_("Attacker"), required=False)
    targets = ColumnField(label=_("Target"), required=False)
    weapons = ColumnField(label=_("Weapon"), required=False)
    # Whether the attacks that are not listed are made as proposed. With none listed, all are.
    others = forms.BooleanField(label=_("Other attacks"), required=False)

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        columns = [arguments.pop(name) for name in ("attackers", "targets", "weapons")]
        return arguments | {"lines": _lines_from(columns)}


def _lines_from(columns: list[list[str]]) -> list[Line]:
    try:
        return [
            Line(str(UUID(attacker)), target if target == NOBODY else str(UUID(target)), weapon)
            for attacker, target, weapon in zip(*columns, strict=True)
        ]
    except ValueError as error:
        cause = gettext("Give each attack an attacker, a target and a weapon, by their ids.")
        raise RefusalError(cause, field="attackers") from error


def attacks_to_make(seat: Seat) -> list[tuple[Creature, int]]:
    """Those whose turn it is and who can act, each with the attacks that it has left."""
    able = filter(_can_attack, Creature.among(Fight.current().order.acting))
    return [(each, attacks_left(seat, each) or 0) for each in able]


@remembered
def _can_attack(creature: Creature) -> bool:
    return not why_unable(creature, "action", "hostility")


@action(TogetherForm, by=GM)
def attack_together(play: Play, *, lines: list[Line], others: bool) -> None:
    """A line is left out if its attacker cannot make it, so a second tap throws nothing."""
    running_fight()
    able = attacks_to_make(play.seat)
    if others or not lines:
        lines = [*lines, *_unlisted(play, able, lines)]
    lines = [line for line in lines if line.target != NOBODY][:MOST_LINES]
    left = {str(creature.pk): count for creature, count in able}
    targets = [Creature.find(line.target) for line in lines]
    # The GM may aim at someone who is already down. Only a fall since then spares them.
    were_up = play.pinned("up", "".join(str(int(bool(it and it.hp))) for it in targets))
    if attackers := Creature.among(line.attacker for line in lines if left.get(line.attacker)):
        play.tell(THROWN(who=group_name(attackers)), GM_ALONE, headline=True)
    made, aimed_at, has_thrown = Counter[str](), Counter(filter(None, targets)), False
    for line, was_up in zip(lines, were_up, strict=True):
        made[line.attacker] += 1
        is_due = made[line.attacker] <= left.get(line.attacker, 0)
        blow = _as_things_stand(play, line, aimed_at, was_up=was_up == "1") if is_due else None
        if blow is None:  # It keeps its number, by which a correction finds each later one.
            with play.part("attack", {}, has_fields=False):
                continue
        owner = f"{line.attacker}:{made[line.attacker]}"
        with play.dice.thrown_for(blow.attacker.name), play.dice.kept_apart(owner):
            run_within(play, "attack", **_fields_of(blow))
        has_thrown = True
    if not has_thrown:
        raise stale(gettext("There is no attack left to throw in this turn."))


def _unlisted(play: Play, able: list[tuple[Creature, int]], lines: list[Line]) -> list[Line]:
    """As proposed when the GM threw them, whatever is corrected later."""
    listed = Counter(line.attacker for line in lines)
    proposed = (
        ":".join(_line_of(proposal))
        for (attacker, _count), own in zip(able, proposals(play.seat, able), strict=True)
        for proposal in own[listed[str(attacker.pk)] :]
    )
    kept = play.pinned("lines", " ".join(islice(proposed, MOST_LINES)))
    return [Line(*each.split(":")) for each in kept.split()]


def _as_things_stand(
    play: Play, line: Line, aimed_at: Counter[Creature], *, was_up: bool
) -> Proposal | None:
    """It turns to another target if its own has fallen, or to another weapon if it must."""
    attacker, target = Creature.find(line.attacker), Creature.find(line.target)
    if attacker is None or not _can_attack(attacker):
        return None
    weapon = next((each for each in weapons_of(attacker) if each.key == line.weapon), None)
    weapon = None if weapon and why_unfit(attacker, weapon) else weapon
    if target is None or (was_up and not target.hp):
        if other := turned_on(play.seat, attacker, weapon, aimed_at):
            aimed_at[other.target] += 1
        return other
    if weapon is None:
        return best_attack(play.seat, attacker, aimed_at, among=[target])
    return Proposal(attacker, target, weapon)


def _fields_of(blow: Proposal) -> dict[str, str]:
    """For `attack`. The lowest slot that is left pays for a spell."""
    slot = usable_slot(blow.attacker, blow.weapon.item) if blow.weapon.item else None
    return _line_of(blow)._asdict() | ({"slot": slot.resource.name} if slot else {})


THROWN = presents_sentence("attacks_thrown", _("The attacks of %(who)s"), "turns")
