"""A psychic duel. The attacker rolls first; the victim's roll is asked of its player."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Unpack

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.damage.saves import is_standing
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import Consequence, Prompt, Step
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.creation import set_hidden
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.creatures.sheets.working import RollFacts, roll_facts, roll_lines
from campaign.creatures.statuses.awaiting import turns_waited
from campaign.creatures.statuses.conditions import known_afflictions, obstacle
from campaign.creatures.statuses.lifetime import lift
from campaign.creatures.statuses.models import Affliction
from campaign.table.actions import GM, PLAYERS, SEATED, action
from campaign.table.blind import throw_unseen
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import AudienceField, RowField
from campaign.table.panels import panel
from campaign.table.play import EVERYONE, GM_ALONE, Audience, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.state.rows import row_of
from campaign.table.view import View, section
from campaign.table.wording import bold, phrase
from campaign.world.hazards.light_penalties import on_a_roll
from combat.fights.flow import forfeit_turn, turn_begins
from rules.duel import DUEL_CORE, exert, takes_control
from rules.modifiers import Modifier
from rules.statuses import status_modifiers


class DuelStep(Step):
    attacker: str
    roll: RollFacts  # The attacker's.
    audience: str
    affliction: str  # The id of the control that the victim tries to shake off, if any.
    threat: Consequence


class DuelForm(SituationForm):
    attacker = RowField(access.commanded, label=_("Attacker"), required=False)
    victim = RowField(access.visible, label=_("Victim"))
    audience = AudienceField()

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("victim", access.creature_choices(shown))


@action(DuelForm, by=SEATED)
def start_duel(
    play: Play, *, attacker: Creature | None, victim: Creature, audience: str, situation: Situation
) -> None:
    attacker = access.acting_creature(play.seat, attacker)
    if attacker == victim:
        raise RefusalError(gettext("A creature cannot attack itself."), field="victim")
    if victim.is_out:
        raise stale(gettext("%s has no hit points left.") % victim, field="victim")
    if play.seat.is_gm and _is_duelling(victim):  # A player must not learn of a secret one.
        raise stale(gettext("%s is already in a duel.") % victim)
    play.refuse_or_warn("" if attacker.psychic else gettext("%s has no psychic power.") % attacker)
    play.refuse_or_warn(obstacle(play.seat, attacker, "hostility", against=victim))
    _challenge(play, attacker, victim, audience, situation)
    situation.offer_correction(play, _will(attacker, victim), {"attacker": attacker.pk})


@turn_begins.listen()
def _duel_again(play: Play, victim: Creature) -> None:
    for hold in known_afflictions(victim):
        source = hold.source
        if hold.until != Affliction.Until.DUEL or _is_duelling(victim):
            continue
        if source is None or source.archived or not source.hp:
            lift(play, [hold])
            continue
        audience = "all" if not hold.secret else "gm" if hold.confided else "blind"
        with play.dice.thrown_for(source.name, by_hand=play.seat.is_gm):
            _challenge(play, source, victim, audience, Situation(), hold)


def _is_duelling(victim: Creature) -> bool:
    return bool(Prompt.where(creature=victim, kind="duel"))


def _challenge(
    play: Play,
    attacker: Creature,
    victim: Creature,
    audience: str,
    situation: Situation,
    hold: Affliction | None = None,
) -> None:
    readers = _readers(audience, attacker, victim)
    throw_unseen(play, readers)
    roll = _roll(play, situation.applied_to(_will(attacker, victim)), "duel")
    who = None if access.is_concealed(attacker) else attacker.name
    whole = duel_begun(who=attacker.name, victim=victim.name, **roll)
    play.tell(duel_begun(who=who, victim=victim.name), readers, for_gm=whole, headline=True)
    step: DuelStep = {
        "purpose": f"duel:{victim.pk}",
        "attacker": str(attacker.pk),
        "roll": roll,
        "audience": audience,
        "affliction": str(hold.pk) if hold else "",
        "threat": _control(attacker, audience),
    }
    call_for(play, victim, "duel", step, for_gm=audience == "blind", may_wait_for_gm=True)


def _roll(play: Play, modifiers: Sequence[Modifier], purpose: str) -> RollFacts:
    will = exert(modifiers, play.dice, purpose)
    facts = roll_facts(DUEL_CORE, modifiers, will.throw)
    return facts | {"total": will.total, "labels": rulebook().core.key}


def _control(attacker: Creature, audience: str) -> Consequence:
    return {
        "effect": "status",
        "status": rulebook().duel_status or "",
        "until": "duel",
        "source_id": str(attacker.pk),
        "secret": audience != "all",
        "confided": audience == "gm",
    }


def _will(creature: Creature, against: Creature | None = None) -> list[Modifier]:
    book, opponent = rulebook(), str(against.pk) if against else ""
    parts = status_modifiers(on_a_roll(creature), ["roll"], opponent)
    return [ability_part(book.core, creature, "wil"), *parts]


def _readers(audience: str, attacker: Creature, victim: Creature) -> Audience:
    private = gm_and(attacker.holder, victim.holder)
    return access.onlookers(victim, {"all": EVERYONE, "gm": private, "blind": GM_ALONE}[audience])


def _question(victim: Creature, step: DuelStep) -> Question:
    stakes = gettext("Something presses on the mind. Roll 2d10 to hold firm.")
    return Question(gettext("Psychic duel"), stakes, _will(victim))


def _resolve(play: Play, victim: Creature, step: DuelStep, situation: Situation) -> None:
    attacker, assault = row_of(Creature, step["attacker"]), step["roll"]
    roll = _roll(play, situation.applied_to(_will(victim)), step["purpose"])
    lost = takes_control(assault["total"] or 0, roll["total"] or 0)
    # A loser who vanished or missed a turn in plain sight would give a secret duel away.
    would_show = step["audience"] != "all" and not attacker.hidden
    entry = partial(duel_fought, who=attacker.name, victim=victim.name, assault=assault, lost=lost)
    is_secret = access.is_concealed(attacker)
    shown = entry(who=None, assault=None, **roll) if is_secret else entry(**roll)
    whole = entry(left_to_gm=would_show and not lost, **roll)
    play.tell(shown, _readers(step["audience"], attacker, victim), for_gm=whole, headline=True)
    holds = Affliction.where(creature=victim, until=Affliction.Until.DUEL, source=attacker)
    is_held = any(each.status in rulebook().statuses for each in holds)
    if not lost:
        lift(play, holds)
        if not (would_show or attacker.archived):
            if not attacker.in_party:
                set_hidden(play, attacker, hidden=True)
            # The turn that it forfeits is the one in which it struck, however late the answer.
            if not turns_waited.ask(play, attacker).own_turn_ended:
                forfeit_turn(play, attacker)
    elif not is_held and attacker.hp and not attacker.archived:
        suffer(play, victim, _control(attacker, step["audience"]))


@lasts_while("duel")
def _both_still_stand(prompt: Prompt) -> bool:
    return is_standing(prompt.step["attacker"]) and not prompt.creature.is_out


@entry_kind("duel_begun")
def duel_begun(*, who: str | None, victim: str, **roll: Unpack[RollFacts]) -> Card:
    """A hidden attacker has no name and no dice."""
    return Card(
        phrase(gettext("%(who)s assails the mind of %(victim)s"), **_names(who, victim)),
        dice=roll.get("dice", ()),
        working=roll_lines(roll) if "dice" in roll else (),
        topics=["duel"],
    )


@entry_kind("duel")
def duel_fought(
    *,
    who: str | None,
    victim: str,
    assault: RollFacts | None,
    lost: bool,
    left_to_gm: bool = False,
    **roll: Unpack[RollFacts],
) -> Card:
    names = _names(who, victim)
    working = [phrase("%(victim)s · %(line)s", line=line, **names) for line in roll_lines(roll)]
    if assault:
        working += [phrase("%(who)s · %(line)s", line=it, **names) for it in roll_lines(assault)]
    if left_to_gm:
        cause = gettext(
            "%(who)s should lose a turn and hide. The table would see it, so that is left to you."
        )
        working.append(phrase(cause, **names))
    return Card(
        phrase(gettext("%(victim)s fights for their mind"), **names),
        dice=roll["dice"],
        result=gettext("Overcome") if lost else gettext("Holds firm"),
        tone="bad" if lost else "good",
        working=working,
        topics=["duel"],
    )


def _names(who: str | None, victim: str) -> dict[str, str]:
    return {"who": bold(who or gettext("Something")), "victim": bold(victim)}


@section("psychics", page_only=True)
def psychics_section(view: View) -> list[Face]:
    return [face(each) for each in access.controlled(view.seat) if each.psychic]


ROLL_KINDS["duel"] = RollKind(_question, _resolve)
panel("duel", "combat/duel.html", slot="moves", order=30, by=GM)
panel("my-duel", "combat/duel.html", slot="moves", order=33, by=PLAYERS)
