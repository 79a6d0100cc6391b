"""What `veillee inspect --as adventure` prints, and the rows of an adventure's tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place
from campaign.library.importers.adventures.bundle import Bundle
from campaign.library.importers.adventures.importing import Choices, planned
from campaign.library.importers.creature_report import ReportedCreature, reported
from campaign.library.importers.files import read_text
from campaign.library.importers.inspecting import described_table
from campaign.library.importers.keying import Holdings
from campaign.library.importers.planning import Plan, plan_of
from campaign.story import written_tables
from campaign.story.adventures.aligning import Passage
from campaign.story.adventures.creatures import remarks_in_text
from campaign.story.adventures.outline import Heading, spans_of
from campaign.table.models import Facts
from rules import adventure
from rules.adventure import Block, Foes, Known, Roll, Table
from rules.packs import Entry, RandomTable
from rules.packs.built_in import built_in_pack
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


class Report(TypedDict):
    kind: str
    scenes: list[ReportedScene]
    creatures: list[ReportedCreature]  # Those whose stat block it has.
    tables: list[Facts]
    remarks: list[str]
    unknown: list[str]  # Likely creatures that neither it nor the library has.
    people: list[str]


def report_of_bundle(bundle: Bundle) -> Report:
    """As an import into a new campaign would read it."""
    incoming = planned(bundle, Choices())
    passages = [part.passage for part in incoming.rewrite.parts]
    headings = [Heading(*part.passage[:3], part.is_bare) for part in incoming.rewrite.parts]
    found = adventure.survey(passages, _known(bundle))
    scenes = [
        _scene(span.title, [it for blocks in found.blocks[span.start : span.end] for it in blocks])
        for span in spans_of(headings, incoming.level, incoming.title)
    ]
    notes = [(it.section, it.line, _(it.template) % it.params) for it in found.remarks]
    notes += [
        (*it[:2], each) for it in found.described.values() for each in remarks_in_text(it.block)
    ]
    tables: list[Facts] = []
    for index, line, table, name in _written_tables(passages, found.blocks):
        try:
            plan = _plan(table, name)
        except UnreadableError:
            notes.append((index, line, _("This table has a die, but its rows could not be read.")))
            continue
        tables += [described_table(each, plan.tables) for each in _tables(plan)]
        if plan.left_out:
            notes.append((index, line, _("Some rows of this table could not be read.")))
    return Report(
        kind="adventure",
        scenes=scenes,
        creatures=[reported(each.block) for each in found.described.values()],
        tables=tables,
        remarks=[*bundle.remarks, *_placed(notes, passages, names_files=len(bundle.notes) > 1)],
        unknown=found.unknown,
        people=[person.name for person in found.people],
    )


def _known(bundle: Bundle) -> Known:
    """The built-in creatures and items, and those of its own packs."""
    pack = built_in_pack()
    entries: list[tuple[str, Entry]] = [("creatures", it) for it in pack.creatures]
    entries += [("items", it) for it in pack.items]
    for path, reading in bundle.packs.items():
        try:
            entries += [(it.kind, it.entry) for it in plan_of(reading, Holdings()).steps]
        except UnreadableError as error:
            bundle.remarks.append(at(path, error.mistakes[0]))

    def index(wanted: str) -> dict[str, str]:
        own = (entry for kind, entry in entries if kind == wanted)
        return adventure.name_index(
            (name, it.key) for it in own for name in versions(it.name).values()
        )

    return Known(index("creatures"), index("items"))


def _placed(
    notes: list[tuple[int, int, str]], passages: Sequence[Passage], *, names_files: bool
) -> Iterator[str]:
    """Each note has a section's index and a line in it, and gets its line in its file."""
    lines_above, total = [], Counter[str]()
    for passage in passages:
        lines_above.append(total[passage.file])
        total[passage.file] += passage.source.count("\n")
    for index, line, note in sorted(notes):
        file = passages[index].file if names_files else ""
        yield at(file, at(line_place(lines_above[index] + line), note))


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
    shown = ReportedRoll(
        ability=roll.ability, skill=roll.skill, difficulty=roll.difficulty, save=roll.save
    )
    if roll.alternatives:
        shown["alternatives"] = [Way(ability=i.ability, skill=i.skill) for i in roll.alternatives]
    return shown


def _written_tables(
    passages: Sequence[Passage], read: Sequence[Sequence[Block]]
) -> Iterator[tuple[int, int, Table, str]]:
    """Each with its section's index, its line there, and its name."""
    for index, (passage, blocks) in enumerate(zip(passages, read, strict=True)):
        for table in (it for block in blocks for it in block.phrases if isinstance(it, Table)):
            line = passage.source.count("\n", 0, table.start) + 1
            yield index, line, table, table.title or passage.title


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
