"""The GM gives, changes and lifts statuses, a creature ends its own, or commands a thrall."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses import lifetime
from campaign.creatures.statuses.cards import status_changed, status_given, tell_status
from campaign.creatures.statuses.conditions import breath_rounds, condition_of, obstacle
from campaign.creatures.statuses.models import Affliction
from campaign.creatures.statuses.source_turns import source_terms
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import (
    ActionForm,
    DiceForm,
    EditForm,
    RowField,
    field_of,
    whole_number_field,
)
from campaign.table.journal import TALK
from campaign.table.models import Facts, Seat
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, in_language, phrase
from rules.durations import MINUTE
from rules.packs import Crawl, Status
from rules.packs.base import MAX_TURNS
from rules.statuses import Condition

MAX_MINUTES = 999_999
MAX_AFFLICTIONS = 50


def afflictions(seat: Seat) -> list[Affliction]:
    known, creatures = rulebook().statuses, set(access.commanded(seat))
    shown = Affliction.where() if seat.is_gm else Affliction.where(secret=False)
    return [each for each in shown if each.creature in creatures and each.status in known]


def check_statuses_are_on() -> None:
    if not rulebook().options.statuses:
        raise stale(gettext("Statuses are switched off at this table."))


def status_named(key: str) -> Status:
    check_statuses_are_on()
    if status := rulebook().statuses.get(key):
        return status
    raise RefusalError(gettext("There is no status named “%s”.") % key, field="status")


class TermsForm(ActionForm):
    """How long a status lasts, and what its cause adds to it."""

    turns = whole_number_field(_("Turns"), 0, MAX_TURNS)
    minutes = whole_number_field(_("Minutes"), 0, MAX_MINUTES)
    until = field_of(Affliction, "until")
    saving = field_of(Affliction, "saving")
    source = RowField(access.visible, label=_("Source"), required=False)
    amount = whole_number_field(_("HP lost a turn"), 0, 999)
    degree = forms.CharField(label=_("Degree"), max_length=60, required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("source", [("", "—"), *access.creature_choices(shown)])
        self.offer("saving", [("", "—"), *shown["rules"]["abilities"].items()])
        self.offer("until", [("", "—"), *Affliction.Until.choices])
        if degrees := self.initial.get("degrees"):
            self.offer("degree", [("", "—"), *degrees])
        else:
            del self.fields["degree"]
        if not self.initial.get("ticks", True):
            del self.fields["amount"]


class GiveStatusForm(TermsForm, DiceForm):
    creature = RowField(access.visible, label=_("Character"))
    status = forms.CharField(label=_("Status"), max_length=60, widget=forms.HiddenInput)
    cause = forms.CharField(label=_("Cause"), max_length=80, required=False)
    secret = field_of(Affliction, "secret")

    def dress_for_correction(self, replay: Facts) -> None:
        self.offer("status", rulebook().status_choices)


class AfflictionForm(ActionForm):
    affliction = RowField(afflictions, label=_("Status"))


class EditStatusForm(EditForm, AfflictionForm, TermsForm):
    breath = whole_number_field(_("Rounds before 0 HP"), 1, MAX_TURNS, required=True)

    def dress(self, shown: Mapping[str, Any]) -> None:
        super().dress(shown)
        if not self.initial.get("breath"):
            del self.fields["breath"]


class CasterForm(ActionForm):
    creature = RowField(access.commanded, label=_("Character"))


@action(GiveStatusForm, by=GM)
def give_status(
    play: Play, *, creature: Creature, status: str, source: Creature | None, **terms: Any
) -> None:
    given = status_named(status)
    _check_degree(given, terms["degree"])
    terms["seconds"] = (terms.pop("minutes") or 0) * MINUTE
    if terms["turns"] is None:
        has_an_end = terms["until"] or terms["saving"] or terms["seconds"]
        terms |= {"turns": 0} | ({} if has_an_end else lifetime.end_after(given.lasts))
    terms["source_id"] = source and source.pk
    current = creature.current_afflictions
    for each in current:
        if each.status == status and all(getattr(each, k) == v for k, v in terms.items()):
            raise stale(gettext("%s already has this status, from the same cause.") % creature)
    if len(current) >= MAX_AFFLICTIONS:
        raise RefusalError(gettext("A sheet holds at most %d of these.") % MAX_AFFLICTIONS)
    if lifetime.is_immune(creature, status):
        words = {"who": creature, "status": in_language(given.name)}
        play.refuse_or_warn(gettext("%(who)s is immune to the status %(status)s") % words)
    if source is None and Condition(given, terms["degree"]).reads_its_source:
        warning = gettext("%s works against its source, and has none. Name one on the sheet.")
        play.refuse_or_warn(warning % in_language(given.name))
    if source is None and terms["until"] in Affliction.BY_SOURCE:
        raise RefusalError(gettext("Choose the source whose turn ends it."), field="source")
    terms |= source_terms(source, terms["until"])
    lifetime.afflict(play, creature, status, **terms)


@action(EditStatusForm, by=GM)
def edit_status(play: Play, *, affliction: Affliction, **terms: Any) -> None:
    _check_degree(rulebook().statuses[affliction.status], terms.get("degree", ""))
    source = affliction.source
    if "source" in terms:
        source = terms.pop("source")
        terms["source_id"] = source and source.pk
    if (terms.get("until", affliction.until), source) != (affliction.until, affliction.source):
        terms |= source_terms(source, terms.get("until", affliction.until))
    if "minutes" in terms:
        terms["seconds"] = (terms.pop("minutes") or 0) * MINUTE
    if "turns" in terms:
        terms["turns"] = terms["turns"] or 0
    if terms.get("degree", affliction.degree) != affliction.degree:
        terms["elapsed"] = min(1, affliction.elapsed)  # Breath is counted from the new degree.
    if "breath" in terms:
        _gives_out, drops = breath_rounds(affliction.creature)
        if (breath := terms.pop("breath")) > drops:
            play.warnings.append(gettext("Its breath lasts %d rounds at most.") % drops)
        terms["elapsed"] = max(0, drops - breath)
    if play.change(affliction, **terms):
        tell_status(play, status_changed, affliction, quiet=True)


@action(AfflictionForm, by=GM)
def reveal_status(play: Play, *, affliction: Affliction) -> None:
    if not play.change(affliction, secret=False):
        raise stale(gettext("This is already revealed."))
    tell_status(play, status_given, affliction)
    lifetime.take_effect(play, affliction)


@action(AfflictionForm, by=GM)
def lift_status(play: Play, *, affliction: Affliction) -> None:
    lifetime.lift(play, [affliction])


@action(AfflictionForm, by=SEATED)
def remedy_status(play: Play, *, affliction: Affliction) -> None:
    """Put the fire out, or stand up: every cause of that status ends."""
    book, creature = rulebook(), affliction.creature
    if not book.statuses[affliction.status].remedy:
        raise RefusalError(gettext("No action ends this status."))
    gets_up = condition_of(affliction).has(Crawl)
    play.refuse_or_warn(obstacle(play.seat, creature, "movement" if gets_up else "action"))
    same = (each for each in creature.current_afflictions if each.status == affliction.status)
    lifetime.lift(play, [each for each in same if each.secret == affliction.secret])


@action(CasterForm, by=SEATED)
def release_spell(play: Play, *, creature: Creature) -> None:
    if creature.concentrating_id is None:
        raise stale(gettext("%s is not holding a spell.") % creature)
    lifetime.stop_concentrating(play, creature)


class OrderForm(ActionForm):
    creature = RowField(access.thralls, label=_("Character"))
    text = forms.CharField(label=_("Secret order"), max_length=1000)


@action(OrderForm, by=SEATED)
def give_order(play: Play, *, creature: Creature, text: str) -> None:
    """To a creature under one's control. Only its player and the GM read it."""
    play.tell(order(who=creature.name, text=text), gm_and(play.seat, creature.holder))


TALK.add("order")


@entry_kind("order")
def order(*, who: str, text: str) -> Card:
    return Card(phrase(gettext("A voice commands %(who)s"), who=bold(who)), body=text)


def _check_degree(status: Status, degree: str) -> None:
    if degree and degree not in (each.key for each in status.degrees):
        raise RefusalError(gettext("This status has no such degree."), field="degree")
