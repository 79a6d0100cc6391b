"""One line of a price list, as modules and GMs write it: "Rope (50 ft.): 1 gp, 3 in stock"."""

import re
from typing import NamedTuple

from rules.adventure.names import singular
from rules.adventure.plain import folded
from rules.money import NUMBER

LONGEST_NAME = 60
LEAST_BUNDLE = 10  # "Arrow × 20" is a bundle, and "Potion × 2" a stock.
COIN = (
    r"(?:(?:[gsce]p|p[oacep]|p\.[oac])\b(?!')"
    r"|pieces? (?:d'|de )(?:or|argent|cuivre|electrum|platine)\b"
    r"|(?:gold|silver|copper|electrum|platinum)"
    r"(?: (?:pieces?|coins?)\b|(?![\w-]| (?!(?:each|apiece|per|an?|and)\b)[a-z])))"
)
# Of a range, the higher price.
PRICE = re.compile(
    rf"(?<![\w.,+])(?:[0-9]{{1,6}}-)?"
    rf"(?P<price>{NUMBER} ?{COIN}(?:(?: et| and)? {NUMBER} ?{COIN}){{0,4}})"
)
OWN_PRICE = re.compile(r"[:=|] ?(?P<price>[0-9][^:=|()]{0,40})(?:\([^:=|]*+)?$")  # In any coins.
STOCK = re.compile(
    r"\b(?:stock|only|seulement) ?:? ?([0-9]{1,5})\b(?! ?[a-z]{2}\b)"
    r"|\b([0-9]{1,5}) (?:en stock|in stock|available|left|disponibles?|exemplaires?|restante?s?)\b"
)
EACH = re.compile(r"\W{0,3}(?:each|apiece|chacune?|(?:la )?piece|l'unite)\b")
PER_USE = re.compile(
    r"\W{0,3}(?:per |par |an? |l[ae] )?(?:night|day|week|nuit|jour|semaine|head|person|tete)"
)
SERVICE = re.compile(
    r"(?:\w+ )?(?:room|bed|night|lodging|meal|breakfast|dinner|supper|stew|ale|beer|pint|mug|bath"
    r"|stabling|passage|chambre|nuit|nuitee|dortoir|repas|souper|diner|dejeuner|soupe|ragout|biere"
    r"|pinte|chope|bain|ecurie|traversee)s?\b"
)
BEFORE_A_PRICE = re.compile(
    r"(?:[-\s:=|,;.…(]|(?<= )(?:for|at|costs?|pour|a|coute(?:nt)?|au prix de|prix|price)\b){1,200}$"
)
TITLE_ENDS = re.compile(r" ?: | - |(?<!ft)(?<!lb)\. ")
COUNTS = (
    re.compile(r"(?P<name>.+?) ?\((?:x ?|lot de |par )?(?P<count>[0-9]{1,4})\)"),
    re.compile(r"(?P<name>.+?) (?P<times>x) ?(?P<count>[0-9]{1,4})"),
    re.compile(
        r"(?P<count>[0-9]{1,4}) ?(?P<times>x)? "
        r"(?!(?:[ck]?m|k?g|ft|feet|foot|lbs?|l|met(?:re|er)s?|pieds|days?|jours?)\b)(?P<name>.+)"
    ),
)


class Offer(NamedTuple):
    name: str
    price: str = ""  # As written.
    lot: int | None = None  # How many that price buys, if it says.
    stock: int | None = None
    per: str = ""  # As in "per night".

    @property
    def is_service(self) -> bool:
        """It is paid for, and nothing is carried away."""
        return bool(self.per or SERVICE.match(folded(self.name)))

    def __str__(self) -> str:
        """`offer_in` reads it back."""
        name = f"{self.name} ({self.lot})" if (self.lot or 1) > 1 else self.name
        stock = "" if self.stock is None else f" (stock {self.stock})"
        return f"{name} : {self.price} {self.per}".strip() + stock


def offer_in(line: str) -> Offer:
    """Its name is empty if the line is only a price."""
    line, stock = " ".join(line[:400].split()).lstrip("-•· "), None
    if stocked := STOCK.search(folded(line)):
        stock = int(stocked[1] or stocked[2])
        line = re.sub(r"\( ?\)", "", line[: stocked.start()] + line[stocked.end() :]).strip(" ,")
    priced = PRICE.search(folded(line)) or OWN_PRICE.search(folded(line))
    if not priced:
        return _counted(Offer(line, stock=stock), is_each=False)
    before, after = line[: priced.start()], line[priced.end() :]
    name = _trimmed(before) or _trimmed(after.lstrip(" :-–—)"))
    name = name[: end.start()] if (end := TITLE_ENDS.search(folded(name))) else name
    per = PER_USE.match(folded(after))
    price = line[slice(*priced.span("price"))].strip()
    offer = Offer(name, price, None, stock, after[: per.end()].strip(" (,") if per else "")
    return _counted(offer, is_each=bool(EACH.match(folded(after))))


def _trimmed(name: str) -> str:
    tail = BEFORE_A_PRICE.search(folded(name), max(0, len(name) - 200))
    return name[: tail.start() if tail else None].strip()


def _counted(offer: Offer, *, is_each: bool) -> Offer:
    found = next(filter(None, (each.fullmatch(folded(offer.name)) for each in COUNTS)), None)
    if not (found and (count := int(found["count"]))):
        return offer
    offer = offer._replace(name=offer.name[slice(*found.span("name"))])
    is_stock = is_each or (found.groupdict().get("times") and count < LEAST_BUNDLE)
    if is_stock and offer.stock is None:
        return offer._replace(name=singular(offer.name), stock=count)
    return offer._replace(lot=count)
