"""Reads an adventure as its GM wrote it: `cut` it into sections, `read` each into blocks, then
`resolved` finds its foes and items among a campaign's. See docs/writing.md."""

from rules.adventure.blocks import Block, Kind, Picture, Secret, Section
from rules.adventure.commands import roll_of
from rules.adventure.names import name_index, name_key, singular
from rules.adventure.outline import cut, scene_level
from rules.adventure.people import Person
from rules.adventure.phrases import (
    Check,
    Damage,
    Dice,
    Foes,
    Link,
    Loot,
    Phrase,
    Roll,
    Shop,
    Step,
    Table,
)
from rules.adventure.reading import read
from rules.adventure.rendering import gm_html, pictures_in, public_html
from rules.adventure.resolving import Known, locate, phrase_keys, recognise, resolved
from rules.adventure.skills import Skill, skill_named, skill_names
from rules.adventure.survey import Remark, Survey, creatures_in, headings_in, survey

__all__ = [
    "Block",
    "Check",
    "Damage",
    "Dice",
    "Foes",
    "Kind",
    "Known",
    "Link",
    "Loot",
    "Person",
    "Phrase",
    "Picture",
    "Remark",
    "Roll",
    "Secret",
    "Section",
    "Shop",
    "Skill",
    "Step",
    "Survey",
    "Table",
    "creatures_in",
    "cut",
    "gm_html",
    "headings_in",
    "locate",
    "name_index",
    "name_key",
    "phrase_keys",
    "pictures_in",
    "public_html",
    "read",
    "recognise",
    "resolved",
    "roll_of",
    "scene_level",
    "singular",
    "skill_named",
    "skill_names",
    "survey",
]
