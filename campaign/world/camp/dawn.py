"""The rest, the dawn, and what each character wakes up to."""

from collections.abc import Iterable, Iterator
from typing import TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.resources.refilling import ON_A_NIGHTS_REST, refill
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import HpFacts, change_hp, hp_line, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import from_statuses
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due, upcoming
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.clock import Clock
from campaign.table.dice import Die, die_facts
from campaign.table.forms import DiceForm, RowsField
from campaign.table.play import EVERYONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.time_words import days_words
from campaign.table.wording import bold, in_language, phrase
from campaign.world.camp.events import close
from campaign.world.camp.models import Camp
from campaign.world.camp.night import NO_EVENT, event_of, tonight
from campaign.world.camp.pitching import current_camp
from campaign.world.supplies.privation import FELT_LABELS, NEED_LABELS, days_without, stage_of
from campaign.world.supplies.stocks import STOCK_LABELS, days_left, needs_in_play
from campaign.world.time.skipping import tell_time
from rules import night as night_rules
from rules.durations import DAWN, is_daytime, until
from rules.packs import Text
from rules.privation import Need, Stage


class Sleeper(TypedDict):
    healed: int
    hp: HpFacts


class NeedAtDawn(TypedDict):
    days: int
    stage: Stage
    left: int  # Days of stock.


class Morning(TypedDict):
    who: str
    at: int
    before: int  # Hit points, at dusk.
    after: int
    rested: bool
    watch: int
    statuses: list[Text]
    needs: dict[Need, NeedAtDawn]


class RestForm(DiceForm):
    denied = RowsField(access.party, label=_("No rest for"), required=False)


class DawnForm(RestForm):
    with_rest = forms.BooleanField(label=_("Roll the rest"), required=False)


@action(RestForm, by=GM)
def rest(play: Play, *, denied: Iterable[Creature]) -> None:
    camp = tonight()
    if camp.rested:
        raise stale(gettext("The party has already rested tonight."))
    if not camp.proper:
        play.refuse_or_warn(gettext("By the rules, there is no rest without a real camp."))
    if camp.event and not camp.revealed:
        play.refuse_or_warn(gettext("By the rules, the rest comes after tonight’s event."))
    if _is_cut_short(play, camp, denied):
        return
    if not _rest_in_camp(play, camp, denied):
        raise RefusalError(gettext("Nobody is left to rest. Go straight to dawn."))
    play.lead_with("full_rest" if rulebook().options.rest == "full" else "rest")


@action(DawnForm, by=GM)
def dawn(play: Play, *, with_rest: bool, denied: Iterable[Creature]) -> None:
    camp = current_camp()
    if not camp.pitched:
        raise stale(gettext("It is not night."))
    close(play, camp)
    denied = denied if with_rest else access.party(play.seat)
    if _is_cut_short(play, camp, denied):
        return
    _rest_if_due(play, camp, denied)
    with Passage(play) as passage:
        passage.run(until_daybreak(Clock.current().now))
    if passage.left:
        tell_time(passage)
    else:
        play.lead_with("dawn")


def until_daybreak(now: int) -> int:
    """A camp may still stand by day, after a fight or if the clock was set. It is then overdue."""
    return 0 if is_daytime(now) else until(now, DAWN)


def _is_cut_short(play: Play, camp: Camp, denied: Iterable[Creature]) -> bool:
    """If the story interrupts the night, time passes until then, and the rest is still to come."""
    night = until_daybreak(Clock.current().now)
    if not any(due.interrupts and due.wait < night for due in upcoming(Moment())):
        return False
    if not camp.rested:
        play.change(camp, sleepless=sorted({*camp.sleepless, *(str(each.pk) for each in denied)}))
    with Passage(play) as passage:
        passage.run(night)
    tell_time(passage)
    return True


def _rest_if_due(play: Play, camp: Camp, denied: Iterable[Creature] = ()) -> None:
    if camp.proper and not camp.rested:
        _rest_in_camp(play, camp, denied)


def _rest_in_camp(play: Play, camp: Camp, denied: Iterable[Creature]) -> bool:
    close(play, camp)
    party = access.party(play.seat)
    unable = (each for each in party if each.absent or why_not_healed(each))
    sleepless = {*camp.sleepless, *(str(each.pk) for each in (*denied, *unable))}
    play.change(camp, rested=True, sleepless=sorted(sleepless))
    sleepers = [each for each in access.present(play.seat) if str(each.pk) not in sleepless]
    return bool(let_rest(play, sleepers))


def let_rest(play: Play, creatures: Iterable[Creature], *, quiet: bool = False) -> dict[str, int]:
    """The night's rest. Gives the hit points that each has regained."""
    sleepers = [each for each in creatures if not why_not_healed(each)]
    heal = _heal_in_full if rulebook().options.rest == "full" else _heal_by_the_die
    changes = heal(play, sleepers, quiet=quiet) if sleepers else []
    for each in sleepers:
        refill(play, each, ON_A_NIGHTS_REST, quiet=True)
    return {each["who"]: each["after"] - each["before"] for each in changes}


def _heal_in_full(play: Play, creatures: list[Creature], *, quiet: bool) -> list[HpFacts]:
    changes = [change_hp(play, each, each.hp_max).for_gm for each in creatures]
    play.tell(rested_in_full(changes=changes), EVERYONE, quiet=quiet)
    return changes


def _heal_by_the_die(play: Play, creatures: list[Creature], *, quiet: bool) -> list[HpFacts]:
    thrown, sleepers = [], []
    for creature in creatures:
        # The first release did not note whose each die was.
        purpose = "rest" if play.dice.holds("rest") else f"rest:{creature.pk}"
        with play.dice.thrown_for(creature.name):
            rolled = night_rules.rest(play.dice, purpose)
        thrown.append(die_facts(rolled.face))
        change = change_hp(play, creature, rolled.healed).for_gm
        sleepers.append(Sleeper(healed=rolled.healed, hp=change))
    play.tell(rested(dice=thrown, sleepers=sleepers), EVERYONE, quiet=quiet)
    return [each["hp"] for each in sleepers]


@falls_due.listen(110)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """It waits for the end of a fight, in the middle of which nobody rests."""
    if rulebook().options.night and Camp.current().pitched and not moment.fighters:
        yield Due(until_daybreak(Clock.current().now), gettext("Dawn"), _daybreak, last=True)


def _daybreak(passage: Passage) -> None:
    """Whichever action ends the night, its event is closed and its rest is rolled."""
    play, camp = passage.play, Camp.current()
    close(play, camp)
    _rest_if_due(play, camp)
    party = passage.moment.party
    summaries = {str(each.pk): _summary(camp, each, party) for each in party}
    missed = event_of(camp).name if camp.event and not camp.revealed else None
    by_day = {"pitched": False, "is_night": False, "rested": False, "proper": True, "place": ""}
    play.change(camp, **NO_EVENT, **by_day, summaries=summaries)
    play.tell(day_breaks(), EVERYONE, for_gm=day_breaks(missed=missed))
    for each in party:
        play.tell(morning(**summaries[str(each.pk)]), gm_and(each.holder), quiet=True)
    if passage.left and passage.seconds:
        passage.stop()


def _summary(camp: Camp, creature: Creature, party: list[Creature]) -> Morning:
    """Its player reads this, so it holds only what the character would know."""
    who = str(creature.pk)
    return {
        "who": creature.name,
        "at": Clock.current().now,
        "before": camp.dusk_hp.get(who, creature.hp),
        "after": creature.hp,
        "rested": camp.rested and who not in camp.sleepless,
        "watch": creature.watch,
        "statuses": [each.status.name for each in from_statuses(creature)],
        "needs": {
            need: {
                "days": days_without(creature, need),
                "stage": stage_of(creature, need),
                "left": days_left(need, party),
            }
            for need in needs_in_play()
        },
    }


def summary_lines(facts: Morning) -> list[str]:
    lines = [gettext("You got some sleep.") if facts["rested"] else gettext("You had no rest.")]
    if facts["watch"]:
        lines[0] += " " + gettext("You stood watch %d.") % facts["watch"]
    has_changed, needs = facts["before"] != facts["after"], facts["needs"].items()
    change = gettext("HP since dusk: %(before)d → %(after)d") % facts
    lines.append(change if has_changed else gettext("%d HP") % facts["after"])
    lines += [
        f"{NEED_LABELS[need]} · {days_words(each['days'])} · {FELT_LABELS[each['stage']]}"
        for need, each in needs
        if each["days"]
    ]
    left = ", ".join(f"{STOCK_LABELS[need]} · {days_words(each['left'])}" for need, each in needs)
    lines += [gettext("Left: %s") % left] if left else []
    statuses = ", ".join(dict.fromkeys(map(in_language, facts["statuses"])))
    return [*lines, statuses] if statuses else lines


@entry_kind("morning")
def morning(**facts: Unpack[Morning]) -> Card:
    title = phrase(gettext("%(who)s wakes up"), who=bold(facts["who"]))
    return Card(title, working=summary_lines(facts), topics=["night"])


@entry_kind("rest")
def rested(*, dice: list[Die], sleepers: list[Sleeper]) -> Card:
    sentence = gettext("%(change)s (die %(face)s: +%(healed)s)")
    working = [
        phrase(sentence, change=hp_line(sleeper["hp"]), face=die["face"], healed=sleeper["healed"])
        for die, sleeper in zip(dice, sleepers, strict=True)
    ]
    return Card(gettext("The party rests"), dice, working=working, topics=["night"])


@entry_kind("full_rest")
def rested_in_full(*, changes: list[HpFacts]) -> Card:
    working = [hp_line(each) for each in changes if each["before"] != each["after"]]
    working.append(phrase(gettext("The night’s rest gives back all lost hit points.")))
    return Card(gettext("The party rests"), working=working, topics=["growth"])


@entry_kind("dawn")
def day_breaks(*, missed: Text | None = None) -> Card:
    sentence = gettext("For you alone: this event was never revealed, and is dropped: %s.")
    return Card(gettext("Day breaks"), working=[sentence % in_language(missed)] if missed else [])
