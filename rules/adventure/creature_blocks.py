"""Where a stat block starts and ends, and whose it is. Its figures are not read here."""

import re
from collections.abc import Iterator
from itertools import groupby

from rules.adventure.leaves import Leaf, merged
from rules.adventure.plain import any_of, folded, words_of
from rules.adventure.traced import Traced
from rules.stat_blocks.signs import STAT_BLOCK_PART, has_figures, stat_block_at

HINT = re.compile(
    r"(?=[acdfhps_])(?:\b(?:hp|pv|hd|dv|ac|ca|def|hit|points|armou?r|classe|str|for|dex)\b|_)",
    re.IGNORECASE,
)
DIGIT_OR_ABILITY = re.compile("[0-9]|D[Ee][Xx]")
TRAIT = re.compile(
    any_of(
        "speed, saving throws, skills, senses, languages, challenge, cr, initiative, proficiency,"
        "damage resistances, damage immunities, damage vulnerabilities, condition immunities,"
        "resistances, immunities, vitesse, jets de sauvegarde, competences, sens, langues,"
        "puissance, dangerosite, facteur de puissance, immunites, vulnerabilites, multiattack"
    )
    + r"\b"
)
ATTACK = re.compile(
    r"(?:(?:weapon|spell|melee|ranged) attack(?: roll)?|attaque (?:d'arme|de sort|avec une? \w++"
    r"|au corps|a distance)[^:.]{0,50}+) ?: ?\+\d"
)
# A quick first look: figures come early in a part, unless it starts with a label.
MAY_BE_PART = re.compile(r"(?s).{0,40}?\d|\W*+\w++.{0,25}?[*:|]|.{0,190}?: ?\W{0,3}\+\d|[A-Z ]{20}")
SIZE_AND_TYPE = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan) .*(?:,|humanoid|beast|undead)|.* de (?:taille"
    r"|\w+ taille)\b"
)
NAMED_TRAIT = re.compile(r"[^.:]{2,40}+[.:] \S")
# As in "Worms: 1 HP, 1 STR…" or "3 goblins (AC 13, HP 7)".
NAME_THEN_FIGURES = re.compile(r"(?P<name>[^:(.]{2,50}?)(?: ?[:(.]| [-–—] |, ) ?(?P<figures>.*)")
AROUND_NAME = re.compile(
    r"^(?:(?:combat|fight|monst(?:er|re)|stats?|stat block) ?: ?|\d++[.)]? (?:- )?|\d++ ?[x×] )"
    r"|\([^()]*+\)|\b[x×] ?\d++$| (?:stats|stat ?block|statistics)$",
    re.IGNORECASE,
)
ENDS_WITH_A_NAME = re.compile(
    r"\b(?:this|these|the|an?|ce|cet|cette|une?) ([^\W\d]+(?: [^\W\d]+)?):?$"
)
FENCED_NAME = re.compile(r"^(?:name|monster|creature): *+[\"']?([^\"'\n]++)", re.MULTILINE)
MOST_WORDS = 5  # In a name.


def fenced_stat_block(fence: Traced) -> Leaf | None:
    lines = fence.text.split("\n")
    is_declared = "statblock" in lines[0]
    if not is_declared and not stat_block_at(enumerate(lines, 1)):
        return None
    name = FENCED_NAME.search(fence.text)
    return Leaf("stats", fence, name=_name(name[1] if name else "" if is_declared else lines[1]))


def stat_blocks_among(lines: list[Traced], indents: list[int]) -> Iterator[tuple[int, int, str]]:
    """The first and last lines of each, and its name if it is there."""
    at = done = 0
    while at < len(lines):
        words = words_of(lines[at]) if _may_have_figures(lines[at].text[:120]) else ""
        if words and has_figures(words):
            last = _end_of_figures(lines, indents, at)
            if stat_block_at(enumerate(map(words_of, lines[at:last]), 1)):
                first, name = _named_above(lines, at, done)
                yield first, last, name
                done = last
            at = last
            continue
        named = NAME_THEN_FIGURES.match(words) if words and len(words) < 400 else None
        if named and (name := _name(named["name"])) and stat_block_at([(1, named["figures"])]):
            yield at, at + 1, name
            done = at + 1
        at += 1


def _may_have_figures(line: str) -> bool:
    return bool(DIGIT_OR_ABILITY.search(line) and HINT.search(line))


def _end_of_figures(lines: list[Traced], indents: list[int], first: int) -> int:
    for at in range(first + 1, len(lines)):
        words = words_of(lines[at])
        is_next_name = at > first + 1 and at + 1 < len(lines) and _is_name(words)
        if is_next_name and _opens_like(lines[at + 1], lines[first]):
            return at
        is_short = len(words) < 80 and not words.endswith((".", "!", "?", '"'))
        goes_on = is_short or words[:1].islower() or NAMED_TRAIT.match(words) or _is_part(words)
        if indents[at] < indents[first] or not goes_on:
            return at
    return len(lines)


def _opens_like(line: Traced, other: Traced) -> bool:
    words = words_of(line)
    return has_figures(words) and words[:2] == words_of(other)[:2]


def _named_above(lines: list[Traced], first: int, done: int) -> tuple[int, str]:
    if first > done and SIZE_AND_TYPE.match(folded(words_of(lines[first - 1])[:100])):
        first -= 1
    words = words_of(lines[first - 1]) if first > done else ""
    if ending := ENDS_WITH_A_NAME.search(words[-60:]) if words[:1].islower() else None:
        return first, ending[1]
    if _is_name(words):
        return first - 1, _name(words)
    return first, ""


def _is_name(words: str) -> bool:
    return bool(_name(words)) and not words.endswith((".", "!", "?", ","))


def _name(words: str) -> str:
    name = AROUND_NAME.sub("", words[:120]).partition(",")[0].strip(" :#")
    is_part = STAT_BLOCK_PART.fullmatch(folded(name)) or re.match(r"(?i)stat|profil|carac", name)
    is_sentence = len(name.split()) > MOST_WORDS or re.search(
        r"\d|\b(?:is|are|has|est|sont)\b", name
    )
    return "" if is_part or is_sentence else name


def _is_part(words: str) -> bool:
    text = folded(words[:200])
    return bool(has_figures(words) or TRAIT.match(text) or ATTACK.search(text))


def with_stat_blocks(leaves: list[Leaf]) -> list[Leaf]:
    """One may also be spread over paragraphs, items and a table, under its heading."""
    found: list[Leaf] = []
    for are_figures, group in groupby(leaves, _holds_figures):
        run = list(group)
        if not are_figures:
            found += run
            continue
        if not any(leaf.kind == "stats" for leaf in run):
            lines = (line for leaf in run for line in _lines_of(leaf))
            run = [merged(run, "stats")] if stat_block_at(enumerate(lines, 1)) else run
        if run[0].kind == "stats" and not run[0].name:
            run[0].name = _name_among(found[-4:])
        is_stat_block = any(leaf.kind == "stats" for leaf in run)
        for leaf in run:
            if is_stat_block or ATTACK.search(folded(words_of(leaf.body[:300]))):
                leaf.kind = "stats"
        found += run
    return found


def _lines_of(leaf: Leaf) -> Iterator[str]:
    """A table may have a row for each figure."""
    return (words_of(line).replace("|", " ") for line in leaf.body.lines())


def _holds_figures(leaf: Leaf) -> bool:
    if leaf.kind == "stats":
        return True
    is_a_card = leaf.kind == "table" and len(leaf.body) < 2000 and HINT.search(leaf.body.text)
    if is_a_card and stat_block_at(enumerate(_lines_of(leaf), 1)):
        return True
    is_prose = leaf.kind in ("paragraph", "item", "table")
    return bool(
        is_prose and MAY_BE_PART.match(leaf.body.text) and _is_part(words_of(leaf.body[:200]))
    )


def _name_among(above: list[Leaf]) -> str:
    """That of a line just above, or else of the nearest heading."""
    for distance, leaf in enumerate(reversed(above)):
        words = words_of(leaf.body[:200])
        if leaf.kind == "heading" and (name := _name(words)):
            return name
        if leaf.kind == "stats":
            break
        if not distance and _is_name(words) and not SIZE_AND_TYPE.match(folded(words)):
            return _name(words)
    return ""


def as_stat_block(leaves: list[Leaf]) -> list[Leaf]:
    """All that a box for a creature holds."""
    if not leaves:
        return []
    block = merged(leaves, "stats")
    block.name = leaves[0].name or _name(words_of(leaves[0].body.lines()[0]))
    return [block]
