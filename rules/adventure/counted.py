"""Things that a text counts or sets in bold: "six **bandits**", "Tiny Fey x6", "2 potions".

Which are foes or loot depends on the names that a campaign knows, so each is only a candidate.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.adventure import cues
from rules.adventure.amounts import DICE, NUMBER_WORD, NUMBERS, formula_of, is_a_price, mean_of
from rules.adventure.names import is_plural, name_key
from rules.adventure.phrases import Candidate, Link, Naming
from rules.adventure.plain import WEB_LINK, Prose, any_of

GROUPS = {
    "a pair of": 2,
    "a couple of": 2,
    "a trio of": 3,
    "a dozen": 12,
    "two dozen": 24,
    "half a dozen": 6,
    "une paire de": 2,
    "un couple de": 2,
    "un trio de": 3,
    "une douzaine de": 12,
    "une dizaine de": 10,
    "une demi-douzaine de": 6,
    "a": 1,
    "an": 1,
    "a single": 1,
    "a lone": 1,
}
COUNT = re.compile(
    rf"\b(?=[0-9acdefhnoqstuv])(?<![\w'/+#-])(?<![0-9][.,:])(?:(?P<dice>{DICE})"
    rf"|(?P<digits>[0-9]{{1,2}})(?:[ ]?x)?(?=[ ])|(?P<word>{any_of(','.join(GROUPS))}"
    rf"|{NUMBER_WORD})(?:[ ]\([0-9]{{1,2}}\))?)\)?\s(?=[a-z])"
)
COUNT_AFTER = re.compile(
    r"(?=[(xfe])(?:(?:\(\?\) )?"
    r"(?:\(?(?<![a-z0-9])x ?(?P<times>[0-9]{1,2}(?:d[0-9]{1,2})?)\b(?! ?(?:ft|m\b"
    r"|x))\)?|\((?P<aside>[0-9]{1,2})\))"
    r"|(?<=[a-z] )(?:fight|encounter)(?: \(?x ?(?P<fought>[0-9]{1,2})\)?)?$)",
    re.MULTILINE,
)
FIGHT_LABEL = re.compile(
    r"^(?:combat|fight|encounter|rencontre|creatures?) ?: ?(?=[a-z])", re.MULTILINE
)
WORD = re.compile(r"[^\W\d_]++(?:['-]++[^\W\d_]++)*+")
NEXT_WORD = re.compile(rf"\s?(?P<word>{WORD.pattern})")
EMPHASIS = re.compile(r"(\*\*|__)(?=\S)[^*_\n]{2,60}+(?:\n[^*_\n]{1,40}+)?\1")
BESTIARY = re.compile(r"monst(?:er|re)|bestia|creature", re.IGNORECASE)
LINKING = frozenset(["of", "de", "du", "des", "a", "en", "the", "la"])
NO_NAME = frozenset(
    """and or et ou with avec who that which qui que dont are is were was sont est in on at to from
    by for dans sur sous par pour if si when they it he she il ils elle elles ne se y le les un une
    an as but mais have has ont will can may here there ici worth valant""".split()  # noqa: SIM905
)
BEFORE_NOUNS = re.compile(  # French adjectives, which take the plural.
    r"(?:autre|bel(?:le)?|beau|second|premier|dernier|petite?|grande?|gros(?:se)?|enorme|jeune|vieu"
    r"|vieille|immense|terrible|nouveau|feroce)[sx]?"
)
IN_FRENCH = re.compile(r"une?\b.*|deux|trois|quatre|cinq|sept|huit|neuf|dix.*|.*ze|vingt")
FRENCH_PROSE = re.compile(r"\b(?:et|est|les|une|dans|qui|avec|il|elle|ses|pas)\b")
MOST_WORDS = 5


@dataclass(frozen=True)
class _Marked:
    """Words in bold or in a link."""

    first: int
    last: int
    target: str | None = None


def candidates_in(prose: Prose, links: Sequence[Link], *, is_item: bool) -> Iterator[Candidate]:
    marked = {each.first: each for each in _marked(prose, links)}
    has_cues = marked or is_item or cues.ANY.search(prose.text)
    is_french = FRENCH_PROSE.search(prose.text)
    for match in COUNT.finditer(prose.text):
        if is_french and match["word"] in ("a", "an"):  # There, they mean "has" and "year".
            continue
        is_an_article = match["word"] in ("a", "an", "un", "une", "one")
        if is_an_article and not (has_cues or prose.written[match.end()].isupper()):
            continue
        if candidate := _counted(prose, match, marked, is_item):
            yield candidate
    if prose.has_digits or re.search("fight|combat|encounter|rencontre|creature", prose.text):
        yield from counted_after(prose)
    for each in marked.values():
        if candidate := _alone(prose, each):
            yield candidate


def _marked(prose: Prose, links: Sequence[Link]) -> Iterator[_Marked]:
    body, indexes = prose.body, prose.traced.indexes
    for match in EMPHASIS.finditer(body.text):
        yield _Marked(*indexes(*body.span(*match.span())))
    for match in WEB_LINK.finditer(body.text):
        yield _Marked(*indexes(*body.span(*match.span())), match["address"])
    for link in links:
        yield _Marked(*indexes(link.start, link.end), link.target)


def _naming(prose: Prose, first: int, last: int, start: int, end: int) -> Naming:
    """From the indexes in the prose of a name, and of its phrase."""
    name = prose.words(first, last)
    return Naming(name, name_key(name), *prose.traced.span(start, end), prose.words(start, end))


def _words_after(prose: Prose, at: int) -> list[tuple[int, int]]:
    words: list[tuple[int, int]] = []
    while len(words) < MOST_WORDS and (word := NEXT_WORD.match(prose.text, at)):
        if word["word"] in NO_NAME:
            break
        words.append(word.span("word"))
        at = word.end()
    return words


def _counted(
    prose: Prose, match: re.Match[str], marked: dict[int, _Marked], is_item: bool
) -> Candidate | None:
    text, start = prose.text, match.start()
    dice = formula_of(match["dice"]) if match["dice"] else ""
    said = " ".join((match["word"] or "").split())
    count = (
        mean_of(dice)
        if dice
        else GROUPS.get(said) or NUMBERS.get(said) or int(match["digits"] or 0)
    )
    words = _words_after(prose, match.end())
    if not (count and words) or prose.written[start] in "àÀ":
        return None
    if match["digits"] and cues.NUMBERS_SOMETHING.search(text[max(0, start - 12) : start]):
        return None
    mark = next(
        (marked[at] for at in (start, *(first for first, _ in words)) if at in marked), None
    )
    before, after = prose.before(start, 120), prose.after(match.end())[:120]
    is_fight = bool(cues.FIGHTING.search(before) or cues.FIGHTING.search(after))
    is_alone = is_item and not start and len(after) < 40
    is_found = is_alone or bool(cues.FINDING.search(before) or cues.FINDING.search(after[:40]))
    is_named = prose.written[match.end()].isupper()
    may_fight = bool(count > 1 or dice or mark or is_fight or is_named or match["digits"])
    if not may_fight:
        may_fight = bool(cues.AFTER_OTHERS.search(before[-50:]) or cues.BEFORE_OTHERS.match(after))
    if not (may_fight or is_found):
        return None
    is_french = bool(IN_FRENCH.fullmatch(said))
    needs_plural = (
        count > 1 and not (mark and mark.target) and not (match["digits"] and "x" in match[0])
    )
    spans = list(_spans(prose, words, mark, needs_plural=needs_plural, is_french=is_french))
    verb = next((at for at, word in enumerate(words) if cues.ACTS.fullmatch(text, *word)), 0)
    is_acting = count > 1 and 0 < verb < 4 and is_plural(text[slice(*words[verb - 1])])
    linked = mark if mark and mark.target is not None and mark.first >= match.end() else None
    named = [(linked.first, linked.last), *spans] if linked else spans
    named = [(first, last) for first, last in named if not is_acting or last < words[verb][0]]
    if not named:
        return None
    namings = [_naming(prose, first, last, start, last) for first, last in named]
    if linked and named[0][1] == linked.last:
        target = (linked.target or "").rstrip("/").rpartition("/")[2].removesuffix(".md")
        namings.insert(1, replace(namings[0], name=target, key=name_key(target)))
    is_gone = cues.NOT_THERE.search(before, max(0, len(before) - 25)) or cues.DEAD.search(
        text, match.end(), words[:3][-1][1]
    )
    is_scenery = may_fight and not is_fight and cues.LIFELESS.match(after)
    is_past = cues.LONG_AGO.search(before) or text.startswith("' ", named[0][1])
    is_given = is_found and not is_a_price(prose, start, words[-1][1])
    is_whole = named[0] == (words[0][0], words[-1][1])
    return Candidate(
        tuple(namings),
        count,
        dice,
        may_fight=may_fight and not (is_gone or is_scenery or is_past),
        may_be_given=is_given,
        is_with_coins=is_given and is_whole and _is_with_coins(prose, before, words, count),
        is_stressed=bool(mark) or is_fight or bool(dice),
        is_surely_a_creature=is_acting or bool(mark and BESTIARY.search(mark.target or "")),
        is_in_bold=bool(
            mark
            and spans
            and spans[0][1] == mark.last
            and spans[0][0] <= max(mark.first, match.end())
        ),
    )


def _is_with_coins(prose: Prose, before: str, words: list[tuple[int, int]], count: int) -> bool:
    """As the potions are in "120 gp and 2 potions of speed"."""
    said = [prose.text[first:last] for first, last in words]
    rest = prose.text[words[-1][1] : words[-1][1] + 30]
    has_verb = count == 1 and any(word.endswith(("s", "ed")) for word in said[1:2])
    if has_verb or cues.NOT_A_THING.fullmatch(said[0]) or not cues.END_OF_A_THING.match(rest):
        return False
    return bool(cues.AFTER_COINS.search(before) or cues.BEFORE_COINS.match(rest))


def _spans(
    prose: Prose,
    words: list[tuple[int, int]],
    mark: _Marked | None,
    *,
    needs_plural: bool,
    is_french: bool,
) -> Iterator[tuple[int, int]]:
    """The runs of words that may be the name, longest first. Adjectives may stand around it."""
    said = [prose.text[first:last] for first, last in words]
    spans = []
    for first in range(min(4, len(words))):
        for last in range(first, len(words)):
            start, end = words[first][0], words[last][1]
            if said[last] in LINKING or (mark and not mark.first <= start < end <= mark.last):
                continue
            if needs_plural and not (is_plural(said[last]) or is_plural(said[first].split("-")[0])):
                continue
            # In "a goblin arrow", the goblin is only an adjective.
            following = said[last + 1] if last + 1 < len(said) else ""
            is_last = end == mark.last if mark else not following or _follows_a_noun(following)
            if is_last or needs_plural or is_french:
                spans.append((last - first, -first, start, end))
        is_noun = is_plural(said[first]) and not said[first].endswith(("ous", "ss", "'s"))
        if said[first] in LINKING or (
            (is_noun or is_french) and not BEFORE_NOUNS.fullmatch(said[first])
        ):
            break
    for _length, _first, start, end in sorted(spans, reverse=True):
        yield start, end


def _follows_a_noun(word: str) -> bool:
    return (
        word in LINKING
        or word.endswith(("s", "ing", "ed", "ly"))
        or bool(cues.FIGHTING.match(word))
    )


def counted_after(prose: Prose) -> Iterator[Candidate]:
    """As in "Tiny Fey x6", "Bandits (6)", "Giant Spider fight" and "Combat: rabid dog"."""
    text = prose.text
    for match in COUNT_AFTER.finditer(text):
        low = max(0, match.start() - 60)
        run = re.search(r"[a-z' -]*+$", text[low : match.start()])
        words = (
            [word.span() for word in WORD.finditer(text, low + run.start(), match.start())]
            if run
            else []
        )
        said = match["times"] or match["aside"] or match["fought"] or "1"
        dice = formula_of(said) if "d" in said else ""
        count = mean_of(dice) if dice else int(said) if said.isdigit() else 0
        if not (words and count) or (match["aside"] and not is_plural(text[slice(*words[-1])])):
            continue
        if match[0][0] in "fe" and not match["fought"] and not prose.written[words[0][0]].isupper():
            continue
        last = words[-1][1]
        namings = (_naming(prose, first, last, first, match.end()) for first, _ in words[-4:])
        yield Candidate(
            tuple(namings), count, dice, may_be_given=bool(match["times"]), is_stressed=True
        )
    for match in FIGHT_LABEL.finditer(text):
        words = _words_after(prose, match.end())
        spans = _spans(prose, words, None, needs_plural=False, is_french=False)
        namings = (_naming(prose, first, last, match.end(), last) for first, last in spans)
        if words and not COUNT.match(text, match.end()) and not is_plural(text[slice(*words[-1])]):
            yield Candidate(tuple(namings), may_be_given=False, is_stressed=True)


def _alone(prose: Prose, mark: _Marked) -> Candidate | None:
    """With no count, only a name that is known: "**Grishka** guards the bell"."""
    text, first, last = prose.text, mark.first, mark.last
    is_label = text[last - 1 : last] in ":." or text[last : last + 2].lstrip().startswith(":")
    if first >= last or is_label or not (mark.target is None or mark.target.startswith("http")):
        return None
    before = prose.before(first, 60)
    is_met = re.search(r"\b(?:the|le|la|l'|ce|du|au) ?$", before) and prose.written[first].islower()
    is_counted = re.search(r"\b(?:an?|une?) $", before)  # `_counted` has judged it.
    if is_met or is_counted or cues.NOT_THERE.search(before) or text[last : last + 2] == "'s":
        return None
    return Candidate(
        (_naming(prose, first, last, first, last),),
        may_be_given=bool(cues.FINDING.search(before)),
        is_uncounted=True,
    )
