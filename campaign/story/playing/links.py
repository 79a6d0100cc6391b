"""What a link in the text leads to."""

import re
from typing import NamedTuple

from campaign.creatures.sheets.models import Creature
from campaign.story.adventures.models import Part
from campaign.story.adventures.names import Named, library_keys, named
from campaign.story.cast.people import person_named
from rules.adventure import Link, name_key

FILE = re.compile(r"\.\w{2,6}$")
SHELVES = {"table": "tables", "creature": "creatures", "item": "items"}


class Destination(NamedTuple):
    # "person", "scene", "picture", "map", "sound", "table", "creature" or "item"; "unknown" for a
    # name that could be given to someone, and "nowhere" for a file or a page that is not here.
    kind: str
    name: str
    person: Creature | None = None
    file: Named | None = None
    key: str = ""  # In the library.


def destination(link: Link, part: Part) -> Destination:
    """A person or a random table comes before the section that describes it."""
    name = link.target.rpartition("/")[2].rpartition("#")[2].removesuffix(".md").strip()
    if (person := person_named(name)) and not _is_a_copy(person):
        return Destination("person", name, person=person)
    keys = {kind: library_keys(shelf).get(name_key(name), "") for kind, shelf in SHELVES.items()}
    if not keys["table"] and (file := named(link.target, part)):
        if file.part and (person := person_named(file.name)) and not _is_a_copy(person):
            return Destination("person", file.name, person=person)
        return Destination(file.kind, file.name or name, file=file)
    is_a_name = part.source.startswith("[[", link.start) and name and not FILE.search(name)
    otherwise = "unknown" if is_a_name else "nowhere"
    kind = next((kind for kind, key in keys.items() if key), otherwise)
    return Destination(kind, name, key=keys.get(kind, ""))


def _is_a_copy(creature: Creature) -> bool:
    in_the_library = name_key(creature.real_name) in library_keys("creatures")
    return in_the_library and not creature.is_person
