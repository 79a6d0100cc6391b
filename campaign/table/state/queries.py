"""Every read of the database that a state makes: to load, and for what it does not hold."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaign.table.models import Entry
from campaign.table.state.rows import Held, Record, layout_of, row_of
from campaign.table.state.values import frozen

ENTRY_JSON = ("facts", "gm_facts", "changes", "dice", "replay")
ENTRY_WORDS = ("words", "gm_words")  # Only searches read them.


def records(campaign_id: UUID, model: type[Held], **lookups: Any) -> dict[Held, Record]:
    layout = layout_of(model)
    rows = model._base_manager.filter(**{model.campaign_path: campaign_id}).filter(**lookups)
    return {
        row_of(model, values[model._meta.pk.attname]): layout.linked(
            {"archived": False} | {name: frozen(value) for name, value in values.items()}
        )
        for values in rows.values(*(name for name in layout.fields if name not in layout.media))
    }


def journal(campaign_id: UUID) -> QuerySet[Entry]:
    return Entry._base_manager.filter(campaign_id=campaign_id).defer(*ENTRY_WORDS)


def entries(stored: QuerySet[Entry]) -> list[Entry]:
    found = list(stored)
    for entry in found:
        vars(entry).update({name: frozen(getattr(entry, name)) for name in ENTRY_JSON})
    return found
