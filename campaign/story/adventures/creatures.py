"""An adventure's stat blocks are creatures of the library, which follow the edits of its text."""

import json
from collections.abc import Sequence

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.content import shelf
from campaign.content.files.errors import at, quoted
from campaign.content.stat_blocks import lacking_words, remarks_on, unknown_words, writer_for
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.names import library_keys
from campaign.story.adventures.outline import parts_of
from campaign.story.adventures.rewriting import sections_of, text_rewritten
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.state.remembering import remembered
from rules.adventure import Section, name_index, name_key
from rules.adventure.creature_figures import described_in
from rules.packs import CreatureSpec
from rules.stat_blocks.printed import ESSENTIAL, StatBlock
from rules.table_text import versions

MOST_WARNINGS = 3
NEIGHBOURS = 10


@remembered
def own_creatures(adventure: Adventure) -> dict[str, str]:
    """The keys of those that came with it, by `name_key`."""
    names = shelf.names_of("creatures")
    keys = (key for key in adventure.library_keys.get("creatures", ()) if key in names)
    return name_index((name, key) for key in keys for name in versions(names[key]).values())


@text_rewritten.listen()
def follow_edit(
    play: Play,
    adventure: Adventure,
    old: list[Section],
    new: list[Section],
    /,
    *,
    after: Part | None,
    before: Part | None,
) -> None:
    """A stat block may spread over the sections around those that changed."""
    parts = parts_of(adventure) if after or before else []
    start = parts.index(after) + 1 if after else 0
    end = parts.index(before) if before else len(parts)
    above = sections_of(parts[max(0, start - NEIGHBOURS) : start])
    below = sections_of(parts[end : end + NEIGHBOURS])
    was, now = (_blocks([*above, *each, *below]) for each in (old, new))
    if was or now:
        _store(play, adventure, was, now)


def _store(
    play: Play, adventure: Adventure, was: dict[str, StatBlock], now: dict[str, StatBlock]
) -> None:
    """Only what the edit changed is written, so the GM's other changes to an entry stay."""
    own, taken = own_creatures(adventure), set(shelf.names_of("creatures"))
    writer, entries, warnings = writer_for(shelf.names_of), [], []
    for name, block in now.items():
        written = writer.creature(block)
        former = writer.creature(was[name]) if name in was and name in own else None
        if name in was and written == (former or writer.creature(was[name])):
            continue
        if not block.is_playable:
            warnings += remarks_in_text(block)
            continue
        taken.add(key := own.get(name) or shelf.key_for(block.name, taken))
        base = _entry(key) if former else _model(block)
        changed = {
            it for it in {*written, *(former or ())} if written.get(it) != (former or {}).get(it)
        }
        kept = {field: value for field, value in base.items() if field not in changed}
        if entry := _checked(written | kept | {"key": key}):
            entries.append(entry)
            warnings += [] if base else remarks_in_text(block)
        else:
            warnings.append(
                _("The stat block of “%s” has a figure that no sheet can hold.") % block.name
            )
    warnings += [unknown_words(writer.unknown)] if entries and writer.unknown else []
    play.warnings += warnings[:MOST_WARNINGS]
    gone = _remove(
        play, adventure, {own[it]: was[it] for it in was.keys() - now.keys() if it in own}
    )
    if entries or gone:
        shelf.store(play, "creatures", entries)
        keys = {
            *adventure.library_keys.get("creatures", ()),
            *(each.key for each in entries),
        } - gone
        play.change(adventure, library_keys={**adventure.library_keys, "creatures": sorted(keys)})


def remarks_in_text(block: StatBlock) -> list[str]:
    if block.is_playable:
        return [*remarks_on(block, block.missing)]
    lacking = lacking_words([each for each in block.missing if each in ESSENTIAL])
    return [at(quoted(block.name), _(block.mistake) if block.mistake else lacking)]


def as_in_the_text(adventure: Adventure) -> set[str]:
    """The keys of the entries that its text alone would make again."""
    own, blocks = own_creatures(adventure), _blocks(sections_of(parts_of(adventure)))
    return {
        own[name] for name in own.keys() & blocks.keys() if _is_as_printed(own[name], blocks[name])
    }


def _blocks(sections: Sequence[Section]) -> dict[str, StatBlock]:
    return {name: each.block for name, each in described_in(sections).items()}


def _entry(key: str) -> Facts:
    return shelf.as_written(shelf.entry_of("creatures", key))


def _model(block: StatBlock) -> Facts:
    """A few figures, as in "Wolf: AC 15, HP 9", adjust the library's creature of that name."""
    key = library_keys("creatures").get(name_key(block.name))
    is_brief = not (block.attacks or block.scores or block.modifiers)
    return _entry(key) if key and is_brief else {}


def _checked(written: Facts) -> CreatureSpec | None:
    try:
        return CreatureSpec.model_validate_json(json.dumps(written))
    except ValidationError:
        return None


def _is_as_printed(key: str, block: StatBlock) -> bool:
    printed = _checked(writer_for(shelf.names_of).creature(block) | {"key": key})
    return bool(printed == shelf.entry_of("creatures", key))


def _remove(play: Play, adventure: Adventure, gone: dict[str, StatBlock]) -> set[str]:
    """Those whose block has left the whole text, unless the GM has changed them in the library."""
    left = _blocks(sections_of(parts_of(adventure))) if gone else {}
    rows = shelf.own_rows("creatures")
    keys = {
        key
        for key, block in gone.items()
        if key in rows and name_key(block.name) not in left and _is_as_printed(key, block)
    }
    for key in sorted(keys):
        play.change(rows[key], archived=True)
    return keys
