"""The page of a night event. All but the text read aloud is for the GM."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.content.shelf import entry_of
from campaign.library.reference.figures import severity_name, span
from campaign.library.reference.pages import (
    Block,
    Notes,
    Page,
    Paragraph,
    Table,
    from_pack,
    own_content,
    ruling,
    written,
)
from campaign.library.reference.readers import Reader
from campaign.table.wording import in_language, signed
from rules.packs import (
    Branch,
    EventEffect,
    GiveItem,
    Harm,
    Hunt,
    Infect,
    NightEvent,
    Plain,
    Remember,
    SetCamp,
    TimedStatus,
    Way,
    Whisper,
)


def event_page(reader: Reader, event: NightEvent) -> Page:
    blocks: list[Block] = [Paragraph(in_language(event.aloud), look="aloud")]
    if reader.is_gm:
        own = [own_content()] if reader.is_own("night_events", event) else []
        blocks.append(Notes([*own, *from_pack(in_language(event.notes)), *_notes(reader, event)]))
    return Page(f"event-{event.key}", in_language(event.name), blocks, parent="night")


def _notes(reader: Reader, event: NightEvent) -> Iterator[Paragraph | Table]:
    if event.victim:
        pools = {
            "watch": _("those on watch"),
            "wounded": _("the wounded"),
            "sleeper": _("the sleepers"),
        }
        yield written(
            _("The victim is one of: %s.") % ", ".join(pools[each] for each in event.victim)
        )
        yield ruling(_("The draw uses the first of these groups that has anyone. You may redraw."))
    if event.hunt:
        yield from _hunt(reader, event.hunt)
    if event.ways:
        yield ruling(
            _(
                "Each character but the victim gets one try each time you offer the ways out. "
                "Its check passes as a save would."
            )
        )
        yield Table(
            (_("Way out"), _("It takes"), _("On a success")),
            [(in_language(way.name), _cost(reader, way), _gain(reader, way)) for way in event.ways],
        )
    if event.outcomes and not event.hunt:
        yield ruling(
            _(
                "Unless you choose who it strikes, an outcome falls on the victim, on someone "
                "drawn by lot, or on all. Whoever found a way out is spared."
            )
        )
    if event.outcomes:
        yield ruling(_("The outcome that you pick is applied like this."))
        yield Table(
            (_("Outcome"), _("Effect")),
            [
                (in_language(each.name), " ".join(_effect(reader, one) for one in each.effects))
                for each in event.outcomes
            ],
        )
    if event.branch:
        yield from _branch(event.branch)


def _hunt(reader: Reader, hunt: Hunt) -> Iterator[Paragraph | Table]:
    beast = entry_of("creatures", hunt.creature)
    if beast is None:
        yield Paragraph(_("The creature of this event is not in the library any more."))
        return
    yield ruling(_("The hunt has one end, which also ends a fight with no other enemy in it."))
    yield ruling(_("If it comes to a fight, the creature has these figures and modifiers."))
    modifiers = (f"{reader.ability(key)}\u00a0{signed(m)}" for key, m in beast.modifiers.items())
    yield Table(
        (_("Enemy"), in_language(beast.name)),
        [
            (_("Hit points"), str(beast.hp)),
            (capfirst(reader.defence), str(beast.defence)),
            (_("Abilities"), ", ".join(modifiers) or "–"),
        ],
    )


def _branch(branch: Branch) -> Iterator[Paragraph]:
    yield ruling(
        _(
            "The story branch is suggested to you as day %(day)s starts, or sooner on this "
            "news: %(news)s"
        ),
        day=branch.day,
        news=in_language(branch.milestone_text),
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
        case Harm(dice=dice, severity=severity):
            lost = f"{dice} ({severity_name(severity).lower()})" if severity else dice
            return _("Hit points lost: %s.") % lost
        case TimedStatus(status=key, minutes=minutes) if key in book.statuses:
            return f"{in_language(book.statuses[key].name)}, {span(minutes, 'minute')}."
        case Infect(disease=key) if key in book.diseases:
            return _("Infects with: %s.") % in_language(book.diseases[key].name)
        case GiveItem(item=item):
            return _("Gives: %s.") % in_language(item.name)
        case Remember(text=text):
            return _("Noted for the story: %s") % in_language(text)
        case Whisper():
            return _("A private message.")
        case SetCamp():
            return _("The state of the camp changes.")
        case Plain(effect=kind):
            return {
                "no_rest": _("No rest that night."),
                "damage_item": _("A weapon, armour or shield drawn by lot takes −1."),
                "spoil_supplies": _("Half of the food and water is lost."),
                "hunter_leaves": _("The creature leaves play."),
                "hunter_dies": _("The creature dies."),
            }[kind]
    return ""
