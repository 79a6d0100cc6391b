"""Every stat block of a text, in YAML or in prose."""

import json
import re
from collections.abc import Iterator

from rules.messages import RuleError
from rules.stat_blocks.documents import block_in, name_of
from rules.stat_blocks.lines import lines_of
from rules.stat_blocks.passages import passages_in
from rules.stat_blocks.printed import StatBlock
from rules.stat_blocks.prose import blocks_in_prose
from rules.stat_blocks.signs import may_hold_blocks
from rules.stat_blocks.values import from_yaml, list_of

FENCE = re.compile(r"(?P<margin>[> \t]*+)(?:`{3,}+|~{3,}+) *+(?P<language>\w*+)")
FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(?P<yaml>(?:(?!---).*+\n)++)---.*+")
YAML_FIELD = re.compile(
    r"^(?:- |  )?\"?(?:stats|abilityScores|system|hit_points)\"?:", re.MULTILINE
)
YAML_NAME = re.compile(r"^\"?(?:name|title)\"?: *+[\"']?([^\"\n]{1,80})", re.MULTILINE)
NAME_FIELD = re.compile(r"^\"?(?:name|nom)\"?: ", re.MULTILINE)
# As in "immunities: [[Prone]], [[Charmed]]", which is no YAML, but which Obsidian's notes have.
LINKS_FIRST = re.compile(r"^([- \w\"]{1,60}+: ++)(\[\[[^\[\]\n]++\]\] *+[^\s#].*+)$", re.MULTILINE)


def read_blocks(text: str) -> list[StatBlock]:
    """In their order. The text has one kind of line end."""
    if not may_hold_blocks(text):
        return []
    front = FRONT_MATTER.match(text)
    if (
        YAML_FIELD.search(text)
        and "```" not in text
        and not (front and front.end() < len(text) - 1)
    ):
        whole = _of_yaml(text, 1, text.count("\n") + 1, is_declared=False)
        if whole:
            return whole
    lines = text.split("\n")
    found = list(_take_fences(lines))
    above = front[0].count("\n") + 1 if front else 0
    body = "\n".join([*[""] * above, *lines[above:]])
    found = _once(sorted([*found, *blocks_in_prose(body)], key=lambda block: block.first_line))
    if not front:
        return found
    if not any(block.hp or block.mistake for block in found):
        found = _of_front_matter(front["yaml"], body, len(lines)) or found
    if len(found) == 1 and not found[0].name and (name := YAML_NAME.search(front["yaml"])):
        found[0].name = name[1].strip("' ")
    return found


def _once(blocks: list[StatBlock]) -> list[StatBlock]:
    """A note may sum its creature up, and then give the whole block with no name above it."""
    kept: list[StatBlock] = []
    for block in blocks:
        last = kept[-1] if kept else None
        is_again = last and not (block.name or last.attacks) and _figures(last) == _figures(block)
        if last and is_again:
            block.name, block.first_line = last.name, kept.pop().first_line
        kept.append(block)
    return kept


def _figures(block: StatBlock) -> tuple[object, ...]:
    return block.hp, block.armour_class, block.scores


def _take_fences(lines: list[str]) -> Iterator[StatBlock]:
    """Those of Fantasy Statblocks, whose lines it empties."""
    opened, heading = None, ""
    for at, line in enumerate([*lines, "```"]):
        if not (fence := FENCE.match(line)):
            heading = line if line.startswith("#") and not opened else heading
        elif not opened or (fence["language"] == "statblock" and opened[1]["language"] == "ad"):
            opened = at, fence
        else:
            (start, opening), opened = opened, None
            margin, language = len(opening["margin"]), opening["language"]
            inside = "\n".join(each[margin:] for each in lines[start + 1 : at])
            if language in ("statblock", "yaml", "yml") or NAME_FIELD.search(inside):
                is_declared = language == "statblock"
                for block in _of_yaml(inside, start + 1, at + 1, is_declared=is_declared):
                    block.name = block.name or "".join(each.text for each in lines_of(heading))
                    lines[start : at + 1] = [""] * len(lines[start : at + 1])
                    yield block


def _of_yaml(text: str, first: int, last: int, *, is_declared: bool) -> list[StatBlock]:
    """One that `is_declared` a stat block is one, whatever it lacks."""
    text = LINKS_FIRST.sub(lambda it: it[1] + json.dumps(it[2], ensure_ascii=False), text)
    try:
        documents = from_yaml(text.replace("\t", "  "))
    except RuleError as error:
        name = YAML_NAME.search(text)
        broken = StatBlock(name=name[1].strip("' ") if name else "", mistake=error.template)
        broken.first_line, broken.last_line = first, last
        return [broken] if is_declared else []
    listed = [each for document in documents for each in list_of(document) or [document]]
    found = [block for each in listed if (block := block_in(each, is_declared=is_declared))]
    for block in found:
        block.first_line, block.last_line = first, last
    return found


def _of_front_matter(text: str, body: str, last: int) -> list[StatBlock]:
    try:
        documents = from_yaml(text)
    except RuleError:
        return []
    if not (documents and block_in(documents[0])):
        return []
    lines = lines_of(body)
    title = lines.pop(0).text if lines and lines[0].level == 1 else ""
    block = block_in(documents[0], passages_in(lines))
    assert block
    block.name, block.first_line, block.last_line = name_of(documents[0]) or title, 1, last
    return [block]
