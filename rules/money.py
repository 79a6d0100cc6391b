"""Money is one whole number, a count of the smallest coin. Here it is read, written and split."""

import re
from collections.abc import Iterable
from fractions import Fraction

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
NUMBER = rf"(?:{THOUSANDS}|[0-9]{{1,12}}(?:[.,][0-9]{{1,6}})?)"
TERM = re.compile(rf"(?P<number>{NUMBER}) ?(?P<coin>[^0-9,+&]*+)[,+& ]*+")
LINK = re.compile(r" (?:and|et|plus)$")
PIECES = re.compile(r"^piece (?:d'|de |of )| (?:piece|coin)$")
NO_BREAK = "\u00a0"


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

    def amount_in(self, text: str) -> Fraction | None:
        """Of "3 gp 5 sp" or "1,5 po". None unless it is all counts of known coins."""
        text, total, at = " ".join(folded(text).split()), Fraction(0), 0
        while at < len(text):
            term = TERM.match(text, at)
            value = term and self.value_of(LINK.sub("", term["coin"].strip()))
            if not (term and value):
                return None
            total, at = total + _number(term["number"]) * value, term.end()
        return total if text else None

    def read(self, text: str, language: str = "en") -> int:
        """As someone types it. A bare number counts the largest coin that purses are shown in."""
        if not self:
            raise RuleError(_("This table has no coins. Add some in the library."))
        bare = " ".join(folded(text).split())
        is_bare = re.fullmatch(NUMBER, bare)
        amount = _number(bare) * self.shown[0].value if is_bare else self.amount_in(text)
        if amount is None:
            example = self.words(sum(3 * coin.value for coin in self.shown[:2]), language)
            cause = _("“%(text)s” is not an amount. Write it as in “%(example)s”.")
            raise RuleError(cause, text=text[:40], example=example)
        if amount.denominator != 1:
            raise RuleError(_("No coin is small enough to make “%(text)s”."), text=text[:40])
        if amount > MOST_MONEY:
            raise RuleError(
                _("A purse holds at most %(most)s."), most=self.words(MOST_MONEY, language)
            )
        return int(amount)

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
    singular = re.sub(r"(?<=\w\w)[sx]\b", "", " ".join(folded(name).split()).rstrip("."))
    return PIECES.sub("", singular)


def _number(text: str) -> Fraction:
    is_grouped = re.fullmatch(THOUSANDS, text)
    return Fraction(re.sub(r"\D", "", text) if is_grouped else text.replace(",", "."))


def _counted(count: float, coin: Coin, language: str) -> str:
    figure = f"{count:,.6f}".rstrip("0").rstrip(".")
    if language == "fr":
        figure = figure.replace(",", NO_BREAK).replace(".", ",")
    return f"{figure}{NO_BREAK}{_in(coin.short, language)}"


def _in(text: Text, language: str) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()))


def even_split(amount: int, heads: int) -> tuple[int, int]:
    """Each one's share, and the remainder, which is the party's."""
    return divmod(amount, heads) if heads else (0, amount)
