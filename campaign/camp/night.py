"""The GM calls the night, reveals its event, lets the party rest, and brings the dawn."""

from django import forms
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.camp.models import Camp
from campaign.characters import access
from campaign.characters.health import change_hp, hp_line, why_not_healed
from campaign.characters.models import Creature
from campaign.library import content
from campaign.statuses.lifetime import lift_all
from campaign.table.actions import GM, action
from campaign.table.cards import Card, bold, in_language, phrase, presents, presents_sentence
from campaign.table.forms import ActionForm, DiceForm, RowsField
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from rules import night as night_rules


def event_choices() -> list[tuple[str, str]]:
    return [(key, in_language(event.name)) for key, event in content.night_events().items()]


class NightForm(DiceForm):
    script = forms.ChoiceField(
        label=_("Tonight"),
        choices=lambda: [
            ("roll", _("Roll for it")),
            ("quiet", _("A quiet night")),
            *event_choices(),
        ],
        initial="roll",
        required=False,
    )


class RestForm(DiceForm):
    denied = RowsField(access.party, label=_("No rest for"), required=False)


class RetireForm(ActionForm):
    event = forms.ChoiceField(label=_("Event"), choices=event_choices)
    retired = forms.BooleanField(label=_("Retired"), required=False)


@action(NightForm, by=GM)
def call_night(play: Play, *, script: str) -> None:
    camp = _camp(play)
    if camp.is_night:
        raise stale(gettext("Night has already fallen."))
    events = content.night_events()
    event, thrown = events.get(script), []
    left = [each for key, each in events.items() if key not in camp.retired]
    if script == "roll":
        rolled = night_rules.roll_night(left, play.dice)
        thrown = [{"sides": 6, "face": rolled.face, "kept": True}]
        if draw := rolled.draw:
            event = draw.event
            thrown.append({"sides": draw.sides, "face": draw.face, "kept": True})
    play.change(
        camp,
        night=camp.night + 1,
        is_night=True,
        event=event.key if event else "",
        shown_event="",
        rested=False,
    )
    play.tell("nightfall", EVERYONE, {"night": str(camp.night)})
    facts = {"dice": thrown, "event": event.name if event else None, "left": len(left)}
    play.tell("night_roll", GM_ALONE, facts)


@action(ActionForm, by=GM)
def reveal_event(play: Play) -> None:
    camp = _tonight(play)
    if not camp.event or camp.revealed:
        raise stale(gettext("There is no event left to reveal tonight."))
    play.change(camp, shown_event=camp.event, met=sorted({*camp.met, camp.event}))
    event = content.night_events()[camp.event]
    play.tell("night_event", EVERYONE, {"key": event.key, "name": event.name, "aloud": event.aloud})


@action(RestForm, by=GM)
def rest(play: Play, *, denied: list[Creature]) -> None:
    camp = _tonight(play)
    if not play.change(camp, rested=True):
        raise stale(gettext("The party has already rested tonight."))
    thrown, sleepers = [], []
    for creature in access.party(play.seat):
        if creature not in denied and not why_not_healed(play.load(content.rulebook), creature):
            play.dice.asking = creature.name
            rolled = night_rules.rest(play.dice)
            change = change_hp(play, creature, rolled.healed)
            thrown.append({"sides": 6, "face": rolled.face, "kept": True})
            sleepers.append({"healed": rolled.healed, "hp": change.for_players})
    if not sleepers:
        raise RefusalError(gettext("Nobody is left to rest. Go straight to dawn."))
    play.tell("rest", EVERYONE, {"dice": thrown, "sleepers": sleepers})


@action(ActionForm, by=GM)
def dawn(play: Play) -> None:
    play.change(_tonight(play), is_night=False, event="")
    play.tell("dawn", EVERYONE, {})
    lift_all(play, Q(until="day"))


@action(RetireForm, by=GM)
def retire_event(play: Play, *, event: str, retired: bool) -> None:
    camp = Camp.of(play.campaign)
    others = [key for key in camp.retired if key != event]
    if play.change(camp, retired=sorted([*others, event]) if retired else others):
        facts = {"event": content.night_events()[event].name}
        play.tell("event_retired" if retired else "event_restored", GM_ALONE, facts, quiet=True)


def _camp(play: Play) -> Camp:
    if not play.load(content.rulebook).options.night:
        raise stale(gettext("Camp and night are switched off at this table."))
    return Camp.of(play.campaign)


def _tonight(play: Play) -> Camp:
    camp = _camp(play)
    if not camp.is_night:
        raise stale(gettext("It is not night."))
    return camp


@presents("night_roll")
def night_roll_card(facts: Facts) -> Card:
    if not facts["dice"]:
        working = [gettext("Chosen by the GM, with no roll.")]
    else:
        working = [gettext("1 to 4: a quiet night. 5 or 6: an event.")]
        if facts["dice"][0]["face"] >= night_rules.EVENT_FROM:
            working.append(gettext("Events left in the table: %d.") % facts["left"])
    if facts["event"]:
        working.insert(0, bold(in_language(facts["event"])))
    result = gettext("An event") if facts["event"] else gettext("A quiet night")
    return Card(gettext("The night roll"), facts["dice"], result, working=working, topics=["night"])


@presents("night_event")
def night_event_card(facts: Facts) -> Card:
    name, aloud = in_language(facts["name"]), in_language(facts["aloud"])
    return Card(bold(name), body=aloud, aloud=True, topics=[f"event-{facts['key']}"])


@presents("rest")
def rest_card(facts: Facts) -> Card:
    sentence = gettext("%(change)s (die %(face)s: +%(healed)s)")
    working = [
        phrase(sentence, change=hp_line(sleeper["hp"]), face=die["face"], healed=sleeper["healed"])
        for die, sleeper in zip(facts["dice"], facts["sleepers"], strict=True)
    ]
    return Card(gettext("The party rests"), dice=facts["dice"], working=working, topics=["night"])


presents_sentence("nightfall", _("Night %(night)s falls on the camp"))
presents_sentence("dawn", _("Day breaks"))
presents_sentence("event_retired", _("Retired from the night table: %(event)s"))
presents_sentence("event_restored", _("Back in the night table: %(event)s"))
