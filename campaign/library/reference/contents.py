"""One reader's copy of the reference, and its search. What is not in it cannot be reached."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.library.reference.ailments import disease_page, radiation_page
from campaign.library.reference.checks import checks_page
from campaign.library.reference.damage_types import damage_pages
from campaign.library.reference.fights import attack_page, duel_page, turns_page
from campaign.library.reference.gear import gear_page, loot_page, spells_page
from campaign.library.reference.hazards import hazards_page, light_page
from campaign.library.reference.health import health_page, wounds_page
from campaign.library.reference.night import night_pages
from campaign.library.reference.pages import Heading, Page, Paragraph, as_text
from campaign.library.reference.readers import Reader
from campaign.library.reference.statuses import status_pages
from campaign.library.reference.supplies import supplies_page
from campaign.library.reference.survival import survival_page
from campaign.library.reference.travel import clock_page, travel_page
from campaign.table.searching import folded, search_words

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


@dataclass(frozen=True)
class Match:
    page: Page
    passage: Paragraph  # The one that holds most of the words, with its mark.
    rank: tuple[int, ...]


def matches(pages: Iterable[Page], search: str) -> list[Match]:
    """The pages that hold every word: first by their title, then by their headings."""
    words = search_words(search)
    found = filter(None, (_match(page, words) for page in pages))
    return sorted(found, key=lambda match: match.rank, reverse=True)


def _match(page: Page, words: list[str]) -> Match | None:
    def held(*texts: str) -> int:
        text = folded(" ".join(map(as_text, texts)))
        return sum(word in text for word in words)

    passages = page.passages
    headings = [page.about, *(each.text for each in page.blocks if isinstance(each, Heading))]
    if held(page.title, *headings, *(each.text for each in passages)) < len(words):
        return None
    best = max(passages, key=lambda each: held(each.text))
    return Match(page, best, (held(page.title), held(*headings), held(best.text)))
