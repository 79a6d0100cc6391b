"""Chat, and private messages both ways."""

import re
from collections import defaultdict
from typing import ClassVar, NotRequired, TypedDict, Unpack

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.people.seats.managing import players
from campaign.people.talk.commands import GM_NAMES
from campaign.story.cast.speaking import speak_as
from campaign.table.actions import SEATED, action
from campaign.table.cards import AS_TYPED, Card, entry_kind
from campaign.table.forms import ActionForm, AudienceField, RowField, audience_of
from campaign.table.models import Seat
from campaign.table.play import Audience, Play, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from campaign.table.wording import bold, person, phrase

MAX_MESSAGE_LENGTH = 4000
LONGEST_NAME = 100
QUOTES = '"“”«»[]@'


class AddressedForm(ActionForm):
    gm_fields: ClassVar[tuple[str, ...]] = ("to",)

    audience = AudienceField()
    to = RowField(players, label=_("Player"), required=False)


class Address(TypedDict):
    who: str | None  # None is the GM, here and in `to`.
    to: NotRequired[str | None]


def addressed(sender: Seat, audience: str, to: Seat | None) -> tuple[Address, Audience]:
    address: Address = {"who": access.speaker(sender)}
    if to or (audience != "all" and not sender.is_gm):
        address["to"] = access.speaker(to) if to else None
    return address, gm_and(to) if to else audience_of(audience, sender)


def heading(facts: Address, *, to_all: str, to_gm: str, to_player: str) -> SafeString:
    who = person(facts["who"])
    if "to" not in facts:
        return phrase(to_all, who=who)
    if facts["to"] is None:
        return phrase(to_gm, who=who)
    return phrase(to_player, who=who, to=bold(facts["to"]))


class SayForm(AddressedForm):
    field_order = ["text"]

    text = forms.CharField(label=_("Message"), max_length=MAX_MESSAGE_LENGTH)


@action(SayForm, by=SEATED)
def say(play: Play, *, text: str, audience: str, to: Seat | None = None) -> None:
    address, readers = addressed(play.seat, audience, to)
    play.tell(message(text=text, **address), readers)


@entry_kind("say")
def message(*, text: str, **facts: Unpack[Address]) -> Card:
    title = heading(
        facts,
        to_all=gettext("%(who)s writes"),
        to_gm=gettext("%(who)s writes to the GM"),
        to_player=gettext("%(who)s writes to %(to)s"),
    )
    return Card(title, body=text)


def say_as(play: Play, speaker: Creature | None, text: str, audience: str, to: Seat | None) -> None:
    """The GM may speak as someone in the cast."""
    if speaker is None:
        say(play, text=text, audience=audience, to=to)
        return
    speak_as(play, creature=speaker, text=text, to=listeners_of(audience, to))


def listeners_of(audience: str, to: Seat | None) -> list[Creature]:
    """The characters to whom someone in the cast speaks. With none, everyone hears."""
    listeners = access.own_characters(to) if to else []
    if not listeners and (to or audience != "all"):
        raise RefusalError(gettext("Speak to everyone, or to a player who has a character."))
    return listeners


def whispered(line: str, seat: Seat) -> tuple[Seat | None, str]:
    """The recipient and the words of `/w gm …`, or of the GM's `/w Ilan …`."""
    to, text = _recipient(_address_book(seat), line, seat)
    if not text:
        raise RefusalError(gettext("Write your message after the name."))
    return to, text


def _address_book(seat: Seat) -> dict[str, set[Seat | None]]:
    """Who answers to each name. None is the GM, the only one to whom a player may write."""
    named: list[tuple[str, Seat | None]] = []
    if seat.is_gm:
        held = [each for each in access.party(seat) if each.holder]
        named = [(each.name, each) for each in players(seat) if each.name]
        named += [(each.name, each.holder) for each in held]
    book: dict[str, set[Seat | None]] = defaultdict(set)
    for name, holder in named:
        if words := _plain(name).split():
            book[" ".join(words)].add(holder)
            book[words[0]].add(holder)
    return {**book, **{name: {None} for name in GM_NAMES}}


def _recipient(book: dict[str, set[Seat | None]], line: str, seat: Seat) -> tuple[Seat | None, str]:
    """The longest name that opens the line, and what follows it."""
    ends = [word.end() for word in re.finditer(r"[^\s,:]+", line[:LONGEST_NAME])]
    for end in reversed(ends):
        if found := book.get(_plain(line[:end])):
            if len(found) > 1:
                cause = gettext("Several players answer to “%s”. Choose one beside the message.")
                raise RefusalError(cause % line[:end])
            return next(iter(found)), re.sub(r"\A\s*[»,:]*\s*", "", line[end:])
    if not seat.is_gm:
        raise RefusalError(gettext("A private message goes to the GM: start it with /w gm."))
    raise RefusalError(gettext("After /w, name a player at this table, or their character."))


def _plain(name: str) -> str:
    return " ".join(folded(name).strip(f"{QUOTES} ").split())


# The GM may paste from their notes, hidden parts and all. A player hides nothing that way.
AS_TYPED["say"] = lambda facts: facts["who"] is not None
