"""Money in the journal, a line each time. Amounts are stored as they were worded."""

from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.table.cards import Card, entry_kind
from campaign.table.wording import bold, in_language, name_list, phrase
from rules.packs import Text

Way = Literal["gain", "pay", "set"]


def line(sentence: str, *asides: str, **values: Text | None) -> Card:
    """Its values are in bold, and its asides follow between brackets."""
    shown = {name: bold(in_language(value or "")) for name, value in values.items()}
    title = phrase(sentence, **shown)
    if aside := " · ".join(filter(None, asides)):
        title = phrase("%(title)s (%(aside)s)", title=title, aside=aside)
    return Card(title, topics=["money"])


def party_aside(is_the_partys: bool) -> str:
    return _("from the party’s purse") if is_the_partys else ""


@entry_kind("money_paid")
def money_paid(*, by: str | None, amount: Text, what: str, from_party: bool = False) -> Card:
    """To nobody at the table. With no `by`, the party pays."""
    sentence = _("%(by)s pays for %(what)s: %(amount)s") if what else _("%(by)s pays %(amount)s")
    aside = party_aside(from_party and bool(by))
    return line(sentence, aside, by=by or _("The party"), what=what, amount=amount)


@entry_kind("money_moved")
def money_moved(*, by: str | None, to: str | None, amount: Text, what: str) -> Card:
    """None stands for the party's purse."""
    if by and to:
        sentence = _("%(by)s gives %(what)s to %(to)s")
    elif by:
        sentence = _("%(by)s puts %(what)s in the party’s purse")
    else:
        sentence = _("%(to)s gets %(what)s from the party’s purse")
    return line(sentence, what, by=by, to=to, what=amount)


@entry_kind("money_split")
def money_split(
    *, by: str | None, amount: Text, names: list[str], share: Text, rest: Text | None
) -> Card:
    sentence = _("%(by)s shares %(amount)s") if by else _("The party shares %(amount)s")
    figures = {"share": in_language(share), "names": name_list(names)}
    each = ngettext("%(share)s for %(names)s", "%(share)s each for %(names)s", len(names))
    left = _("%s for the party’s purse") % in_language(rest) if rest else ""
    return line(sentence, each % figures if names else "", left, by=by, amount=amount)


@entry_kind("money_adjusted")
def money_adjusted(*, names: list[str], way: Way, amount: Text, what: str = "") -> Card:
    """With no names, it is the party's purse."""
    count = len(names) or 1
    if way == "gain":
        sentence = ngettext("%(who)s gets %(amount)s", "%(who)s each get %(amount)s", count)
    elif way == "pay":
        sentence = ngettext("%(who)s pays %(amount)s", "%(who)s each pay %(amount)s", count)
    else:
        sentence = ngettext("%(who)s now has %(amount)s", "%(who)s now each have %(amount)s", count)
    return line(sentence, what, who=name_list(names) or _("The party"), amount=amount)
