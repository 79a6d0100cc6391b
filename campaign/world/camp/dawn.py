"""The rest, the dawn, and what each character wakes up to."""

from collections.abc import Iterable, Iterator

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import change_hp, hp_line, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Due, Moment, falls_due
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import Card, presents
from campaign.table.dice import die_facts
from campaign.table.forms import DiceForm, RowsField
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import in_language, phrase
from campaign.world.camp.events import close
from campaign.world.camp.models import Camp
from campaign.world.camp.night import NO_EVENT, event_of, tonight
from campaign.world.camp.pitching import camp_of
from campaign.world.camp.waking import summary_of
from campaign.world.time.skipping import tell_time
from rules import night as night_rules
from rules.durations import DAWN, is_daytime, until


class RestForm(DiceForm):
    denied = RowsField(access.party, label=_("No rest for"), required=False)


class DawnForm(RestForm):
    with_rest = forms.BooleanField(label=_("Roll the rest"), required=False)


@action(RestForm, by=GM)
def rest(play: Play, *, denied: Iterable[Creature]) -> None:
    camp = tonight(play)
    if camp.rested:
        raise stale(gettext("The party has already rested tonight."))
    if not camp.proper:
        play.refuse_or_warn(gettext("By the rules, there is no rest without a real camp."))
    if camp.event and not camp.revealed:
        play.refuse_or_warn(gettext("By the rules, the rest comes after tonight’s event."))
    if not _rest_in_camp(play, camp, denied):
        raise RefusalError(gettext("Nobody is left to rest. Go straight to dawn."))
    play.lead_with("rest")


@action(DawnForm, by=GM)
def dawn(play: Play, *, with_rest: bool, denied: Iterable[Creature]) -> None:
    camp = camp_of(play)
    if not camp.pitched:
        raise stale(gettext("It is not night."))
    close(play, camp)
    _rest_if_due(play, camp, denied if with_rest else access.party(play.seat))
    with Passage(play) as passage:
        passage.run(until_daybreak(passage.moment.now))
    if passage.left:
        tell_time(passage)
    else:
        play.lead_with("dawn")


def until_daybreak(now: int) -> int:
    """A camp may still stand by day, after a fight or if the clock was set. It is then overdue."""
    return 0 if is_daytime(now) else until(now, DAWN)


def _rest_if_due(play: Play, camp: Camp, denied: Iterable[Creature] = ()) -> None:
    if camp.proper and not camp.rested:
        _rest_in_camp(play, camp, denied)


def _rest_in_camp(play: Play, camp: Camp, denied: Iterable[Creature]) -> bool:
    close(play, camp)
    book, party = rulebook(), access.party(play.seat)
    unable = (each for each in party if each.absent or why_not_healed(book, each))
    sleepless = {*camp.sleepless, *(str(each.pk) for each in (*denied, *unable))}
    play.change(camp, rested=True, sleepless=sorted(sleepless))
    return bool(
        let_rest(play, [it for it in access.present(play.seat) if str(it.pk) not in sleepless])
    )


def let_rest(play: Play, creatures: Iterable[Creature], *, quiet: bool = False) -> dict[str, int]:
    """The hit points that each has regained."""
    thrown, sleepers, regained = [], [], {}
    for creature in creatures:
        if not why_not_healed(rulebook(), creature):
            with play.dice.thrown_for(creature.name):
                rolled = night_rules.rest(play.dice)
            change = change_hp(play, creature, rolled.healed).for_gm
            thrown.append(die_facts(rolled.face))
            sleepers.append({"healed": rolled.healed, "hp": change})
            regained[creature.name] = change["after"] - change["before"]
    if sleepers:
        play.tell("rest", EVERYONE, {"dice": thrown, "sleepers": sleepers}, quiet=quiet)
    return regained


@falls_due.listen(110)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """It waits for the end of a fight, in the middle of which nobody rests."""
    is_in_camp = moment.book.options.night and Camp.current().pitched
    if is_in_camp and not moment.fighters:
        yield Due(until_daybreak(moment.now), gettext("Dawn"), _daybreak, last=True)


def _daybreak(passage: Passage) -> None:
    """However the night is left, its event is closed and its rest is rolled."""
    play, camp = passage.play, Camp.current()
    close(play, camp)
    _rest_if_due(play, camp)
    moment = passage.moment
    summaries = {str(each.pk): summary_of(moment, camp, each) for each in moment.party}
    missed = event_of(moment.book, camp).name if camp.event and not camp.revealed else None
    by_day = {"pitched": False, "is_night": False, "rested": False, "proper": True, "place": ""}
    play.change(camp, **NO_EVENT, **by_day, summaries=summaries)
    play.tell("dawn", EVERYONE, {}, gm_facts={"missed": missed})
    for each in moment.party:
        play.tell("morning", gm_and(each.holder), summaries[str(each.pk)], quiet=True)
    if passage.left and passage.seconds:
        passage.stop()


@presents("rest")
def rest_card(facts: Facts) -> Card:
    sentence = gettext("%(change)s (die %(face)s: +%(healed)s)")
    working = [
        phrase(sentence, change=hp_line(sleeper["hp"]), face=die["face"], healed=sleeper["healed"])
        for die, sleeper in zip(facts["dice"], facts["sleepers"], strict=True)
    ]
    return Card(gettext("The party rests"), dice=facts["dice"], working=working, topics=["night"])


@presents("dawn")
def dawn_card(facts: Facts) -> Card:
    sentence = gettext("For you alone: this event was never revealed, and is dropped: %s.")
    missed = [sentence % in_language(facts["missed"])] if facts.get("missed") else []
    return Card(gettext("Day breaks"), working=missed)
