"""Taking recorded changes back, and finding what was done since that stands in the way."""

from collections.abc import Iterable, Iterator

from django.apps import apps
from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext as _

from campaign.table.journal import title_for_gm
from campaign.table.models import Entry, Facts, GameRow
from campaign.table.play import Play
from campaign.table.refusals import RefusalError

CREATED = [True, False]


def built_upon(play: Play, links: list[Entry]) -> list[str]:
    """The titles of later entries, still standing, whose work an undo would overwrite."""
    stakes = [
        (link.seq, *stake) for link in links for change in link.changes for stake in _stakes(change)
    ]
    return [
        title_for_gm(entry)
        for entry in (_later(play, links) if stakes else ())
        if any(
            change["id"] == row_id and (fields is None or fields & change["fields"].keys())
            for change in entry.changes
            for since, row_id, fields in stakes
            if entry.seq > since
        )
    ]


def time_has_passed(play: Play, links: list[Entry]) -> bool:
    return any(
        apps.get_model(change["model"]).time_field in change["fields"]
        for entry in _later(play, links)
        for change in entry.changes
    )


def _later(play: Play, links: list[Entry]) -> Iterable[Entry]:
    later = play.campaign.entries.filter(seq__gt=links[0].seq, undone=False, undoable=True)
    later = later.filter(undoes=None).exclude(changes=[])
    return later.exclude(step__in={link.step for link in links}).order_by("seq")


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


def _by_row(links: list[Entry]) -> list[list[Facts]]:
    """A row is reverted in one write, so that no limit cuts a counter short on the way."""
    rows: dict[str, list[Facts]] = {}
    for link in links:
        for change in link.changes:
            rows.setdefault(change["id"], []).append(change)
    return list(rows.values())


def _stakes(change: Facts) -> Iterator[tuple[str, set[str] | None]]:
    """Each row that reverting this touches, with the fields at stake; None for all of them."""
    row = _row_of(change)
    if change["fields"].get("archived") == CREATED:
        yield str(row.pk), None
        for relation in row._meta.related_objects:
            children = relation.field.model._default_manager.filter(**{relation.field.name: row})
            yield from ((str(pk), None) for pk in children.values_list("pk", flat=True))
    elif fields := set(change["fields"]) - row.counters:
        yield str(row.pk), fields | row.linked if fields & row.linked else fields
        yield from row.rests_on(fields)


def _row_of(change: Facts, *more: Facts) -> GameRow:
    too_old = _("This entry dates from an earlier version, and can no longer be undone.")
    try:
        row: GameRow = apps.get_model(change["model"])._default_manager.get(pk=change["id"])
    except (LookupError, ObjectDoesNotExist) as error:
        raise RefusalError(too_old) from error
    if not all(hasattr(row, field) for each in (change, *more) for field in each["fields"]):
        raise RefusalError(too_old)
    return row


def _named(row: GameRow, field: str) -> str:
    return f"{row} ({getattr(row._meta.get_field(field), 'verbose_name', field)})"
