"""Someone brings a hero's file, and the GM accepts or declines it."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.files.errors import UnreadableError
from campaign.creatures.sheets.creation import ARRIVED
from campaign.creatures.sheets.portraits import store_portrait
from campaign.people.heroes.files import MAX_BYTES, HeroFile, read_hero
from campaign.people.heroes.fitting import fitted
from campaign.people.heroes.making import hero_from
from campaign.people.heroes.models import HeroOffer
from campaign.people.seats.holding import hand_over
from campaign.people.seats.managing import PLAYERS_AND_GUESTS
from campaign.people.seats.models import Claim
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Role, Seat
from campaign.table.play import EVERYONE, Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.state import writing
from campaign.table.state.rows import Rows
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Text

MOST_WAITING = 12
UNKNOWN_WORDS = {
    "statuses": _("Statuses that this table lacks, and that no longer apply: %s."),
    "damage_types": _("Damage types that this table lacks, and that no longer apply: %s."),
    "items": _("Items that this table lacks, and that are left out: %s."),
    "coins": _("Coins that have no value here, and that become items: %s."),
}


def open_offers(seat: Seat) -> Rows[HeroOffer]:
    return HeroOffer.where(declined=False)


def waiting_offers(seat: Seat) -> Rows[HeroOffer]:
    """Not those of someone who has left the table."""
    return Rows(each for each in open_offers(seat) if each.seat.role != Role.GONE)


class OfferForm(ActionForm):
    """Its `file` is an uploaded one, or else its text."""

    file = forms.Field(label=_("Hero’s file"), required=False)
    read: HeroFile | UnreadableError

    def prepare(self) -> None:
        upload: Any = self.files.get("file")
        data = upload.read(MAX_BYTES + 1) if upload else self.data.get("file", "").encode()
        try:
            self.read = read_hero(data)
        except UnreadableError as error:
            self.read = error

    def clean_file(self) -> HeroFile:
        if isinstance(self.read, UnreadableError):
            raise ValidationError(str(self.read))
        return self.read


class DecidedOfferForm(ActionForm):
    fixed = ("request",)

    request = RowField(open_offers, label=_("Request"), gone=_("This was already answered."))


@action(OfferForm, by=GM | PLAYERS_AND_GUESTS)
def offer_hero(play: Play, *, file: HeroFile) -> None:
    """A player's new file replaces their last one."""
    for former in () if play.seat.is_gm else HeroOffer.where(seat=play.seat):
        play.change(former, archived=True)
    if len(waiting_offers(play.seat)) >= MOST_WAITING:
        raise RefusalError(gettext("%d heroes are already waiting for the GM.") % MOST_WAITING)
    portrait = store_portrait(play, file.portrait) if file.portrait else ""
    brought = {"hero": file.hero, "coins": file.coins, "names": file.names}
    play.create(HeroOffer, seat=play.seat, portrait=portrait, **brought)
    play.tell(OFFERED(who=file.hero["name"]), gm_and(play.seat))


@action(DecidedOfferForm, by=GM)
def accept_hero(play: Play, *, request: HeroOffer) -> None:
    hero, seat = fitted(request).hero, request.seat
    own = {"portrait": request.portrait, "notes": in_language(hero.notes)}
    creature = hero_from(play, hero, in_language(hero.name), **own)
    play.tell(ARRIVED(who=creature.name), EVERYONE)
    if unknown := fitted(request).unknown:
        play.tell(left_behind(who=creature.name, unknown=unknown), gm_and(seat))
    play.change(request, archived=True)
    if seat.role in PLAYERS_AND_GUESTS:
        writing.remove(*Claim.where(seat=seat))
        hand_over(play, creature, seat)


@action(DecidedOfferForm, by=GM)
def decline_hero(play: Play, *, request: HeroOffer) -> None:
    """Someone who has no seat yet has no journal, and learns of it from the row."""
    play.change(request, declined=True, archived=request.seat.role != Role.GUEST)
    play.tell(DECLINED(who=request.hero["name"]), gm_and(request.seat))


def unknown_lines(unknown: dict[str, list[Text]]) -> list[str]:
    return [
        str(UNKNOWN_WORDS[kind]) % ", ".join(map(in_language, names))
        for kind, names in unknown.items()
    ]


@entry_kind("hero_fitted")
def left_behind(*, who: str, unknown: dict[str, list[Text]]) -> Card:
    title = phrase(gettext("What changes at this table for %(who)s"), who=bold(who))
    return Card(title, working=unknown_lines(unknown))


OFFERED = presents_sentence("hero_offered", _("%(who)s waits for the GM to agree"))
DECLINED = presents_sentence("hero_declined", _("The GM declined this hero: %(who)s"))
