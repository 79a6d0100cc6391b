"""The pages on the night, and on its events."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.content import night_events
from campaign.reference.pages import (
    Block,
    Heading,
    Notes,
    Page,
    Paragraph,
    Table,
    die_table,
    from_pack,
    ruling,
    written,
)
from campaign.reference.readers import Reader
from campaign.table.cards import in_language
from rules.dice import EnteredDice
from rules.night import EVENT_FROM, rest
from rules.packs import NightEvent


def night_pages(reader: Reader) -> Iterator[Page]:
    yield Page(
        "night",
        _("Camp and night"),
        [*_night(reader)],
        about=_("The night roll, rest"),
        related=("health",),
    )
    for key, event in night_events().items():
        if reader.knows(f"event-{key}"):
            yield Page(
                f"event-{key}", in_language(event.name), [*_event(reader, event)], parent="night"
            )


def _night(reader: Reader) -> Iterator[Block]:
    yield written(
        _(
            "Whenever the party can make a proper camp, the GM rolls for the night, unless the "
            "story has already settled it."
        )
    )
    yield die_table(
        _("Night"), lambda face: _("An event") if face >= EVENT_FROM else _("A quiet night")
    )
    yield Heading(_("Rest"))
    yield written(_("A night’s rest gives back a few hit points. It takes a proper camp."))
    yield die_table(_("You regain"), lambda face: _("%d HP") % rest(EnteredDice([face])).healed)
    yield ruling(
        _(
            "Each character rolls for their own rest, once a night, when any event is over. "
            "The GM may refuse it."
        )
    )
    if reader.is_gm:
        yield Notes([*_draw(reader)])


def _draw(reader: Reader) -> Iterator[Paragraph | Table]:
    left = [event for key, event in night_events().items() if key not in reader.camp.retired]
    by_face = [in_language(event.name) for event in left for _face in range(event.weight)]
    table = [die_table(_("Event"), lambda face: by_face[face - 1], len(by_face))] if left else []
    retiring = ruling(
        _("A retired event takes its faces off that die. With none left, every night is quiet.")
    )
    yield written(_("A second die picks the event. Afterwards, retire it or leave it in."))
    # Only the full table is the written one.
    if reader.camp.retired:
        yield retiring
        yield from table
    else:
        yield from table
        yield retiring


def _event(reader: Reader, event: NightEvent) -> Iterator[Block]:
    yield Paragraph(in_language(event.aloud), look="aloud")
    if reader.is_gm:
        yield Notes(from_pack(in_language(event.notes)))
