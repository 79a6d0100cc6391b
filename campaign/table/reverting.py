"""Taking recorded changes back, and finding what was done since that stands in the way."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.apps import apps
from django.utils.translation import gettext as _

from campaign.table.journal import title_for_gm
from campaign.table.models import Change, Entry, Facts, GameRow
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.state import history
from campaign.table.state.rows import Held

CREATED = [True, False]


def built_upon(links: list[Entry]) -> list[str]:
    """The titles of later entries, still standing, whose work an undo would overwrite."""
    stakes = [
        (link.seq, *stake) for link in links for change in link.changes for stake in _stakes(change)
    ]
    return [
        title_for_gm(entry)
        for entry in (_later(links) if stakes else ())
        if any(
            change["id"] == row_id and (fields is None or fields & change["fields"].keys())
            for change in entry.changes
            for since, row_id, fields in stakes
            if entry.seq > since
        )
    ]


def time_has_passed(links: list[Entry]) -> bool:
    return any(
        apps.get_model(change["model"]).time_field in change["fields"]
        for entry in _later(links)
        for change in entry.changes
    )


def _later(links: list[Entry]) -> Iterable[Entry]:
    own = {link.step for link in links}
    later = history.oldest_first(after=links[0].seq, undone=False, undoable=True, undoes=None)
    return [entry for entry in later if entry.changes and entry.step not in own]


def revert(play: Play, links: list[Entry]) -> list[str]:
    """Take their changes back, and name the fields that were no longer as they left them."""
    moved_on = []
    for changes in reversed(_by_row(links)):
        row = _row_of(*changes)
        values: Facts = {}
        for change in reversed(changes):
            for field, (before, after) in change["fields"].items():
                current = values.get(field, row.stored(field))
                values[field] = current - (after - before) if field in row.counters else before
                if field not in row.counters and current not in (before, after):
                    moved_on.append(_named(row, field))
        play.change(row, **values)
        for field in row.counters & values.keys():
            if getattr(row, field) != values[field]:
                words = {"what": _named(row, field), "value": getattr(row, field)}
                play.warnings.append(_("%(what)s stops at its limit, %(value)s.") % words)
    return moved_on


def _by_row(links: list[Entry]) -> list[list[Change]]:
    """A row is reverted in one write, so that no limit cuts a counter short on the way."""
    rows: dict[str, list[Change]] = {}
    for link in links:
        for change in link.changes:
            rows.setdefault(change["id"], []).append(change)
    return list(rows.values())


def _stakes(change: Change) -> Iterator[tuple[str, set[str] | None]]:
    """Each row that reverting this touches, with the fields at stake; None for all of them."""
    row = _row_of(change)
    if change["fields"].get("archived") == CREATED:
        yield str(row.pk), None
        for relation in row._meta.related_objects:
            model: Any = relation.related_model
            if issubclass(model, Held):
                link = {relation.field.name: row}
                children = (*model.where(**link), *model.archived_rows(**link))
                yield from ((str(child.pk), None) for child in children)
    elif fields := set(change["fields"]) - row.counters:
        yield str(row.pk), fields | row.linked if fields & row.linked else fields
        yield from row.rests_on(fields)


def _row_of(change: Change, *more: Change) -> GameRow:
    too_old = _("This entry dates from an earlier version, and can no longer be undone.")
    try:
        row: GameRow | None = apps.get_model(change["model"]).fetch(change["id"])
    except LookupError as error:
        raise RefusalError(too_old) from error
    if not row or not all(
        hasattr(row, name) for each in (change, *more) for name in each["fields"]
    ):
        raise RefusalError(too_old)
    return row


def _named(row: GameRow, field: str) -> str:
    return f"{row} ({getattr(row._meta.get_field(field), 'verbose_name', field)})"
