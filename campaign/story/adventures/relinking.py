"""Links follow a heading that is renamed."""

import re
from collections.abc import Mapping

from campaign.story.adventures.models import Adventure
from campaign.story.adventures.names import NOT_A_WORD, ROOM_NUMBER, loose, passage_named
from campaign.story.adventures.outline import parts_of
from campaign.story.adventures.rewriting import apply_rewrite, passage_of, plan_rewrite
from campaign.story.cast.people import person_named
from campaign.table.play import Play
from rules.adventure import cut

WIKI_LINK = re.compile(r"(\[\[(?!/)([^\[\]|#\n]*+#)?)([^\[\]|#\\\n]++)(?=\]\]|\\?\|)")
ANCHOR = re.compile(r"(?<=\]\(#)[\w-]++(?=\))")
NOT_IN_A_LINK = re.compile(r"[\[\]|#\\]")


def redirect_links(play: Play, adventure: Adventure, renamed: Mapping[str, str]) -> None:
    """Given each new title by the former one. A link that still leads somewhere is left alone."""
    headings: dict[str, str] = {}
    names: dict[str, str] = {}  # For a link with no "#", which may also name a note or a person.
    for pair in renamed.items():
        for former, title in (pair, [ROOM_NUMBER.sub("", each) for each in pair]):
            title = " ".join(NOT_IN_A_LINK.sub(" ", title).split())
            if loose(former) and loose(title) and not passage_named(adventure, f"#{former}", ""):
                headings[loose(former)] = title
                if not (passage_named(adventure, former, "") or person_named(former)):
                    names[loose(former)] = title

    def wiki_link(link: re.Match[str]) -> str:
        return link[1] + (headings if link[2] else names).get(loose(link[3]), link[3])

    def anchor(link: re.Match[str]) -> str:
        title = headings.get(loose(link[0]))
        return NOT_A_WORD.sub("-", title.lower()).strip("-") if title else link[0]

    for part in parts_of(adventure) if headings else ():
        source = ANCHOR.sub(anchor, WIKI_LINK.sub(wiki_link, part.source))
        if source != part.source:
            title = cut(source)[0].title if part.level else part.title
            new = passage_of(part)._replace(title=title, source=source)
            apply_rewrite(play, adventure, plan_rewrite([part], [new]))
