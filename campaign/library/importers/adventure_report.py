"""What was read in an adventure: `veillee inspect` prints it, and an import's preview shows it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place
from campaign.library.importers.files import read_text
from campaign.library.importers.inspecting import described_table
from campaign.library.importers.keying import Holdings
from campaign.library.importers.planning import Plan, plan_of
from campaign.story import written_tables
from campaign.table.models import Facts
from rules import adventure
from rules.adventure import Block, Foes, Known, Roll, Section, Table
from rules.packs import RandomTable, built_in_pack
from rules.table_text import versions


class Way(TypedDict):
    ability: str | None
    skill: str | None


class ReportedRoll(Way):
    difficulty: int | None
    save: bool
    alternatives: NotRequired[list[Way]]


class ReportedFoes(TypedDict):
    name: str
    count: int


class ReportedScene(TypedDict):
    title: str
    headings: list[str]  # Those that are folded into it.
    aloud: list[str]
    rolls: list[ReportedRoll]
    foes: list[ReportedFoes]


class Named(TypedDict):
    name: str


class Report(TypedDict):
    kind: str
    scenes: list[ReportedScene]
    creatures: list[Named]  # Those whose stat block it has.
    tables: list[Facts]
    remarks: list[str]
    unknown: list[str]  # Likely creatures that neither it nor the library has.
    people: list[str]


def report(
    files: Sequence[tuple[str, str]], known: Known | None = None, level: int | None = None
) -> Report:
    """From each file's name and text. Without `known`, the library is the built-in one."""
    cuts = [adventure.cut(text) for _name, text in files]
    sections = [section for each in cuts for section in each]
    found = adventure.survey(sections, known or _built_in())
    level = level or adventure.scene_level(sections)
    result = Report(
        kind="adventure",
        scenes=[],
        creatures=[Named(name=name) for name in found.creatures],
        tables=[],
        remarks=[],
        unknown=found.unknown,
        people=[person.name for person in found.people],
    )
    first = lines_above = 0  # The sections and the lines of the files above.
    by_section = {at: list(its) for at, its in groupby(found.remarks, lambda it: it.section)}
    for (name, text), cut in zip(files, cuts, strict=True):
        read = found.blocks[first : first + len(cut)]
        remarks = (it for index in range(len(cut)) for it in by_section.get(first + index, ()))
        notes = [(it.line - lines_above, _(it.template) % it.params) for it in remarks]
        first, lines_above = first + len(cut), lines_above + text.count("\n")
        title = PurePosixPath(name).stem
        for scene in adventure.scenes_of(cut, level):
            title = cut[scene.start].title or title
            result["scenes"].append(_scene(title, [it for index in scene for it in read[index]]))
        notes += _add_tables(result["tables"], PurePosixPath(name).stem, cut, read)
        prefix = name if len(files) > 1 else ""
        result["remarks"] += [at(prefix, at(line_place(n), note)) for n, note in sorted(notes)]
    return result


def _built_in() -> Known:
    pack = built_in_pack()
    creatures, items = (
        adventure.name_index(
            (name, entry.key) for entry in entries for name in versions(entry.name).values()
        )
        for entries in (pack.creatures, pack.items)
    )
    return Known(creatures, items)


def _scene(title: str, blocks: Sequence[Block]) -> ReportedScene:
    phrases = [phrase for block in blocks for phrase in block.phrases]
    headings = [heading for block in blocks for heading in adventure.headings_in(block)]
    return ReportedScene(
        title=title,
        headings=headings[1:] if headings[:1] == [title] else headings,
        aloud=[block.text for block in blocks if block.kind == "aloud"],
        rolls=[_roll(it) for it in phrases if isinstance(it, Roll)],
        foes=[ReportedFoes(name=it.name, count=it.count) for it in phrases if isinstance(it, Foes)],
    )


def _roll(roll: Roll) -> ReportedRoll:
    reported = ReportedRoll(
        ability=roll.ability, skill=roll.skill, difficulty=roll.difficulty, save=roll.save
    )
    if roll.alternatives:
        reported["alternatives"] = [
            Way(ability=i.ability, skill=i.skill) for i in roll.alternatives
        ]
    return reported


def _add_tables(
    tables: list[Facts], title: str, sections: Sequence[Section], read: Sequence[Sequence[Block]]
) -> Iterator[tuple[int, str]]:
    """It yields what was odd in them, each with its line."""
    line = 1
    for section, blocks in zip(sections, read, strict=True):
        title, done = section.title or title, 0
        for table in (it for block in blocks for it in block.phrases if isinstance(it, Table)):
            line, done = line + section.source.count("\n", done, table.start), table.start
            try:
                plan = _plan(table, table.title or title)
            except UnreadableError:
                yield line, _("This table has a die, but its rows could not be read.")
                continue
            tables += [described_table(each, plan.tables) for each in _tables(plan)]
            if plan.left_out:
                yield line, _("Some rows of this table could not be read.")
        line += section.source.count("\n", done)


def _plan(table: Table, name: str) -> Plan:
    heading = " ".join(name.split()) or _("Random table")
    return plan_of(read_text(f"# {heading}\n\n{table.markdown}"), Holdings())


def _tables(plan: Plan) -> list[RandomTable]:
    return [step.entry for step in plan.steps if isinstance(step.entry, RandomTable)]


@written_tables.tables_in.listen()
def tables_in(table: Table, name: str) -> list[RandomTable]:
    try:
        return _tables(_plan(table, name))
    except UnreadableError:
        return []
