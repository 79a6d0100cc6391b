"""Finding pages by their words, whatever the case and the accents."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.library.reference.pages import Heading, Page, Paragraph, as_text
from campaign.table.searching import folded, search_words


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
