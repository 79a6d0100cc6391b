"""What an import would do, for the GM to see and adjust before anything is stored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple, TypedDict

from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content import shelf
from campaign.content.files.errors import UnreadableError, at, listed, quoted
from campaign.library.importers.adventures.bundle import Bundle
from campaign.library.importers.adventures.importing import Choices, Incoming, planned
from campaign.library.importers.keying import Holdings
from campaign.library.importers.planning import PlannedEntry, plan_of
from campaign.library.importers.views import FATES
from campaign.story import written_tables
from campaign.story.adventures.aligning import Passage
from campaign.story.adventures.creatures import remarks_in_text
from campaign.story.adventures.editing import conflict_warning
from campaign.story.adventures.models import LONGEST_TITLE, Adventure, Part
from campaign.story.adventures.names import library_keys, meanings, picture_key, spellings
from campaign.story.adventures.outline import Heading, parts_of, spans_of
from campaign.story.adventures.panels import level_choices
from campaign.story.adventures.updating import earlier_version
from campaign.story.cast.people import person_named
from campaign.story.steps.conditions import conditions_in
from campaign.story.steps.reading import name_and_rest, split
from campaign.story.steps.registry import kinds_by_word
from campaign.table.forms import MAX_KEYS
from campaign.table.models import Facts
from campaign.table.searching import folded
from campaign.table.state.rows import current
from campaign.table.wording import in_language
from rules import adventure
from rules.adventure import Block, Known, Survey
from rules.adventure.people import CAST_HEADING
from rules.table_text import versions

MOST_SCENES = 400
MOST_BUTTONS_OF_A_SCENE = 40
MOST_REMARKS = 100
ALOUD = "eye"
# Each kind of button goes by its icon.
ICONS = {
    adventure.Roll: "dices",
    adventure.Dice: "dices",
    adventure.Damage: "heart-crack",
    adventure.Foes: "swords",
    adventure.Loot: "coins",
    adventure.Shop: "store",
    adventure.Table: "table-2",
    adventure.Link: "arrow-right",
    adventure.Step: "hourglass",
}
LABELS = {
    ALOUD: _("To read aloud"),
    "dices": _("Rolls"),
    "heart-crack": _("Damage"),
    "swords": _("Enemies"),
    "coins": _("Loot"),
    "store": _("Prices"),
    "table-2": _("Tables"),
    "arrow-right": _("Links"),
    "hourglass": _("Steps"),
}


class Button(TypedDict):
    icon: str
    words: str


class Group(NamedTuple):
    label: object
    size: int
    names: str


def preview_of(bundle: Bundle, choices: Choices, *, may_guess: bool) -> Facts:
    incoming = planned(bundle, choices)
    passages = [each.passage for each in incoming.rewrite.parts]
    if may_guess and (earlier := earlier_version(incoming.title, passages)):
        return preview_of(bundle, replace(choices, former=earlier), may_guess=False)
    entries = list(_entries(bundle))
    found = adventure.survey(passages, known := _known(entries))
    read = {key: it.block.name for key, it in found.described.items() if it.block.is_playable}
    at_hand = {*known.creatures, *read}
    lacking = [
        *found.unknown,
        *(it for it in found.creatures if adventure.name_key(it) not in at_hand),
    ]
    buttons = [list(_buttons(blocks)) for blocks in found.blocks]
    counts = Counter(each["icon"] for own in buttons for each in own)
    remarks = list(dict.fromkeys([*bundle.remarks, *_remarks(incoming, passages, found)]))
    people = _people(bundle, found)
    return {
        "title": incoming.title,
        "campaign_name": current.state.campaign.name,
        "longest_title": LONGEST_TITLE,
        "earlier": [{"id": str(each.pk), "title": each.title} for each in Adventure.where()],
        "counts": [
            {"icon": k, "label": it, "count": counts[k]} for k, it in LABELS.items() if counts[k]
        ],
        "foes": [capfirst(name) for name in lacking if not person_named(name)][:MAX_KEYS],
        "creatures": sorted(map(in_language, shelf.names_of("creatures").values()), key=folded),
        "people": people[:MAX_KEYS],
        "carried": [*_groups([(_("Stat blocks"), [*read.values()])]), *_carried(bundle, entries)],
        "remarks": remarks[:MOST_REMARKS],
        "more_remarks": len(remarks[MOST_REMARKS:]),
        **_outline(incoming, buttons),
        **_changes(incoming),
        **_pictures(bundle),
    }


def _entries(bundle: Bundle) -> Iterator[PlannedEntry]:
    for path, reading in bundle.packs.items():
        try:
            plan = plan_of(reading, Holdings(of_the_table=True))
        except UnreadableError as error:
            bundle.remarks.append(at(path, error.mistakes[0]))
        else:
            bundle.remarks += [at(path, each) for each in plan.left_out]
            yield from plan.steps


def _known(coming: Sequence[PlannedEntry]) -> Known:
    def names(kind: str) -> dict[str, str]:
        entries = (each.entry for each in coming if each.kind == kind)
        written = ((name, it.key) for it in entries for name in versions(it.name).values())
        return library_keys(kind) | adventure.name_index(written)

    return Known(names("creatures"), names("items"))


def _buttons(blocks: Sequence[Block]) -> Iterator[Button]:
    for block in blocks:
        if block.kind == "aloud":
            yield {"icon": ALOUD, "words": quoted(block.text)}
        for phrase in block.phrases:
            yield {"icon": ICONS[type(phrase)], "words": quoted(phrase.words)}


def _outline(incoming: Incoming, buttons: Sequence[list[Button]]) -> Facts:
    headings = [
        Heading(
            *new.passage[:3], new.former.is_bare if new.former and new.is_as_before else new.is_bare
        )
        for new in incoming.rewrite.parts
    ]
    spans = spans_of(headings, incoming.level, incoming.title or current.state.campaign.name)
    scenes = []
    for span in spans[:MOST_SCENES]:
        own = [each for section in buttons[span.start : span.end] for each in section]
        shown = {"count": len(own), "buttons": own[:MOST_BUTTONS_OF_A_SCENE]}
        scenes.append({"title": span.title, "depth": min(span.depth, 2), **shown})
    return {
        "scenes": scenes,
        "more_scenes": len(spans[MOST_SCENES:]),
        "level": incoming.level,
        "levels": level_choices(headings, incoming.level),
    }


def _changes(incoming: Incoming) -> Facts:
    if not (incoming.update and incoming.choices.former):
        return {}
    parts = incoming.rewrite.parts
    changed = (
        it for it in parts if it.former and it.former.source.strip() != it.passage.source.strip()
    )

    def titles(sections: Iterable[Passage | Part]) -> list[str]:
        return [each.title or PurePosixPath(each.file).stem or "…" for each in sections]

    groups = {
        _("Added"): titles(each.passage for each in parts if not each.former),
        _("Changed"): titles(each.passage for each in changed),
        _("Removed"): titles(incoming.rewrite.removed),
    }
    conflicts = incoming.update.conflicts
    return {
        "former": str(incoming.choices.former.pk),
        "changes": _groups(groups.items()),
        "edited_here": incoming.update.edited_here,
        "keep_edits": incoming.choices.keep_edits,
        "conflicts": conflict_warning(conflicts) if conflicts else "",
    }


def _groups(named: Iterable[tuple[object, list[str]]]) -> list[Group]:
    return [Group(label, len(names), listed(names)) for label, names in named if names]


def _people(bundle: Bundle, found: Survey) -> list[str]:
    """Those that the text introduces, and the notes of a folder such as "NPCs"."""
    paths = (PurePosixPath(note.path) for note in bundle.notes)
    filed = (it.stem for it in paths if CAST_HEADING.search(folded(it.parent.name)))
    coming = {person.name for person in bundle.manifest.cast}
    names = dict.fromkeys([*(person.name for person in found.people), *filed])
    return [name for name in names if name not in coming and not person_named(name)]


def _carried(bundle: Bundle, entries: Sequence[PlannedEntry]) -> list[Group]:
    maps = [*(it.stem for it in bundle.plans), *(it.settings.name for it in bundle.manifest.maps)]
    files = {
        _("Maps"): maps,
        _("Pictures"): [each.stem for each in bundle.pictures],
        _("Sounds"): [each.stem for each in bundle.sounds],
        _("People"): [each.name for each in bundle.manifest.cast],
    }
    shelved = _("Library")
    library = {
        f"{shelved} · {label}": [in_language(it.entry.name) for it in entries if it.fate == fate]
        for fate, label in FATES.items()
        if fate != "unchanged"
    }
    return _groups([*files.items(), *library.items()])


def _pictures(bundle: Bundle) -> Facts:
    likely = set(bundle.likely_maps())
    offered = [
        {"place": place, "name": quoted(file.stem), "is_map": file in likely}
        for place, file in enumerate(bundle.pictures)
        if not bundle.plan_of(file)
    ]
    offered.sort(key=lambda each: not each["is_map"])
    return {"pictures": offered[: MAX_KEYS - 1], "has_maps": bool(likely)}


def _is_a_step(text: str) -> bool:
    """By its first word alone: what it names may come with this very import."""
    return all(conditions_in(it) or name_and_rest(it, kinds_by_word())[0] for it in split(text))


def _remarks(incoming: Incoming, passages: Sequence[Passage], found: Survey) -> Iterator[str]:
    """Each after the heading that it is under."""
    former = incoming.choices.former
    stored = next(iter(parts_of(former)), None) if former else None
    coming = {name for file in incoming.bundle.pictures for name in spellings(file.path)}
    notes = [(it.section, gettext(it.template) % it.params) for it in found.remarks]
    notes += [
        (it.section, each) for it in found.described.values() for each in remarks_in_text(it.block)
    ]
    for index, (passage, blocks) in enumerate(zip(passages, found.blocks, strict=True)):
        for picture in (it for block in blocks for it in block.all_pictures if not it.is_remote):
            is_coming = not coming.isdisjoint(meanings(picture.target, passage.file))
            if not (is_coming or picture_key(picture.target, stored)):
                cause = gettext(
                    "The picture “%s” is not among these files. Upload it in its place."
                )
                notes.append((index, cause % quoted(picture.target)))
        for phrase in (it for block in blocks for it in block.phrases):
            if isinstance(phrase, adventure.Step) and not _is_a_step(phrase.text):
                notes.append((index, gettext("“%s” is not a step.") % quoted(phrase.text)))
            if isinstance(phrase, adventure.Table) and not written_tables.tables_in.ask(phrase, ""):
                notes.append(
                    (index, gettext("This table has a die, but its rows could not be read."))
                )
    for index, note in sorted(notes, key=lambda each: each[0]):
        yield at(quoted(passages[index].title or PurePosixPath(passages[index].file).stem), note)
