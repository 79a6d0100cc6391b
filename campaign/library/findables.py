"""What Ctrl K finds: each reader's own copy of the rules, and the GM's library."""

from collections.abc import Iterator

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaign.content import shelf
from campaign.content.modules import has_list, is_in_use
from campaign.library.kinds import HEADINGS, heading_of
from campaign.library.reference.contents import pages_for
from campaign.library.reference.pages import Heading, as_text
from campaign.library.reference.readers import reader_of
from campaign.table.actions import GM, SEATED
from campaign.table.finding import Findable, findable_action, findables
from campaign.table.searching import folded
from campaign.table.view import View
from campaign.table.wording import in_language
from rules.packs import KINDS


@findables(order=55, by=SEATED)
def _rules(view: View) -> Iterator[Findable]:
    kind = pgettext("findable", "Rule")
    for page in pages_for(reader_of(view)).values():
        headings = " ".join(as_text(it.text) for it in page.blocks if isinstance(it, Heading))
        text = folded(" ".join(as_text(each.text) for each in page.passages))
        opens = {"popup": f"part/rules?topic={page.topic}"}
        yield Findable(as_text(page.title), kind, "scale", opens, page.about, headings, text)


@findables(order=70, by=GM)
def _library(view: View) -> Iterator[Findable]:
    """Each opens on its shelf, where it can be edited, given or put in play."""
    about, words = gettext("Library"), {key: str(each.one) for key, each in HEADINGS.items()}
    for kind in filter(has_list, KINDS):
        own, usual = shelf.own_rows(kind), shelf.built_in(kind)
        for key, written in shelf.names_of(kind).items():
            if key in own or is_in_use(usual[key]):
                data = own[key].data if key in own else {"kind": getattr(usual[key], "kind", "")}
                name = in_language(written)
                opens = {"goto": "library", "fill": "#library-search", "with": name}
                opens["id"] = f"{kind}/{key}"
                yield Findable(name, words[heading_of(kind, data)], "library-big", opens, about)


findable_action(_("Open the rules reference"), "scale", by=SEATED, popup="part/rules")
findable_action(_("Write something new"), "pencil", goto="library", reach="#library-new")
findable_action(_("Change the kit"), "scale", popup="part/kits")
