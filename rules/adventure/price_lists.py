"""Which tables, lists and sentences give prices, and so open a shop."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rules.adventure.blocks import Block
from rules.adventure.phrases import Loot, Shop
from rules.adventure.plain import STAND_INS, Prose, folded
from rules.adventure.prices import COIN, LONGEST_NAME, PRICE, Offer, offer_in
from rules.adventure.recognising import Taken
from rules.money import NUMBER

MOST_OFFERS = 200
LONGEST_INTRO = 300
MOST_WORDS = 7  # In a name that a sentence gives.
PRICE_COLUMN = re.compile(r"\b(?:prices?|costs?|prix|couts?|tarifs?)\b")
STOCK_COLUMN = re.compile(r"\b(?:stock|qty|qte|quantit[ye]|available|dispo\w*)\b")
SELLING = re.compile(
    r"\b(?:price list|prices?|liste des prix|prix|tarifs?|a vendre|en vente|for sale|on sale|menu"
    r"|wares|sells?|selling|vend(?:ent)?|acheter|buy|purchase)\b"
)
# These may as well head a list of what is found there.
A_SHOP = re.compile(
    r"\b(?:shop|store|market|merchant|goods|stock|boutique|echoppe|magasin|marchande?|marchandises"
    r"|comptoir|etal|propose|offers)\b"
)
TREASURE = re.compile(
    r"\b(?:find|found|contain|chest|treasure|loot|hidden|till|search|trouv|contien|coffre|tresor"
    r"|butin|cach|caisse|fouill)"
)
INTROS = ("heading", "paragraph", "quote")
A_UNIT = re.compile(rf"\b{COIN}|(?<=\()(?:en |in )?[a-z ]{{1,20}}(?=\))")  # As in "Cost (credits)".
OWN_AMOUNT = re.compile(rf"{NUMBER} ?[a-z]{{1,20}}")
CLAUSE_ENDS = re.compile(r"\n|[;,] (?:(?:and|et|or|ou) )?(?![^()]*+\))|[.!?] | (?:and|et|or|ou) ")
NEW_SENTENCE = re.compile(r"[.!?] [A-ZÀ-Þ]")
ARTICLE = re.compile(
    r"\W*+(?:(?:also|aussi|some|an?|the|une?|des|du|de la|de l'|d'|les?|la|l'|sa|son|ses)"
    r"(?:(?<=')| ))*+"
)

Span = tuple[int, int]


def with_price_lists(blocks: Sequence[Block]) -> list[Block]:
    """A list's button is on the words above it that speak of selling, or else on a price."""
    done: list[Block] = []
    for is_listed, run in groupby(blocks, lambda block: bool(block.marker)):
        if is_listed:
            done[-1:] = _listed(done[-1:], list(run), done[-3:])
        else:
            for block in run:
                done.append(_alone(block, done[-3:]))
    return done


def _intro(above: Sequence[Block]) -> str:
    """The last sentence just above, if it is prose that heads no shop yet."""
    last = above[-1] if above else None
    if not last or last.kind not in INTROS or any(isinstance(it, Shop) for it in last.phrases):
        return ""
    return re.split(r"[.!?] ", folded(last.text[-LONGEST_INTRO:]))[-1]


def _least_offers(above: Sequence[Block]) -> int | None:
    """How many it takes to make a shop under these blocks. None if they do not speak of one."""
    intro = _intro(above)
    heading = next((folded(it.text) for it in reversed(above) if it.kind == "heading"), "")
    if SELLING.search(intro):
        return 1
    if TREASURE.search(intro):
        return None
    return 1 if SELLING.search(heading) else 3 if A_SHOP.search(f"{intro} {heading}") else None


def _has_a_price(block: Block) -> bool:
    return bool(re.search("[0-9]", block.text) and PRICE.search(folded(block.text)))


def _alone(block: Block, above: Sequence[Block]) -> Block:
    if block.kind == "table":
        return _of_table(block, above)
    if block.kind in ("paragraph", "quote") and _has_a_price(block):
        return _of_prose(block, above)
    return block


def _is_whole(offer: Offer) -> bool:
    return (
        bool(offer.price and re.search(r"[^\W\d]", offer.name)) and len(offer.name) <= LONGEST_NAME
    )


def _listed(intro: list[Block], items: list[Block], above: Sequence[Block]) -> list[Block]:
    priced = {at: it for at, it in enumerate(items) if _has_a_price(it)}
    least = _least_offers(above) if priced else None
    if least is None:
        return [*intro, *items]
    offers = {at: offer for at, it in priced.items() if _is_whole(offer := offer_in(it.text))}
    if len(offers) < least or 2 * len(offers) < len(items):
        return [*intro, *items]
    names = Counter(each.name for each in offers.values())
    offers |= {at: _under(it, items[: at + 1]) for at, it in offers.items() if names[it.name] > 1}
    blocks = [*intro, *(_without_loot(it) if at in offers else it for at, it in enumerate(items))]
    places = [(0, SELLING), (0, A_SHOP)] * bool(_intro(intro)) + [(len(intro) + min(offers), PRICE)]
    for at, words in places:
        prose = Prose(blocks[at].body)
        found = [*words.finditer(prose.text)][-1:]
        if found and (marked := _with_shop(blocks[at], prose, found[0].span(), [*offers.values()])):
            blocks[at] = marked
            break
    return blocks


def _under(offer: Offer, items: Sequence[Block]) -> Offer:
    """Named after the item that the last of these is nested in, as in "Meal, modest"."""
    outer = (it for it in reversed(items[-MOST_OFFERS:]) if it.depth < items[-1].depth)
    title = next((it.text.strip(" :") for it in outer), "")
    named = offer._replace(name=f"{title}, {offer.name.lower()}")
    return named if title and _is_whole(named) else offer


def _of_prose(block: Block, above: Sequence[Block]) -> Block:
    """As in "She sells rope (1 gp) and torches for 1 cp each", or a line for each."""
    prose = Prose(block.body)
    prices = list(PRICE.finditer(prose.text))
    cue = prices and SELLING.search(prose.text, 0, prices[0].start())
    if len(prices) < 2 or not (cue or ("\n" in prose.text and _least_offers(above))):
        return block
    offers, start = [], cue.end() if cue else 0
    start = max(start, prose.text.rfind("\n", 0, prices[0].start()))
    for price in prices[:MOST_OFFERS]:
        ending = CLAUSE_ENDS.search(prose.text, price.end(), price.end() + LONGEST_INTRO)
        article = ARTICLE.match(prose.text, start)
        clause = prose.written[
            article.end() if article else start : ending.start() if ending else None
        ]
        offer = offer_in(STAND_INS.sub("", clause[: 2 * LONGEST_INTRO]))
        if NEW_SENTENCE.search(prose.written, start, price.start()):
            break
        if not _is_whole(offer) or len(offer.name.split()) > MOST_WORDS:
            break
        offers.append(offer)
        if not ending or ending[0][0] in ".!?":
            break
        start = ending.end()
    if len(offers) < 2:
        return block
    bare = _without_loot(block, prose.traced.span(prices[0].start(), prices[len(offers) - 1].end()))
    return _with_shop(bare, prose, (cue or prices[0]).span(), offers) or block


def _of_table(block: Block, above: Sequence[Block]) -> Block:
    prose = Prose(block.body)
    rows = [cells for cells in prose.rows() if any(cell[0].strip(" :-") for cell in cells)]
    texts = [
        [STAND_INS.sub("", cell[0]).strip() for cell in cells] for cells in rows[: MOST_OFFERS + 1]
    ]
    if len(texts) < 2:
        return block
    headings, least = [folded(each) for each in texts[0]], 1
    columns = [at for at, heading in enumerate(headings) if PRICE_COLUMN.search(heading)]
    if not columns:
        least = 1 if SELLING.search(" ".join(headings)) else _least_offers(above) or 0
        columns = [at for at, it in enumerate(texts[1]) if least and PRICE.match(folded(it))][:1]
    offers = [
        offer
        for first, column in zip([-1, *columns], columns, strict=False)
        for cells in texts
        if (offer := _of_row(cells, headings, first + 1, column)) and _is_whole(offer)
    ]
    if not offers or len(offers) < least or columns[0] >= len(rows[0]):
        return block
    cell = rows[0][columns[0]]
    start = cell.start() + len(cell[0]) - len(cell[0].lstrip())
    span = start, start + len(cell[0].strip())
    return _with_shop(_without_loot(block), prose, span, offers) or block


def _of_row(cells: list[str], headings: list[str], first: int, column: int) -> Offer | None:
    """Its name is in the first column of words since the last column of prices."""
    if column >= min(len(cells), len(headings)):
        return None
    price, heading = cells[column], headings[column]
    if re.fullmatch(NUMBER, folded(price)) and (unit := A_UNIT.search(heading)):
        price = f"{price} {re.sub('^(?:en|in) ', '', unit[0])}"
    is_in_own_coins = PRICE_COLUMN.search(heading) and OWN_AMOUNT.fullmatch(folded(price))
    if not (is_in_own_coins or PRICE.search(folded(price))):
        return None
    beside = cells[first:column] if column else cells[1:]
    has_words = (it for it in beside if re.search(r"[^\W\d]{2}", it))
    if not (name := next(has_words, "")):
        return None
    offer = offer_in(f"{name[: 2 * LONGEST_NAME]} : {price}")
    stocks = (
        it for it, heading in zip(cells, headings, strict=False) if STOCK_COLUMN.search(heading)
    )
    stock = re.fullmatch(r"[x×]? ?([0-9]{1,5})", next(stocks, ""))
    return offer._replace(stock=int(stock[1])) if stock else offer


def _without_loot(block: Block, span: Span | None = None) -> Block:
    """What is for sale is not found, and its price is no treasure."""
    start, end = span or (block.start, block.end)
    kept = (
        it
        for it in block.phrases
        if not (isinstance(it, Loot) and start <= it.start < end) or it.secret
    )
    candidates = tuple(it for it in block.candidates if it.secret or (span and it.may_fight))
    return replace(block, phrases=tuple(kept), candidates=candidates)


def _with_shop(block: Block, prose: Prose, words: Span, offers: Sequence[Offer]) -> Block | None:
    """None if these words are empty, or are already a button."""
    if words[0] == words[1]:
        return None
    start, end = prose.traced.span(*words)
    if not Taken(block.phrases).take(start, end):
        return None
    lines = "\n".join(
        str(it._replace(name=it.name[0].upper() + it.name[1:])) for it in offers[:MOST_OFFERS]
    )
    shop = Shop(start=start, end=end, words=STAND_INS.sub("", prose.words(*words)), wares=lines)
    return replace(block, phrases=tuple(sorted([*block.phrases, shop], key=lambda it: it.start)))
