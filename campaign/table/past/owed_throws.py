"""A rewrite may call for a real die that a player never threw. It waits while they throw it."""

from typing import Any, TypedDict
from urllib.parse import parse_qsl

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from campaign.table import journal
from campaign.table.actions import GM, PLAYERS, action
from campaign.table.cards import card_of, presents_sentence
from campaign.table.forms import ANSWERED, MAX_FACES, ActionForm, DiceForm, RowField
from campaign.table.models import Role, Seat
from campaign.table.panels import panel
from campaign.table.past.models import OwedThrow
from campaign.table.past.replaying import FacesError, thrower
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import history, writing
from campaign.table.view import View, section
from campaign.table.wording import plain
from rules.dice import EnteredDice, Sides


def players(_seat: Seat | None = None) -> list[Seat]:
    return Seat.where(role=Role.PLAYER)


def throws_of(seat: Seat) -> list[OwedThrow]:
    throws = OwedThrow.where()
    return throws if seat.is_gm else [it for it in throws if it.seat == seat and not it.faces]


def offer_to_ask(error: FacesError, action: str, sent: QueryDict) -> RefusalError:
    """The GM chooses, since being asked would tell the player of a correction that is secret."""
    answer, entry = error.refusal.answer, history.entry(error.place)
    if "needs" not in answer or entry is None or error.seat not in players():
        return error.refusal
    context = {
        "action": action,
        "title": journal.title_for_gm(entry),
        "who": thrower.ask(error.seat) or answer["asking"],
        "dice": "{count}d{sides}".format(**answer["needs"]),
        "asking": {
            **answer["needs"],
            "player": error.seat.pk,
            "place": error.place,
            "entry": sent["entry"],
            "rewrite": action,
            "sent": sent.urlencode(),
        },
        "fields": _pairs(sent.urlencode()),
    }
    page = render_to_string("table/owed_throw.html", context)
    return stale(answer["error"], preview=str(page))


def settle_throws(entry: int) -> None:
    writing.remove(*OwedThrow.where(entry=entry))


class AskForm(ActionForm):
    player = RowField(players, label=_("Player"))
    place = forms.IntegerField(label=_("Entry"), min_value=1, max_value=2**53)
    entry = forms.IntegerField(label=_("Entry"), min_value=1, max_value=2**53)
    rewrite = forms.ChoiceField(
        label=_("Action"), choices={"undo": _("Undo"), "correct": _("Correct")}
    )
    sent = forms.CharField(label=_("Action"), max_length=20_000)
    count = forms.IntegerField(label=_("Dice"), min_value=1, max_value=MAX_FACES)
    sides = forms.RegexField(r"^(F|[1-9][0-9]{0,6})\Z", label=_("Dice"))


class ThrowForm(DiceForm):
    throw = RowField(throws_of, label=_("Request"), gone=ANSWERED)


@action(AskForm, by=GM, undoable=False)
def ask_for_owed_dice(play: Play, *, player: Seat, place: int, rewrite: str, **values: Any) -> None:
    played = history.entry(place)
    about = {}
    if played and journal.may_read(player, played):
        about = {"kind": played.kind, "facts": journal.facts_shown(played, player)}
    settle_throws(values["entry"])
    throw = writing.add(OwedThrow, seat_id=player.pk, action=rewrite, about=about, **values)
    play.tell(ASKED(who=thrower.ask(player), wanted=str(throw)), gm_and(player), quiet=True)


@action(ThrowForm, by=PLAYERS, undoable=False)
def throw_owed_dice(play: Play, *, throw: OwedThrow) -> None:
    play.dice.entered = play.dice.entered or EnteredDice([])
    sides: Sides = int(throw.sides) if throw.sides.isdigit() else "F"
    writing.assign(throw, faces=play.dice.roll(throw.count, sides, "owed"))
    told = THROWN(who=thrower.ask(play.seat), wanted=str(throw), faces=_listed(throw))
    play.tell(told, gm_and(play.seat))


@action(ThrowForm, by=GM, undoable=False)
def cancel_owed_dice(play: Play, *, throw: OwedThrow) -> None:
    play.tell(CANCELLED(who=thrower.ask(throw.seat)), gm_and(throw.seat), quiet=True)
    writing.remove(throw)


ASKED = presents_sentence("owed_dice_asked", _("%(who)s is asked to roll %(wanted)s"))
THROWN = presents_sentence("owed_dice_thrown", _("%(who)s rolls %(wanted)s: %(faces)s"))
CANCELLED = presents_sentence("owed_dice_cancelled", _("%(who)s no longer has to roll"))


class ThrowSummary(TypedDict, total=False):
    id: str
    dice: str
    title: str
    # For the GM.
    who: str
    faces: str
    action: str
    fields: list[tuple[str, str]]


@section("owed_throws")
def owed_throws_section(view: View) -> list[ThrowSummary]:
    return [_summary(each, gm=view.seat.is_gm) for each in throws_of(view.seat)]


def _summary(throw: OwedThrow, *, gm: bool) -> ThrowSummary:
    about = throw.about
    title = plain(card_of(about["kind"], about["facts"]).title) if about else ""
    shown = ThrowSummary(id=str(throw.pk), dice=str(throw), title=title)
    if gm:
        fields = [*_pairs(throw.sent), *(("faces", str(it)) for it in throw.faces)]
        shown |= {"who": thrower.ask(throw.seat), "faces": _listed(throw)}
        shown |= {"action": throw.action, "fields": fields}
    return shown


def _listed(throw: OwedThrow) -> str:
    return ", ".join(map(str, throw.faces))


def _pairs(query: str) -> list[tuple[str, str]]:
    return parse_qsl(query, keep_blank_values=True)


panel("owed-throws", "table/owed_throws_gm.html", slot="alerts", order=4, by=GM)
panel("my-owed-throws", "table/owed_throws_player.html", slot="dock", order=9, by=PLAYERS)
