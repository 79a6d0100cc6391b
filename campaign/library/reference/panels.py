"""The reference in its dialog: a page, the index, or what a search finds."""

from django.http import HttpRequest

from campaign.library.reference.contents import matches, pages_for
from campaign.library.reference.pages import Page, sign
from campaign.library.reference.readers import reader_of
from campaign.table.actions import SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.searching import MAX_SEARCH_LENGTH
from campaign.table.view import View


@fragment("rules", "library/reference/rules.html", by=SEATED)
def reference(view: View, request: HttpRequest) -> Facts:
    """A topic that is not in this copy gives the index, just as one that does not exist."""
    reader = reader_of(view)
    pages = pages_for(reader)
    search = request.GET.get("search", "")[:MAX_SEARCH_LENGTH].strip()
    shown: Facts = {
        "core": reader.book.core.key,
        "search": search,
        "signs": {"ruling": sign("ruling"), "option": sign("option")},
    }
    if page := pages.get(request.GET.get("topic", "")):
        return shown | {
            "page": page,
            "parent": pages.get(page.parent),
            "children": _children(pages, page),
            "related": [pages[topic] for topic in page.related if topic in pages],
        }
    return shown | {
        "typing": "typing" in request.GET,  # The search box stays, and gets only what is under it.
        "matches": matches(pages.values(), search) if search else [],
        "chapters": [(each, _children(pages, each)) for each in pages.values() if not each.parent],
    }


def _children(pages: dict[str, Page], parent: Page) -> list[Page]:
    return [each for each in pages.values() if each.parent == parent.topic]
