"""A private message typed as a command: `/w gm …`, or the GM's `/w Ilan …`."""

import re
from collections import defaultdict

from django.utils.translation import gettext

from campaign.creatures.sheets import access
from campaign.people.seats.managing import players
from campaign.people.talk.commands import GM_NAMES
from campaign.people.talk.messages import say
from campaign.table.models import Seat
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded

LONGEST_NAME = 100
QUOTES = '"“”«»[]@'


def whisper(play: Play, line: str) -> None:
    to, text = _recipient(_address_book(play.seat), line, play.seat)
    if not text:
        raise RefusalError(gettext("Write your message after the name."))
    say(play, text=text, audience="gm", to=to)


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
