"""One reader's copy of the reference. What is not in it can be neither opened, linked nor found."""

from campaign.library.reference.attacks import attack_page
from campaign.library.reference.checks import checks_page
from campaign.library.reference.clock import clock_page
from campaign.library.reference.damage_types import damage_pages
from campaign.library.reference.disease import disease_page
from campaign.library.reference.fights import duel_page, turns_page
from campaign.library.reference.gear import gear_page, loot_page, spells_page
from campaign.library.reference.hazards import hazards_page
from campaign.library.reference.health import health_page
from campaign.library.reference.light import light_page
from campaign.library.reference.night import night_pages
from campaign.library.reference.pages import Page
from campaign.library.reference.radiation import radiation_page
from campaign.library.reference.readers import Reader
from campaign.library.reference.statuses import status_pages
from campaign.library.reference.supplies import supplies_page
from campaign.library.reference.survival import survival_page
from campaign.library.reference.travel import travel_page
from campaign.library.reference.wounds import wounds_page

GENERAL = (checks_page, attack_page, turns_page, health_page, gear_page, spells_page, loot_page)


def pages_for(reader: Reader) -> dict[str, Page]:
    options, pages = reader.book.options, [write(reader) for write in GENERAL]
    if reader.knows("duel"):
        pages.append(duel_page(reader))
    journey = (
        (clock_page, True),
        (travel_page, options.travel),
        (survival_page, options.survival),
        (supplies_page, options.hunger or options.thirst),
        (light_page, options.hazards),
        (hazards_page, options.hazards),
        (wounds_page, options.survival or options.disease or options.radiation),
        (disease_page, options.disease),
        (radiation_page, options.radiation),
    )
    pages += [write(reader) for write, is_on in journey if is_on]
    if options.damage_types:
        pages += damage_pages(reader)
    pages += status_pages(reader)
    if options.night:
        pages += night_pages(reader)
    return {page.topic: page for page in pages}
