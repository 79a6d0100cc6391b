"""The GM gives and lifts statuses."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.models import Affliction, Creature
from campaign.library import content
from campaign.table.actions import GM, action
from campaign.table.cards import Card, bold, folded, in_language, phrase, presents
from campaign.table.forms import ActionForm, RowField, field_of
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from rules.packs import Status


def in_force(creature: Creature) -> list[Status]:
    """A secret status changes no roll until revealed: the working would give it away."""
    known = content.statuses()
    return [known[each.status] for each in creature.current_afflictions if not each.secret]


def status_choices() -> list[tuple[str, str]]:
    choices = [(key, in_language(status.name)) for key, status in content.statuses().items()]
    return sorted(choices, key=lambda choice: folded(choice[1]))


class GiveStatusForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))
    status = forms.ChoiceField(label=_("Status"), choices=status_choices, widget=forms.HiddenInput)
    cause = field_of(Affliction, "cause")
    secret = field_of(Affliction, "secret")


class AfflictionForm(ActionForm):
    affliction = RowField(access.owned(Affliction), label=_("Status"))


@action(GiveStatusForm, by=GM)
def give_status(play: Play, *, creature: Creature, status: str, cause: str, secret: bool) -> None:
    for each in creature.current_afflictions:
        if (each.status, each.cause, each.secret) == (status, cause, secret):
            raise stale(gettext("%s already has this status, from the same cause.") % creature)
    affliction = play.create(
        Affliction, creature=creature, status=status, cause=cause, secret=secret
    )
    _tell(play, "status_given", affliction)


@action(AfflictionForm, by=GM)
def reveal_status(play: Play, *, affliction: Affliction) -> None:
    if not play.change(affliction, secret=False):
        raise stale(gettext("This is already revealed."))
    _tell(play, "status_given", affliction)


@action(AfflictionForm, by=GM)
def lift_status(play: Play, *, affliction: Affliction) -> None:
    play.change(affliction, archived=True)
    _tell(play, "status_lifted", affliction)


def _tell(play: Play, kind: str, affliction: Affliction) -> None:
    status, creature = content.statuses()[affliction.status], affliction.creature
    facts = {
        "who": creature.name,
        "name": status.name,
        "text": status.text,
        "cause": affliction.cause,
        "remains": affliction.archived and status in in_force(creature),
    }
    play.tell(kind, GM_ALONE if affliction.secret else access.onlookers(creature), facts)


@presents("status_given")
def status_given_card(facts: Facts) -> Card:
    sentence = gettext("%(who)s gains the status %(status)s")
    return _card(sentence, facts, in_language(facts["text"]))


@presents("status_lifted")
def status_lifted_card(facts: Facts) -> Card:
    if facts["remains"]:
        return _card(gettext("%(who)s is still %(status)s, with one cause fewer"), facts)
    return _card(gettext("%(who)s loses the status %(status)s"), facts)


def _card(sentence: str, facts: Facts, *working: str) -> Card:
    title = phrase(sentence, who=bold(facts["who"]), status=bold(in_language(facts["name"])))
    cause = [gettext("Cause: %s") % facts["cause"]] if facts["cause"] else []
    return Card(title, working=[*cause, *working])
