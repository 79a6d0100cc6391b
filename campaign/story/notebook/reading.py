"""Which pages a seat may read. Loading one through these is the permission check."""

from collections.abc import Hashable
from uuid import UUID

from campaign.creatures.sheets.access import controls
from campaign.creatures.sheets.models import Creature
from campaign.story.notebook.models import Page
from campaign.table.models import Facts, Seat
from campaign.table.state.rows import Rows


def reaches(page: Page, seat: Seat) -> bool:
    """A private page goes to whoever plays one of its characters now."""
    if seat.is_gm or page.everyone:
        return True
    return not seat.is_screen and any(controls(seat, each) for each in readers_of(page))


def readers_of(page: Page) -> Rows[Creature]:
    return Creature.among(page.readers).where(in_party=True)


def readable(seat: Seat) -> Rows[Page]:
    return Rows(each for each in Page.where() if reaches(each, seat))


def readable_page(seat: Seat, written_id: object) -> Page | None:
    try:
        page = Page.find(UUID(str(written_id)))
    except ValueError:
        return None
    return page if page and reaches(page, seat) else None


def source_of(page: Page) -> Hashable:
    """The same for each showing of one passage, even if it was reworded in between."""
    return page.kind, page.block or page.part or str((page.title, page.text))


def is_withdrawn(facts: Facts, seat: Seat) -> bool:
    """Whether the page that an entry quotes has been taken from this seat."""
    return readable_page(seat, facts.get("page")) is None
