"""The people that an adventure introduces, for its cast."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.adventure.blocks import Block
from rules.adventure.names import name_key
from rules.adventure.plain import any_of, folded, words_of

CAST_HEADING = re.compile(
    r"\b(?:npcs?|pnjs?|cast|dramatis personae|protagonistes|personnages non.joueurs|who's who)\b"
    r"|^(?:(?:les|the|key|main|notable|important) )?(?:personnages|characters|people|personnalites)"
    r"(?: (?:principaux|importants|cles|secondaires))?$"
)
ROLE = re.compile(
    r"\b"
    + any_of(
        "male, female, man, woman, boy, girl, human, elf, dwarf, halfling, gnome, tiefling, son,"
        "daughter, wife, husband, mother, father, brother, sister, widow, innkeeper, bartender,"
        "mayor, sheriff, guard, captain, merchant, priest, priestess, blacksmith, farmer, traveler,"
        "traveller, owner, leader, head of, lord, lady, homme, femme, humain, humaine, elfe, nain,"
        "naine, halfelin, fils, fille, epouse, mari, mere, pere, frere, veuve, aubergiste,"
        "tavernier, maire, garde, bourgmestre, capitaine, marchand, marchande, pretre, pretresse,"
        "forgeron, fermier, chef"
    )
    + r"\b(?!'s)"
)
_CAPITALISED = r"[A-ZÀ-Þ][^\W\d]*+(?:['’-][^\W\d]++)*+"
NAME = re.compile(
    rf"{_CAPITALISED}(?: (?:(?:the|de|du|la|le|von|van|of) |[dl]['’])?{_CAPITALISED}){{0,4}}"
)
INTRODUCED = re.compile(
    rf"(?P<name>{NAME.pattern})(?: ?\([^()]*+\))?(?: ?:| [-–—]|,|\.) (?P<about>.+)"
)
NO_NAME = re.compile(
    r"(?:the|les?|la|an?|une?|notes?|appearance|roleplay\w*|background|description|motivations?"
    r"|goals?|secrets?|personality|apparence|personnalite|histoire|objectifs?|role|race|stats"
    r"|actions|voice|key info|traits?|treasure|tresor|combat|creatures?|monsters?|type|if|si|in"
    r"|dans|he|she|il|elle|however|then|finally|inside|outside|npcs?|pnjs?|quotes?|hooks?|reward"
    r"|location|lieu|x)\b(?! [a-z])"
)
LONGEST_DESCRIPTION = 600


@dataclass(frozen=True)
class Person:
    name: str
    description: str  # For the GM: it may give their secrets away.
    section: int  # The index of the one that introduces them.


def people_in(sections: Sequence[Sequence[Block]]) -> list[Person]:
    people: dict[str, Person] = {}
    cast_level = 0  # That of the heading of the list of people that is being read.
    for index, blocks in enumerate(sections):
        level, title = next(((it.level, it.text) for it in blocks if it.level), (0, ""))
        found = []
        if level and CAST_HEADING.search(folded(title)):
            cast_level = level
        elif level and level <= cast_level:
            cast_level = 0
        elif level and cast_level:
            about = next((block.text for block in blocks if block.kind == "paragraph"), "")
            found = [(re.split(r",| [-–—(:]|:", title)[0].strip(), about)]
        for name, about in [*found, *_introduced(blocks, in_cast=bool(cast_level and not found))]:
            if NAME.fullmatch(name) and not NO_NAME.match(folded(name)):
                people.setdefault(name_key(name), Person(name, about[:LONGEST_DESCRIPTION], index))
    return list(people.values())


def _introduced(blocks: Sequence[Block], *, in_cast: bool) -> Iterator[tuple[str, str]]:
    """As in "**Uta**: a guard". Outside a list of people, the first words must say who it is."""
    for block in blocks:
        for line in block.body.lines() if block.kind in ("paragraph", "item", "quote") else ():
            is_bold = line.text.startswith(("**", "__"))
            if not (is_bold or re.search(" [-–—] |:", line.text[:50])):
                continue
            said = INTRODUCED.match(words_of(line[:LONGEST_DESCRIPTION]))
            if not said or (not is_bold and said[0][said.end("name")] in ",."):
                continue
            first_words = " ".join(folded(said["about"]).split()[:4])
            is_someone = ROLE.search(first_words) and not ROLE.fullmatch(folded(said["name"]))
            is_speech = said["about"][0] in '"«“'
            if not is_speech and (is_someone or (in_cast and block.depth < 2)):
                yield said["name"], said["about"]
