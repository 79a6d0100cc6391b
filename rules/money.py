"""Money is one whole number, a count of the smallest coin. Here it is read, written and split."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from rules.folding import folded
from rules.messages import RuleError
from rules.messages import gettext_noop as _
from rules.packs.base import Text
from rules.packs.coins import MOST_MONEY, Coin

# The coins that adventures are written in, and what each is usually worth.
USUAL_VALUES = {"gp": 100, "sp": 10, "cp": 1, "ep": 50, "pp": 1000}
USUAL_NAMES = {
    "gp": "gp, po, gold, or",
    "sp": "sp, pa, silver, argent",
    "cp": "cp, pc, copper, cuivre",
    "ep": "ep, pe, electrum",
    "pp": "pp, platinum, platine",
}
USUAL_COIN_NAMED = {name: key for key, names in USUAL_NAMES.items() for name in names.split(", ")}

THOUSANDS = r"[1-9][0-9]{0,2}(?:[, .][0-9]{3}){1,3}(?![0-9])"
NUMBER = rf"(?:{THOUSANDS}|[0-9]{{1,12}})(?:[.,][0-9]{{1,6}})?"
DICE = r"[0-9]{0,3}d[0-9]{1,4}(?: ?[-+] ?[0-9]{1,4})?"
# As in "3 gp", "4 × 5 sp", "2d6 × 10 gp" or "120 × Gold piece".
TERM = re.compile(
    rf"(?:\(?(?P<dice>{DICE})\)?|(?P<count>{NUMBER}))(?: ?[x*] ?(?P<times>{NUMBER}))?\)?"
    r"(?: ?[x*] )?(?P<coin>[^0-9,+&]*+)[,+& ]*+"
)
LINK = re.compile(r" (?:and|et|plus)$")
PIECES = re.compile(r"^piece (?:d'|de |of )| (?:piece|coin)$")
NO_BREAK = "\u00a0"


class Term(NamedTuple):
    value: Fraction  # In the smallest coin. With dice, that of each of their points.
    dice: str = ""


class Currency:
    """A table's coins. With none, it is false, and the table has no money."""

    def __init__(self, coins: Iterable[Coin]) -> None:
        self.coins = sorted(coins, key=lambda coin: -coin.value)
        self.shown = [coin for coin in self.coins if coin.shown] or self.coins
        self._values: dict[str, int | Fraction] = {
            _spelling(name): coin.value
            for coin in self.coins
            for text in (coin.key, coin.name, coin.short)
            for name in ([text] if isinstance(text, str) else text.values())
        }
        self._values = self._usual_values() | self._values

    def __bool__(self) -> bool:
        return bool(self.coins)

    def _usual_values(self) -> dict[str, int | Fraction]:
        """A table that has one of the usual coins takes the others too, at the usual rates."""
        own = {key: self._values[it] for it, key in USUAL_COIN_NAMED.items() if it in self._values}
        if not own:
            return {}
        known = next(iter(own))
        rate = Fraction(own[known], USUAL_VALUES[known])
        return {it: own.get(key, USUAL_VALUES[key] * rate) for it, key in USUAL_COIN_NAMED.items()}

    def value_of(self, name: str) -> int | Fraction | None:
        """Of a coin, by any of its names. None if this table does not know it."""
        return self._values.get(_spelling(name))

    def terms(self, text: str) -> list[Term]:
        """Of "3 gp 5 sp" or "1,5 po". There are none unless it is all counts of known coins."""
        text, terms, at = " ".join(folded(text).replace("×", "x").split()), [], 0
        while at < len(text):
            term = TERM.match(text, at)
            value = term and self.value_of(LINK.sub("", term["coin"].strip()))
            if not (term and value):
                return []
            count = _number(term["count"] or "1") * _number(term["times"] or "1")
            terms.append(Term(count * value, term["dice"] or ""))
            at = term.end()
        return terms

    def can_make(self, text: str) -> bool:
        """Whether it is an amount that a purse can hold, however its dice fall."""
        terms = self.terms(text)
        return bool(terms) and all(term.value.denominator == 1 for term in terms)

    def read(self, text: str, language: str, roll: Callable[[str], int] | None = None) -> int:
        """As someone types it. A bare number counts the largest coin that purses are shown in."""
        if not self:
            raise RuleError(_("This table has no coins. Add some in the library."))
        is_bare = not re.search(r"[^\W\d_dDxX]", text)  # Unless its coin is "$" or "d".
        terms = self.terms(text)
        if is_bare and not terms:
            terms = self.terms(f"{text} {_in(self.shown[0].short, language)}")
        if not terms or (roll is None and any(term.dice for term in terms)):
            cause = _("“%(text)s” is not an amount. Write it as in “%(example)s”.")
            raise RuleError(cause, text=text[:40], example=self.example(language))
        amount = sum(it.value * (max(0, roll(it.dice)) if roll and it.dice else 1) for it in terms)
        if amount.denominator != 1:
            raise RuleError(_("No coin is small enough to make “%(text)s”."), text=text[:40])
        if amount > MOST_MONEY:
            most = self.words(MOST_MONEY, language)
            raise RuleError(_("A purse holds at most %(most)s."), most=most)
        return int(amount)

    def example(self, language: str) -> str:
        counts = zip((3, 5), self.shown, strict=False)
        return " ".join(_counted(count, coin, language) for count, coin in counts)

    def words(self, amount: int, language: str) -> str:
        """As in "42 gp 5 sp". What the smallest coin cannot make is a decimal part of it."""
        if not self:
            return str(amount)
        *larger, smallest = self.shown
        parts = []
        for coin in larger:
            count, amount = divmod(amount, coin.value)
            parts += [_counted(count, coin, language)] if count else []
        if amount:
            parts.append(_counted(amount / smallest.value, smallest, language))
        return " ".join(parts) or _counted(0, self.shown[0], language)


def _spelling(name: str) -> str:
    """The same for "Pièces d’or", "pièce d'or" and "or"."""
    singular = re.sub(r"(?<=\w\w)[sx]\b", "", " ".join(folded(name).split()).replace(".", ""))
    return PIECES.sub("", singular)


def _number(text: str) -> Fraction:
    """Three digits after a mark are thousands, in any language. Any others are decimals."""
    grouped = re.match(THOUSANDS, text)
    whole, rest = (re.sub(r"\D", "", grouped[0]), text[grouped.end() :]) if grouped else ("", text)
    return Fraction(whole + rest.replace(",", "."))


def _counted(count: float, coin: Coin, language: str) -> str:
    figure = f"{count:,.6f}".rstrip("0").rstrip(".")
    figure += "0" * (figure[-4:-3] == ".")  # Or it would read back as thousands.
    if language == "fr":
        figure = figure.replace(",", NO_BREAK).replace(".", ",")
    return f"{figure}{NO_BREAK}{_in(coin.short, language)}"


def _in(text: Text, language: str) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()))


USUAL_CURRENCY = Currency([Coin(key="gp", name="Gold", short={"en": "gp", "fr": "po"}, value=100)])


def even_split(amount: int, heads: int) -> tuple[int, int]:
    """Each one's share, and the remainder, which is the party's."""
    return divmod(amount, heads) if heads else (0, amount)


def marked_up(price: int, percent: int) -> int:
    """To the nearest coin, and never free unless it was."""
    return price and max(1, (price * percent + 50) // 100)
