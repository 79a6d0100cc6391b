"""The GM's list of tables to draw from. It reads their names, and never their rows."""

from collections import Counter
from typing import TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.content import shelf
from campaign.content.random_tables.actions import MAX_TIMES
from campaign.content.random_tables.models import DrawnRow
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.searching import folded, search_words
from campaign.table.view import View, section
from campaign.table.wording import in_language

MOST_LISTED = 12


class ListedTable(TypedDict):
    key: str
    name: str
    drawn: int  # Rows that have left it.


class TableList(TypedDict):
    all: list[ListedTable]
    many: bool
    most_draws: int


@section("tables")
def tables_section(view: View) -> TableList | None:
    names = shelf.names_of("tables") if view.seat.is_gm else {}
    if not names:
        return None
    out = Counter(table for table, _mark in {(row.table, row.mark) for row in DrawnRow.where()})
    listed = [
        ListedTable(key=key, name=in_language(it), drawn=out[key]) for key, it in names.items()
    ]
    listed.sort(key=lambda each: folded(each["name"]))
    return {"all": listed, "many": len(listed) > MOST_LISTED, "most_draws": MAX_TIMES}


@fragment("tables", "content/random_tables/choices.html", by=GM)
def choices(view: View, request: HttpRequest) -> Facts:
    words = search_words(request.GET.get("search", ""))
    tables = listed["all"] if (listed := tables_section(view)) else []
    found = [each for each in tables if all(word in folded(each["name"]) for word in words)]
    return {"found": found[:MOST_LISTED], "more": len(found[MOST_LISTED:])}


gm_tab("tables", gettext_lazy("Tables"), order=70, icon="table-2", place="left")
panel("tables", "content/random_tables/panel.html", slot="tables", order=5, by=GM)
