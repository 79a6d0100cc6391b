"""Cuts what follows a block's figures into named traits and actions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.stat_blocks.attacks import OPENS_ATTACK, short_attack
from rules.stat_blocks.lines import Line
from rules.stat_blocks.printed import Passage
from rules.stat_blocks.words import PARTS, pattern

MOST_WORDS = 6  # In a name, outside its brackets.
_NAME = r"(?P<name>(?-i:[^\W\d_a-zß-ÿ])[^.:!?()]{1,60}?(?: ?\([^()]{1,90}\)){0,2})"
NAMED = pattern(
    rf"{_NAME}(?: ?[.!]\s*+(?![0-9)])|(?P<weak> ?: ?| [-–—] | (?=(?:melee|ranged) \w+ \w+:)))"
)
# What a sentence starts with or holds, and a name does not.
SENTENCE = pattern(
    r"^(?:the|an?|if|it|its|on|in|at|each|any|this|that|these|they|when|while|until|for|as|you|he"
    r"|she|le|la|les|une?|si|ils?|elles?|en|ce|cette|ces|chaque|sur|dans|sinon|celle-ci|celui-ci"
    r"|hit|miss|touché|dégâts|trigger|response|déclencheur|conséquence|dc|dd|jds?|js)\b(?!-)|^[ls]'"
    r"|\b(?:is|are|has|can|must|takes?|est|sont|peut|doit|subit|damage$|condition$|attacks$"
    r"|failure|success|échec|réussite|saving throw|attack roll|(?:weapon|spell) attack)\b"
    r"|^attaque (?:d'arme|de sort|au corps|à distance)|^(?:corps à corps|à distance)$|[0-9,\"]"
)
GOES_ON = pattern(
    r"(?:hit|touché|dégâts|(?:\w+ )?failure|(?:\w+ )?échec|success|réussite|melee|ranged|\w+ saving"
    r" throw|at will|à volonté|cantrips?|tours? de magie|sorts mineurs|[0-9])\b|[0-9]"
)
# A whole block may come on one line. Only a roll then tells a name from a short sentence.
INNER_NAME = pattern(
    rf"(?<=[.)] )(?={_NAME}\. (?:melee|ranged|attaque (?:d'|de sort|au |à )|corps à corps"
    rf"|à distance"
    r"|\w+ saving throw:|js \w+ ?:))"
)
BROKEN_WORD = re.compile(r"(?<=[a-zà-ÿ])- ?\n(?=[a-zà-ÿ])")
IN_A_ROLL = pattern(r"(?:melee|ranged|weapon|spell|\bo[ru])$")
AWAITS_NUMBER = pattern(r"(?:\b(?:dc|dd|reach|range|allonge|portée|plus|takes|subit)|[-+:(])$")


@dataclass
class Draft:
    name: str
    part: str
    paragraphs: list[list[str]] = field(default_factory=list)

    @property
    def text(self) -> str:
        joined = (BROKEN_WORD.sub("", "\n".join(each)) for each in self.paragraphs)
        return "\n".join(it.replace("-\n", "-").replace("\n", " ").strip() for it in joined).strip()


def starts_passage(line: Line) -> bool:
    """By itself, whatever is around it."""
    found = _named(line, "")
    return bool(found and (found[1] or line.lead))


def passages_in(lines: Sequence[Line]) -> list[Passage]:
    """Text that no name leads comes under an empty one."""
    drafts, part, last = [Draft("", "")], "", "."
    cut = list(_cut(lines))
    for at, line in enumerate(cut):
        following = cut[at + 1].text if at + 1 < len(cut) else ""
        if line.text.isdigit() and not line.is_inner and not AWAITS_NUMBER.search(last[-12:]):
            continue  # A page's number.
        has_ended = (
            last.endswith((".", "!", ":", '"', "”", "»")) or line.follows_gap or line.is_item
        )
        if (heading := part_of(line)) and (has_ended or line.level or not line.text.islower()):
            part, last = heading, "."
            drafts.append(Draft(line.text if part == "others" else "", part))
            continue
        if line.text.count("(") > line.text.count(")") and not line.lead:
            opening = _named(Line(0, f"{line.text} {following}"), "")
            if opening and len(opening[0]) > len(line.text):  # Its name ends on the next line.
                cut[at + 1] = Line(line.number, f"{line.text} {following}", follows_gap=has_ended)
                continue
        named = _named(line, following)
        is_attack = named and _is_attack(named[1], following) and not IN_A_ROLL.search(last[-12:])
        if named and (has_ended or line.lead or line.level or is_attack):
            drafts.append(Draft(named[0], part, [[named[1]]]))
        elif (has_ended or not drafts[-1].name) and (short := short_attack(line.text)):
            drafts.append(Draft(short.name, part, [[line.text[len(short.name) :].strip(" :")]]))
            drafts += [] if following[:1].islower() else [Draft("", part)]
            last = "."
            continue
        elif drafts[-1].paragraphs and not _starts_paragraph(line, last):
            drafts[-1].paragraphs[-1].append(line.text)
        else:
            drafts[-1].paragraphs.append([line.text])
        last = line.text
    return [Passage(each.name, text, each.part) for each in drafts if (text := each.text)]


def named_passages(name: str, text: str, part: str) -> list[Passage]:
    """From a document's field, whose text may hold more of them, as a choice of breaths does."""
    lines = [Line(0, each, follows_gap=True) for each in text.split("\n") if each]
    if name and lines:
        lines[0] = Line(0, f"{name}. {lines[0].text}", lead=name)
    return [each._replace(part=part) for each in passages_in(lines)]


def part_of(line: Line) -> str | None:
    return (
        PARTS.whole(line.text.rstrip(" :."))
        if len(line.text) < 30 and line.text[-1] != "."
        else None
    )


def _cut(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        starts = [it.start() for it in INNER_NAME.finditer(line.text) if _is_name(it["name"])]
        if not starts:
            yield line
            continue
        yield Line(
            line.number,
            line.text[: starts[0]].strip(),
            lead=line.lead,
            follows_gap=line.follows_gap,
        )
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            yield Line(line.number, line.text[start:end].strip())


def _starts_paragraph(line: Line, last: str) -> bool:
    if re.match(r"(?i)hit|touch|d.g.ts|.chec|failure|success|r.ussite", line.text):
        return False
    return line.is_item or (line.follows_gap and last.endswith((".", ":", "!")))


def _is_attack(text: str, following: str) -> bool:
    return bool(OPENS_ATTACK.match(f"{text} {following}".strip()))


def _is_name(words: str) -> bool:
    bare = re.sub(r" ?\(.*", "", words)
    return len(bare.split()) <= MOST_WORDS and not SENTENCE.search(bare)


def _named(line: Line, following: str) -> tuple[str, str] | None:
    """The name that starts this line, and what follows it there."""
    if line.level:
        return line.text.rstrip(" .:"), ""
    found = NAMED.match(line.text)
    if line.lead and not GOES_ON.match(line.lead) and line.text.startswith(line.lead):
        rest = line.text[len(line.lead) :]
        uses = re.match(r" ?\((?![^()]*d[0-9])[^()]{1,90}\)(?= ?[.:])", rest)
        name = line.lead + (uses[0] if uses else "")
        if name[0].isupper() or _is_attack(rest.lstrip(" .:"), ""):
            return name.strip(" .:"), line.text[len(name) :].lstrip(" .:–—")
    if found and _is_name(found["name"]):
        rest = line.text[found.end() :]
        is_attack = _is_attack(rest, following)
        is_listed = found["weak"] and (GOES_ON.match(line.text) or not rest[:1].isupper())
        if is_attack or not (is_listed or rest[:1].islower()):
            return found["name"].strip(), rest
    is_short = len(line.text) < 60 and line.text[0].isupper() and _is_name(line.text)
    return (line.text, "") if is_short and OPENS_ATTACK.match(following) else None
