"""The GM's Library tab: its search and its shelves."""

from collections import Counter

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.library import finding
from campaign.library.kinds import HEADINGS
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.searching import search_words
from campaign.table.view import View, section

MOST_LISTED = 100


@section("library", page_only=True)
def library_section(view: View) -> list[dict[str, str]]:
    """The kinds of entry, each with its key and the word for one of them."""
    return [{"key": key, "one": str(each.one)} for key, each in HEADINGS.items()]


@fragment("shelves", "library/shelves.html", by=GM)
def shelves(view: View, request: HttpRequest) -> Facts:
    words = search_words(request.GET.get("search", ""))
    found, chosen = finding.entries(words), request.GET.get("shelf", "")
    counts = dict.fromkeys(HEADINGS, 0) | Counter(each.heading for each in found)
    if chosen in HEADINGS:
        found = [each for each in found if each.heading == chosen]
    elif not words:
        found = [each for each in found if each.own]
    return {
        "searching": bool(words),
        "chosen": chosen if chosen in HEADINGS else "",
        "one": HEADINGS[chosen].one if chosen in HEADINGS else "",
        "shelves": [
            {"key": key, "name": HEADINGS[key].many, "count": count}
            for key, count in counts.items()
            if count or not words or key == chosen
        ],
        "entries": found[:MOST_LISTED],
        "more": len(found[MOST_LISTED:]),
        "others": [*finding.elsewhere(view, words)][:MOST_LISTED] if words and not chosen else [],
    }


gm_tab("library", gettext_lazy("Library"), order=60, columns=("packs",))
panel("library", "library/library.html", slot="library", order=10, by=GM)
