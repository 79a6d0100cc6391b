"""Which passages are read aloud. In doubt one is not: it can still be shown, like any paragraph."""

import re
from dataclasses import replace
from itertools import groupby

from rules.adventure import aloud_words as words
from rules.adventure.leaves import Leaf, merged
from rules.adventure.plain import SENTENCE_END, folded, words_of
from rules.adventure.traced import PICTURE, SECRET, Traced, joined

ITALIC_MARK = re.compile(r"(?<!\\)\*|(?<![^\W_])_|_(?![^\W_])")
# A passage in quotes or in italics, after which the GM's own words go on.
ENCLOSED = re.compile(r"""(?:["«“][^"»”]++["»”]|\*[^*]++\*|_[^_]++_)(?=\s++[A-ZÀ-Þ(][^"«“*_]*+$)""")
# "Description" is a label only before a passage in italics.
DESCRIBED = re.compile(r"\*\*description(?:\s?:\*\*|\*\*\s?:)(?=\s++(?:\*[^*]++\*|_[^_]++_)$)")
SPEECH = '"«“—–'
# A sentence or an aside between italics, unless it says who has just spoken.
UPRIGHT = re.compile(
    r"""(?<![”»"].)\s++(?:\([^()*_]++\)|[A-ZÀ-Þ][^"«“*_]*[.!?])"""
    rf"[\s{SECRET}]*+(?=\*[^*]|_|\Z)"
)


def is_a_passage(title: Traced) -> bool:
    """What follows a callout's name on its line may be its title, or already its text."""
    text = words_of(title)
    return len(text) > 80 or (len(text.split()) > 3 and text.rstrip('"»” ')[-1:] in ".!?…")


def boxed(kind: str, inside: list[Leaf], above: list[Leaf], *, is_titled: bool) -> list[Leaf]:
    """The blocks of a box, of which those that are read aloud are now one."""
    texts = [_text(leaf) for leaf in inside]
    said = [text for text in texts if text]
    if not said or kind == "stats" or any(leaf.kind == "stats" for leaf in inside):
        return inside
    parts = _split_at_label(inside[0])
    is_labelled = inside[0].kind == "heading" and words.LABEL.match(said[0])
    if is_labelled or words.LABEL_ALONE.fullmatch(said[0]) or (parts and parts[0].is_sealed):
        label, *rest = parts or [inside[0]]
        label.is_sealed = True
        return [label, *_runs([*rest, *inside[1:]], sure=True)]
    headings = [at for at, leaf in enumerate(inside) if leaf.kind == "heading"]
    if words.NOTE_LABEL.match(said[0]) or (headings[:1] == [0] and words.is_for_the_gm(said[0])):
        return inside
    if kind in ("aloud", "descriptive"):
        # With a heading, Homebrewery's descriptive box is most often a sidebar.
        may_be_sidebar = kind == "descriptive" and headings and not is_titled
        is_told = any(map(_is_said, inside)) or any(map(words.TO_PLAYERS.search, said))
        return inside if may_be_sidebar and not is_told else _runs(inside, sure=True)
    if is_titled and words.DESCRIPTION.fullmatch(said[0]):
        return _runs(inside, sure=False)
    if kind == "note" or [at for at in headings if at or not is_titled]:
        return with_labelled(inside)
    if above and _leads_in(above[-1], is_set_apart=True):
        return _runs(inside, sure=not words.DESCRIPTION.fullmatch(_text(above[-1])))
    if kind == "citation":
        return _runs(inside, sure=False)
    first = next(leaf for leaf, text in zip(inside, texts, strict=True) if text)
    if not _is_italic(first.body) or words.is_for_the_gm(said[0]):
        return with_labelled(inside)
    for leaf, text in zip(inside, texts, strict=True):
        leaf.is_note |= bool(text) and not (leaf.kind == "aloud" or _is_said(leaf))
    return _runs([part for leaf in inside for part in _split_at_upright(leaf)], sure=False)


def _runs(leaves: list[Leaf], *, sure: bool) -> list[Leaf]:
    """Words about the game make a paragraph a note, unless a surely marked passage opens so."""
    opening = next((_text(leaf) for leaf in leaves if leaf.kind != "heading"), "")
    is_its_style = sure and words.ABOUT_THE_GAME.search(opening)
    is_a_note = words.is_advice if is_its_style else words.is_for_the_gm

    def is_aloud(leaf: Leaf) -> bool:
        if leaf.is_note or leaf.is_sealed or leaf.kind in ("heading", "code", "stats"):
            return False
        return not is_a_note(_text(leaf))

    found = []
    for aloud, group in groupby(leaves, is_aloud):
        run = list(group)
        found += [merged(run, "aloud")] if aloud and any(map(_text, run)) else run
    return found


def _split_at_upright(leaf: Leaf) -> list[Leaf]:
    """A sentence that leaves the italics of a passage is the GM's."""
    if leaf.is_note or leaf.kind != "paragraph" or leaf.body.text[0] not in "*_":
        return [leaf]
    body, parts, done = leaf.body, [], 0
    marks = [mark.end() for mark in ITALIC_MARK.finditer(body.text.replace("**", "  "))]
    for closed in marks[1::2]:
        if upright := UPRIGHT.match(body.text, closed):
            parts += [(body[done:closed], False), (body.group(upright), True)]
            done = upright.end()
    if not parts:
        return [leaf]
    stripped = ((part.strip(), is_note) for part, is_note in [*parts, (body[done:], False)])
    return [replace(leaf, body=part, is_note=is_note) for part, is_note in stripped if part]


def with_labelled(leaves: list[Leaf]) -> list[Leaf]:
    """A paragraph is read aloud after a label, on its own line or just above it."""
    found: list[Leaf] = []
    goes_on = False  # A passage in italics may have several paragraphs.
    for leaf in leaves:
        is_prose = leaf.kind in ("paragraph", "item") and not leaf.is_sealed
        if is_prose and (parts := _split_at_label(leaf)):
            found += [parts[0], *_runs(parts[1:], sure=True)]
        elif leaf.kind == "code" and found and _leads_in(found[-1], is_set_apart=False):
            inside = joined(leaf.body.lines()[1:-1], "\n").strip()
            found += _runs([Leaf("paragraph", inside, depth=leaf.depth)], sure=True)
        elif is_prose and found and _follows(found[-1], leaf, goes_on):
            found += _runs([replace(leaf, marker="")], sure=not goes_on)
        else:
            found.append(leaf)
        goes_on = is_prose and found[-1].kind == "aloud" and _is_italic(found[-1].body)
    return found


def _follows(above: Leaf, leaf: Leaf, goes_on: bool) -> bool:
    is_inside = above.marker and leaf.depth > above.depth
    if (leaf.marker and not is_inside) or (above.kind == "heading" and leaf.body.text[-1] == ":"):
        return False
    if goes_on:
        return _is_italic(leaf.body)
    return _leads_in(above, is_set_apart=leaf.body.text[0] in f"*_{SPEECH}" and _is_said(leaf))


def _is_said(leaf: Leaf) -> bool:
    return leaf.body.text[0] in SPEECH or _is_italic(leaf.body)


def _split_at_label(leaf: Leaf) -> list[Leaf]:
    """The label or the sentence that ends with it, then the passage if there is one."""
    body, text = leaf.body, folded(leaf.body.text)
    first = words.LABEL.match(text) or DESCRIBED.match(text)
    label = first or (":" in text and words.INNER_LABEL.search(text))
    if not label or leaf.kind == "heading":
        return []
    if not first and words.NOT_A_LEAD_IN.search(SENTENCE_END.split(text[: label.end()])[-1]):
        return []
    head, rest = body[: label.end()], body[label.end() :].strip()
    may_be_prose = text.startswith("\n", label.end()) and ":" not in label[0]
    if rest.text[:1].islower() and (may_be_prose or words.LOOSE_LABEL.fullmatch(label[0])):
        return []
    if rest and text[0] in "*_" and head.text[-1] not in "*_":  # One emphasis holds both.
        stars = text[: len(text) - len(text.lstrip("*_"))]
        is_open = head.text.count(stars) % 2
        head, rest = (joined([head, stars]), joined([stars, rest])) if is_open else (head, rest)
    lead = Leaf(leaf.kind, head, leaf.cut_at, 0, leaf.depth, leaf.marker, is_sealed=bool(first))
    enclosed = ENCLOSED.match(rest.text)
    passage, after = (
        (rest[: enclosed.end()], rest[enclosed.end() :].strip()) if enclosed else (rest, None)
    )
    parts = [Leaf("paragraph", passage, depth=leaf.depth)] if passage else []
    if after:
        parts.append(Leaf("paragraph", after, depth=leaf.depth, is_note=True))
    return [lead, *parts]


def _leads_in(leaf: Leaf, *, is_set_apart: bool) -> bool:
    if leaf.kind in ("aloud", "code", "table", "stats"):
        return False
    if not words.MAY_LEAD_IN.search(leaf.body.text[-200:].lower()):
        return False
    text = _text(leaf)
    if len(text) < 200 and words.LABEL_ALONE.fullmatch(text):
        return True
    sentence = SENTENCE_END.split(text[-200:].rstrip(". "))[-1]
    if words.NOT_A_LEAD_IN.search(sentence):
        return False
    if is_set_apart and words.DESCRIPTION.fullmatch(text):
        return True
    if leaf.kind == "heading":
        return bool(words.LABEL.match(text))
    is_sure = text.endswith(":") and words.SURE_LEAD_IN.search(sentence)
    return bool(words.LEAD_IN.search(sentence) and (is_set_apart or is_sure))


def _text(leaf: Leaf) -> str:
    return folded(words_of(leaf.body))


def _is_italic(body: Traced) -> bool:
    """Nearly all of it: a ship's name may be set upright again."""
    text = re.sub(rf"\*\*|__|[{SECRET}{PICTURE}]", "", body.text)
    letters = [sum(map(str.isalpha, part)) for part in ITALIC_MARK.split(text)]
    is_closed_in = len(letters) > 2 and not letters[0] and not letters[-1]
    return sum(letters[1::2]) > (0.5 if is_closed_in else 0.9) * sum(letters) and len(letters) > 2
