"""The names that turn an adventure's words into foes, loot or a table."""

import re
from collections.abc import Iterator, Mapping

from campaign.content.shelf import names_of
from campaign.creatures.sheets.models import Creature
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.names import library_keys
from campaign.story.adventures.outline import parts_of
from campaign.story.steps.naming import without_number
from campaign.table.state.remembering import remembered
from rules.adventure import Known, creatures_in, name_index, name_key, read
from rules.table_text import versions

PARTS_AT_ONCE = 32
# A stat block goes by a heading, a short line of its own, or the start of its line of figures.
MAY_NAME_ONE = re.compile(
    r"^[-*_>#\d.)×x ]{0,12}+(?:\w++: )??([^\n:(.,*_]{2,50}+)[*_ ]*+(?:$|[:(.,](?=.{0,80}?\d))",
    re.MULTILINE,
)


@remembered
def _library_names(kind: str) -> dict[str, str]:
    names = (each for name in names_of(kind).values() for each in versions(name).values())
    return name_index((name, name) for name in names)


@remembered
def _made_by_hand() -> dict[str, str]:
    """Enemies at the table that the library lacks."""
    names = (without_number(each.real_name) for each in Creature.where(is_enemy=True))
    lacking = (name for name in names if name_key(name) not in library_keys("creatures"))
    return name_index((name, name) for name in lacking)


@remembered
def _headed(adventure: Adventure) -> dict[str, list[Part]]:
    """Parts, by the name that a stat block in them could bear."""
    found: dict[str, list[Part]] = {}
    for start in range(0, len(parts_of(adventure)), PARTS_AT_ONCE):
        for key, part in _names_from(adventure, start):
            found.setdefault(key, []).append(part)
    return found


@remembered
def _names_from(adventure: Adventure, start: int) -> list[tuple[str, Part]]:
    """A few parts at a time, so that an edit does not read the whole book again."""
    parts = parts_of(adventure)[start : start + PARTS_AT_ONCE]
    titles = ((part, (part.title, *MAY_NAME_ONE.findall(part.source))) for part in parts)
    return [(name_key(title), part) for part, own in titles for title in own]


@remembered
def _stat_blocks(part: Part) -> dict[str, str]:
    return name_index((name, name) for name in creatures_in(read(part.source)))


class _Creatures(Mapping[str, str]):
    """It reads a stat block only once its name comes up, so no scene costs a whole book."""

    def __init__(self, adventure: Adventure) -> None:
        self.listed = _library_names("creatures"), _made_by_hand()
        self.headed = _headed(adventure)

    def __getitem__(self, key: str) -> str:
        in_the_text = map(_stat_blocks, self.headed.get(key, ()))
        for names in (*self.listed, *in_the_text):
            if key in names:
                return names[key]
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return (key for names in (*self.listed, self.headed) for key in names if key in self)

    def __len__(self) -> int:
        return sum(1 for _key in self)


def known_in(adventure: Adventure) -> Known:
    """Each gives the name as the library, the table or the text spells it."""
    return Known(creatures=_Creatures(adventure), items=_library_names("items"))
