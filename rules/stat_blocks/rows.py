"""The cells of a spreadsheet's creature that are worded as a stat block's lines are."""

import re
from typing import Any

from rules.stat_blocks.abilities import Abilities
from rules.stat_blocks.assembling import assembled
from rules.stat_blocks.attacks import OPENS_ATTACK, short_attacks
from rules.stat_blocks.lines import plain
from rules.stat_blocks.passages import named_passages
from rules.stat_blocks.printed import StatBlock

PARTS = {"traits": "traits", "actions": "actions", "others": "others", "reactions": "others"}
HAS_DICE = re.compile(r"[ (][0-9]*d[0-9]")


def block_of_row(entry: dict[str, Any]) -> StatBlock:
    """It takes those cells out of `entry`."""
    cells: dict[str, str] = entry.pop("printed", {})
    if re.search("[0-9]", entry.get("sense", "")):  # In French, one heading serves for both.
        cells["senses"] = entry.pop("sense")
    for place, attack in list(entry.get("gear", {}).items()):
        if attack.keys() == {"name"} and HAS_DICE.search(attack["name"]):
            cells["attacks"] = f"{cells.get('attacks', '')}, {entry['gear'].pop(place)['name']}"
    if re.fullmatch("[1-9]", cells.get("attacks", "")):
        entry["attacks_per_turn"] = int(cells.pop("attacks"))
    short = cells.pop("attacks", "").strip(", ")
    if OPENS_ATTACK.search(short):
        cells["actions"], short = f"{short}\n{cells.get('actions', '')}", ""
    kind = " ".join(filter(None, (cells.pop("size", ""), cells.pop("type", ""))))
    cells["description"] = ", ".join(filter(None, (kind, cells.pop("alignment", ""))))
    texts = ((plain(cells.pop(name, "")), part) for name, part in PARTS.items())
    passages = [each for text, part in texts for each in named_passages("", text, part)]
    block = assembled(entry.get("name", ""), cells, Abilities(), passages)
    block.labelled["attacks"] = short
    return block


def read_words(entry: dict[str, Any]) -> None:
    """Its attacks in a few words, once the file's other figures have told whether it is Cairn's."""
    block = entry["block"]
    block.attacks += short_attacks(block.labelled["attacks"], is_cairn=block.is_cairn)
    for attack in entry.get("gear", {}).values() if block.is_cairn else ():
        for read in short_attacks(f"attack ({attack.get('dice')})", is_cairn=True):
            attack["dice"] = read.damage[0].formula
