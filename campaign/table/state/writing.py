"""Writes that no undo takes back, such as those to seats. The game is written through `Play`."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model
from django.utils import timezone

from campaign.table.models import Ordered
from campaign.table.state.loading import new_record
from campaign.table.state.rows import Held, Row, current, layout_of, row_of
from campaign.table.state.values import as_stored


def add(model: type[Row], **values: Any) -> Row:
    state = current.state
    if "campaign" in layout_of(model).links:
        values["campaign_id"] = state.campaign.pk
    if issubclass(model, Ordered):
        assign(state.campaign, last_row_serial=state.campaign.last_row_serial + 1)
        values |= {"serial": state.campaign.last_row_serial, "created_at": timezone.now()}
    record = new_record(model, **values)
    row = row_of(model, record[model._meta.pk.attname])
    state.write(row, record | {"archived": record.get("archived", False)})
    return row


def assign(row: Held, **values: Any) -> None:
    """A foreign key is given by its id."""
    layout = layout_of(row._meta.model)
    for name, value in values.items():
        if type(value) is not layout.plain[name]:
            values[name] = as_stored(layout.fields[name], value)
    current.state.write(row, values)


def remove(*rows: Held) -> None:
    for row in rows:
        current.state.write(row, {"archived": True})


def store(row: Model) -> None:
    """Add a row of a model that the state does not hold, such as a picture."""
    current.state.other_rows.append(row)


def also(write: Callable[[], object]) -> None:
    """Any other write to what the state does not hold. It runs in the same transaction."""
    current.state.other_writes.append(write)
