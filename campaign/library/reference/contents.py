"""One reader's copy of the reference, its search and its dialog. Nothing else can be reached."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.creatures.saved_rolls.choices import has_any
from campaign.library.reference.ailments import disease_page, radiation_page
from campaign.library.reference.checks import checks_page
from campaign.library.reference.damage_types import damage_page, type_pages
from campaign.library.reference.effects import effects_page
from campaign.library.reference.fights import attack_page, duel_page, turns_page
from campaign.library.reference.gear import gear_page, loot_page, spells_page
from campaign.library.reference.growth import growth_page, is_in_use
from campaign.library.reference.hazards import hazards_page, light_page
from campaign.library.reference.health import health_page, wounds_page
from campaign.library.reference.money import money_page
from campaign.library.reference.night import event_pages, night_page
from campaign.library.reference.pages import Block, Heading, Links, Page, Paragraph, as_text, sign
from campaign.library.reference.readers import Reader, reader_of
from campaign.library.reference.saved_rolls import saved_rolls_page
from campaign.library.reference.statuses import status_pages, statuses_page
from campaign.library.reference.survival import survival_page
from campaign.library.reference.travel import clock_page, supplies_page, supplies_title, travel_page
from campaign.table.actions import SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.searching import MAX_SEARCH_LENGTH, folded, search_words
from campaign.table.view import View

Writer = Callable[[Reader], Iterable[Block]]
# Each chapter's topic, its title, and what the index says under it.
CHAPTERS: dict[Writer, tuple[str, object, object]] = {
    checks_page: ("checks", _("Checks and saves"), _("Abilities, difficulty, advantage")),
    saved_rolls_page: ("saved-rolls", _("Saved rolls"), _("Bands, shares, advantage")),
    attack_page: ("attack", _("Attacks"), _("Hits, damage, criticals, traps")),
    turns_page: ("turns", _("Initiative and turns"), _("Rounds, delaying, fleeing")),
    health_page: ("health", _("Hit points and healing"), _("0 HP, medical kits, death")),
    gear_page: ("gear", _("Gear and defence"), _("Weapons, armour, the party’s bag")),
    spells_page: ("spells", _("Spells"), _("Casting and concentration")),
    effects_page: ("effects", _("Effects with a save"), _("Areas, halves, resistance, costs")),
    loot_page: ("loot", _("Loot"), _("Searching a body or a cache")),
    growth_page: ("growth", _("Levels and rests"), _("Experience, training, resources")),
    money_page: ("money", _("Money"), _("Purses, even splits, shops")),
    duel_page: ("duel", _("Psychic duel"), _("One will against another")),
    clock_page: ("clock", _("The clock"), _("Dawn, dusk, skipping ahead")),
    travel_page: ("travel", _("Travel"), _("Pace, distance, difficult terrain")),
    survival_page: ("survival", _("Survival and orientation"), _("Successes, terrain, weather")),
    supplies_page: ("supplies", _("Hunger and thirst"), _("Days without, meals")),
    light_page: ("light", _("Light"), _("Darkness, torches, darkvision")),
    hazards_page: ("hazards", _("Falls, air and jumps"), _("Heights, held breath, run-ups")),
    wounds_page: ("wounds", _("Wounds and Resistance"), _("Severities, the wound modifier")),
    disease_page: ("disease", _("Disease"), _("Contagion, symptoms, recovery")),
    radiation_page: ("radiation", _("Radiation"), _("Doses, burns, nausea")),
    damage_page: ("damage-types", _("Damage types"), _("Ranks, lines, immunity")),
    statuses_page: ("statuses", _("Statuses"), _("Causes, durations, saves")),
    night_page: ("night", _("Camp and night"), _("The night roll, rest")),
}
CHAPTER_ICONS = {
    "checks": "dices",
    "saved-rolls": "bookmark",
    "attack": "swords",
    "turns": "hourglass",
    "health": "heart-pulse",
    "gear": "shield",
    "spells": "wand-sparkles",
    "effects": "crosshair",
    "loot": "gem",
    "growth": "chevrons-up",
    "money": "coins",
    "duel": "brain",
    "clock": "clock",
    "travel": "route",
    "survival": "compass",
    "supplies": "utensils",
    "light": "flame",
    "hazards": "triangle-alert",
    "wounds": "heart-crack",
    "disease": "biohazard",
    "radiation": "radiation",
    "damage-types": "zap",
    "statuses": "sparkles",
    "night": "tent",
}


def pages_for(reader: Reader) -> dict[str, Page]:
    options = reader.book.options
    general = (checks_page, attack_page, turns_page, health_page, gear_page, spells_page)
    optional = (
        (saved_rolls_page, has_any()),
        (effects_page, True),
        (loot_page, True),
        (growth_page, is_in_use(reader)),
        (money_page, bool(reader.book.coins)),
        (duel_page, reader.knows("duel")),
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
    pages = [_chapter(reader, write) for write in general]
    pages += [_chapter(reader, write) for write, is_on in optional if is_on]
    if options.damage_types:
        pages += [_chapter(reader, damage_page), *type_pages(reader)]
    if options.statuses:
        pages.append(_chapter(reader, statuses_page))
    pages += status_pages(reader)
    if options.night:
        pages += [_chapter(reader, night_page), *event_pages(reader)]
    return {page.topic: page for page in pages}


def _chapter(reader: Reader, write: Writer) -> Page:
    topic, title, about = CHAPTERS[write]
    title = supplies_title(reader) if write is supplies_page else title
    written = list(write(reader))
    blocks = [each for each in written if not isinstance(each, Links)]
    related = next(each.topics for each in written if isinstance(each, Links))
    return Page(topic, str(title), blocks, str(about), related=related)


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
        "chapters": [
            (each, CHAPTER_ICONS.get(each.topic, "book-open"), _children(pages, each))
            for each in pages.values()
            if not each.parent
        ],
    }


def _children(pages: dict[str, Page], parent: Page) -> list[Page]:
    return [each for each in pages.values() if each.parent == parent.topic]
