"""The page on the night, and those of its events that the reader knows."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.content.shelf import entry_of
from campaign.library.reference.figures import severity_name, span
from campaign.library.reference.pages import Block, Heading, Links, Notes, Page, Paragraph, Table
from campaign.library.reference.paragraphs import (
    by_option,
    by_rule,
    by_ruling,
    die_table,
    from_pack,
    own_content,
)
from campaign.library.reference.readers import Reader
from campaign.table.time_words import time_words
from campaign.table.wording import in_language, signed
from campaign.world.camp.own_table import has_own_table
from rules import packs
from rules.dice import EnteredDice
from rules.night import EVENT_FROM, WATCHES, rest, watch_begins
from rules.packs import EventEffect, Hunt, NightEvent, Way


def night_page(reader: Reader) -> Iterator[Block]:
    yield by_rule(
        "Whenever the party can make a proper camp, the GM rolls for the night, unless the "
        "story has already settled it."
    )
    yield die_table(
        _("Night"), lambda face: _("An event") if face >= EVENT_FROM else _("A quiet night")
    )
    starts = [time_words(watch_begins(number)) for number in range(1, WATCHES + 2)]
    yield Heading(_("Watches"))
    yield by_ruling(
        "The watches are %(watches)s. Keeping one costs no rest. An event falls in any "
        "of them, at random.",
        watches=", ".join(map("–".join, pairwise(starts))),
    )
    yield Heading(_("Rest"))
    if reader.book.options.rest == "full":
        yield by_option("The night’s rest gives back all lost hit points.")
    else:
        yield by_rule("A night’s rest gives back a few hit points.")
        yield die_table(_("You regain"), lambda it: _("%d HP") % rest(EnteredDice([it])).healed)
        yield by_ruling(
            "Each character rolls for their own rest, once a night, when any event is over. "
            "The GM may refuse it."
        )
    yield by_ruling("Without a proper camp there is no rest, as there is no night roll.")
    if reader.is_gm:
        yield Notes([*_draw(reader)])
    yield Links(["health", "supplies", "clock"])


def _draw(reader: Reader) -> Iterator[Paragraph | Table]:
    if has_own_table(reader.camp):
        yield by_option("The event is drawn from one of your random tables: see the Camp tab.")
        return
    events = reader.book.night_events
    left = [event for key, event in events.items() if key not in reader.camp.retired]
    by_face = [in_language(event.name) for event in left for _face in range(event.weight)]
    table = [die_table(_("Event"), lambda face: by_face[face - 1], len(by_face))] if left else []
    retiring = by_ruling(
        "A retired event takes its faces off that die. With none left, every night is quiet."
    )
    yield by_rule("A second die picks the event. Afterwards, retire it or leave it in.")
    # Only the full table is the written one.
    if reader.camp.retired or any(reader.is_own("night_events", each) for each in left):
        yield retiring
        yield from table
    else:
        yield from table
        yield retiring


def event_pages(reader: Reader) -> Iterator[Page]:
    """All but the text read aloud is for the GM."""
    for key, event in reader.book.night_events.items():
        if reader.knows(f"event-{key}"):
            blocks: list[Block] = [Paragraph(in_language(event.aloud), look="aloud")]
            if reader.is_gm:
                blocks.append(Notes([*_notes(reader, event)]))
            yield Page(f"event-{key}", in_language(event.name), blocks, parent="night")


def _notes(reader: Reader, event: NightEvent) -> Iterator[Paragraph | Table]:
    if reader.is_own("night_events", event):
        yield own_content()
    yield from from_pack(in_language(event.notes))
    if event.victim:
        pools = {
            "watch": _("those on watch"),
            "wounded": _("the wounded"),
            "sleeper": _("the sleepers"),
        }
        yield Paragraph(
            _("The victim is one of: %s.") % ", ".join(pools[each] for each in event.victim)
        )
        yield by_ruling("The draw uses the first of these groups that has anyone. You may redraw.")
    if event.hunt:
        yield from _hunt(reader, event.hunt)
    if event.ways:
        yield by_ruling(
            "Each character but the victim gets one try each time you offer the ways out. "
            "Its check passes as a save would."
        )
        yield Table(
            (_("Way out"), _("It takes"), _("On a success")),
            [(in_language(way.name), _cost(reader, way), _gain(reader, way)) for way in event.ways],
        )
    if event.outcomes and not event.hunt:
        yield by_ruling(
            "Unless you choose who it strikes, an outcome falls on the victim, on someone "
            "drawn by lot, or on all. Whoever found a way out is spared."
        )
    if event.outcomes:
        yield by_ruling("The outcome that you pick is applied like this.")
        yield Table(
            (_("Outcome"), _("Effect")),
            [
                (in_language(each.name), " ".join(_effect(reader, one) for one in each.effects))
                for each in event.outcomes
            ],
        )
    if event.branch:
        yield by_ruling(
            "The story branch is suggested to you as day %(day)s starts, or sooner on this "
            "news: %(news)s",
            day=event.branch.day,
            news=in_language(event.branch.milestone_text),
        )


def _hunt(reader: Reader, hunt: Hunt) -> Iterator[Paragraph | Table]:
    hunter = entry_of("creatures", hunt.creature)
    if hunter is None:
        yield Paragraph(_("The creature of this event is not in the library any more."))
        return
    yield by_ruling("The hunt has one end, which also ends a fight with no other enemy in it.")
    yield by_ruling("If it comes to a fight, the creature has these figures and modifiers.")
    modifiers = (f"{reader.ability(key)}\u00a0{signed(m)}" for key, m in hunter.modifiers.items())
    yield Table(
        (_("Enemy"), in_language(hunter.name)),
        [
            (_("Hit points"), str(hunter.hp)),
            (capfirst(reader.defence), str(hunter.defence)),
            (_("Abilities"), ", ".join(modifiers) or "–"),
        ],
    )


def _cost(reader: Reader, way: Way) -> str:
    costs = [reader.ability(way.ability)] if way.ability else []
    if way.costs_item:
        costs.append(_("An item"))
    return ", ".join(costs) or "–"


def _gain(reader: Reader, way: Way) -> str:
    danger = _("The danger passes.") if way.saves else _("The danger stays.")
    return " ".join((danger, *(_effect(reader, each) for each in way.effects)))


def _effect(reader: Reader, effect: EventEffect) -> str:
    """Nothing, for one whose module is off."""
    book = reader.book
    match effect:
        case packs.Harm(dice=dice, severity=severity):
            lost = f"{dice} ({severity_name(severity).lower()})" if severity else dice
            return _("Hit points lost: %s.") % lost
        case packs.TimedStatus(status=key, minutes=minutes) if key in book.statuses:
            return f"{in_language(book.statuses[key].name)}, {span(minutes, 'minute')}."
        case packs.Infect(disease=key) if key in book.diseases:
            return _("Infects with: %s.") % in_language(book.diseases[key].name)
        case packs.GiveItem(item=item):
            return _("Gives: %s.") % in_language(item.name)
        case packs.Remember(text=text):
            return _("Noted for the story: %s") % in_language(text)
        case packs.Whisper():
            return _("A private message.")
        case packs.SetCamp():
            return _("The state of the camp changes.")
        case packs.Plain(effect=kind):
            return {
                "no_rest": _("No rest that night."),
                "damage_item": _("A weapon, armour or shield drawn by lot takes −1."),
                "spoil_supplies": _("Half of the food and water is lost."),
                "hunter_leaves": _("The creature leaves play."),
                "hunter_dies": _("The creature dies."),
            }[kind]
    return ""
