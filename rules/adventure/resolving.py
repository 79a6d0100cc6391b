"""Turns a block's candidates into foes and loot, given the names that a campaign knows."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from rules.adventure.blocks import Block
from rules.adventure.creatures import MONSTERS, ORDINARY
from rules.adventure.names import is_plural, name_key
from rules.adventure.phrases import Candidate, Dice, Foes, Link, Loot, Naming, Phrase
from rules.adventure.plain import Prose, folded
from rules.adventure.reading import read
from rules.adventure.recognising import Taken


@dataclass(frozen=True)
class Known:
    """Each maps the `name_key` of a name to whatever the caller knows it by."""

    creatures: Mapping[str, str] = field(default_factory=dict)
    items: Mapping[str, str] = field(default_factory=dict)


def resolved(block: Block, known: Known) -> Block:
    """Foes and items take the place of the link or the dice that are among their words."""
    if not block.candidates:
        return block
    yielding = [each for each in block.phrases if isinstance(each, Link | Dice)]
    firm = [each for each in block.phrases if not isinstance(each, Link | Dice)]
    taken = Taken(firm)
    named = (phrase for each in block.candidates if (phrase := _phrase_of(each, known)))
    phrases = [*firm, *taken.free(named), *taken.free(yielding)]
    return replace(block, phrases=tuple(sorted(phrases, key=lambda it: it.start)), candidates=())


def _phrase_of(candidate: Candidate, known: Known) -> Foes | Loot | None:
    for naming in candidate.namings:
        creature, item = known.creatures.get(naming.key), known.items.get(naming.key)
        if candidate.may_fight and creature is not None and not _is_a_crowd(candidate, naming):
            return _foes(candidate, naming, creature)
        if candidate.may_be_given and item is not None:
            return _loot(candidate, naming, item)
        if candidate.may_fight and _is_likely(candidate, naming):
            whole = candidate.namings[0]
            is_whole = candidate.is_in_bold and candidate.count > 1 and len(whole.key.split()) < 3
            return _foes(candidate, whole if is_whole else naming, None)
    if candidate.may_fight and candidate.is_surely_a_creature:
        return _foes(candidate, candidate.namings[0], None)
    return _loot(candidate, candidate.namings[0], None) if candidate.is_with_coins else None


def _is_a_crowd(candidate: Candidate, naming: Naming) -> bool:
    """As "**goblins**" is, with no count, and unlike the one whose name is "Marcus"."""
    name = naming.name
    is_common = name[0].islower() or naming.key in MONSTERS or naming.key in ORDINARY
    return candidate.is_uncounted and is_common and is_plural(folded(name.split()[0]))


def _is_likely(candidate: Candidate, naming: Naming) -> bool:
    if candidate.is_uncounted:
        return False
    return naming.key in MONSTERS or (candidate.is_stressed and naming.key in ORDINARY)


def _foes(candidate: Candidate, naming: Naming, known: str | None) -> Foes:
    return Foes(
        start=naming.start,
        end=naming.end,
        words=naming.words,
        secret=candidate.secret,
        name=naming.name,
        count=candidate.count,
        dice=candidate.dice,
        known=known,
    )


def _loot(candidate: Candidate, naming: Naming, known: str | None) -> Loot:
    return Loot(
        start=naming.start,
        end=naming.end,
        words=naming.words,
        secret=candidate.secret,
        count=candidate.count,
        dice=candidate.dice,
        name=naming.name,
        known=known,
    )


def phrase_keys(block: Block) -> list[str]:
    """One for each phrase, which stays the same when the words around it are edited."""
    seen: Counter[str] = Counter()
    keys = []
    for phrase in block.phrases:
        words = name_key(phrase.name) if isinstance(phrase, Foes) else name_key(phrase.words)
        key = f"{type(phrase).__name__.lower()}:{words[:40]}"
        seen[key] += 1
        keys.append(key if seen[key] == 1 else f"{key}:{seen[key]}")
    return keys


def recognise(words: str, known: Known | None = None) -> tuple[Phrase, ...]:
    """The phrases of a few words, such as those that the GM has selected."""
    return tuple(it for block in read(words) for it in resolved(block, known or Known()).phrases)


def locate(block: Block, words: str, earlier: int = 0) -> tuple[int, int] | None:
    """Where words that were selected on the page stand in the source, after `earlier` others."""
    pattern = r"\s*+".join(map(re.escape, folded(words[:500]).split()))
    return next(islice(_places(block, pattern), earlier, None), None) if pattern else None


def _places(block: Block, pattern: str) -> Iterator[tuple[int, int]]:
    for each in block.with_hidden_blocks():
        prose = Prose(each.body)
        for found in re.finditer(pattern, prose.text):
            yield prose.traced.span(*found.span())
