"""What an adventure's text says of a person: their section, and what players call them."""

import re
from collections import Counter

from django.utils.text import capfirst

from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.outline import parts_of
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from rules.adventure import Link, read
from rules.adventure.people import CAST_HEADING, NAME, NO_NAME, ROLE

LONGEST_ALIAS = 60
PRONOUNS = {"il", "elle", "lui", "he", "she", "him", "her", "his"}
WORD = re.compile(r"\w+")


@remembered
def is_about_a_person(part: Part) -> bool:
    """A guess, for a link's button: it is in a list of people, or its first words say who it is."""
    if part in _in_lists_of_people(part.adventure):
        return True
    if part.title and (not NAME.fullmatch(part.title) or NO_NAME.match(folded(part.title))):
        return False
    opening = next((it for it in read(part.source) if it.kind in ("paragraph", "stats")), None)
    first_words = WORD.findall(folded(opening.text[:200]))[:4] if opening else []
    says_who = ROLE.search(" ".join(first_words)) or PRONOUNS.intersection(first_words[:1])
    return bool(opening and (says_who or opening.kind == "stats"))


@remembered
def _in_lists_of_people(adventure: Adventure) -> frozenset[Part]:
    """Under a heading such as "NPCs", or in a folder of that name."""
    listed, level, file = set(), 0, None
    for part in parts_of(adventure):
        if part.file != file or 0 < part.level <= level:
            level, file = 0, part.file
        if level or any(map(CAST_HEADING.search, folded(part.file).split("/")[:-1])):
            listed.add(part)
        elif CAST_HEADING.search(folded(part.title)):
            level = part.level
    return frozenset(listed)


def alias_in_the_text(name: str) -> str:
    """The commonest words of `[[Name|words]]`: what players read in place of the name."""
    wanted, own_words = name.casefold(), set(WORD.findall(folded(name)))
    naming = (it for it in Part.where() if "|" in it.source and wanted in it.source.casefold())
    phrases = (it for part in naming for block in read(part.source) for it in block.phrases)
    links = (it for it in phrases if isinstance(it, Link) and _name_in(it).casefold() == wanted)
    aliases = Counter(capfirst(each.words) for each in links if len(each.words) <= LONGEST_ALIAS)
    for alias, _count in aliases.most_common():
        words = set(WORD.findall(folded(alias)))
        gives_the_name = own_words <= words or any(len(word) > 3 for word in words & own_words)
        if words - PRONOUNS - own_words and not gives_the_name:
            return str(alias)
    return ""


def _name_in(link: Link) -> str:
    return re.split("[/#]", link.target)[-1].removesuffix(".md").strip()
