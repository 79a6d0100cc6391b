"""The page on light and darkness."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.sheets.models import Item
from campaign.library.reference.figures import length, span
from campaign.library.reference.pages import Block, Heading, Page, Table, option, ruling, written
from campaign.library.reference.readers import Reader
from campaign.library.reference.travel import credit
from campaign.table.clock import LIGHTS

USUAL_DARKVISION = 18


def light_page(reader: Reader) -> Page:
    return Page(
        "light",
        _("Light"),
        [*_levels(reader), *_senses(), *_scene(), *_on_a_map(), credit()],
        about=_("Darkness, torches, darkvision"),
        related=("checks", "clock", "status-blinded"),
    )


def _levels(reader: Reader) -> Iterator[Block]:
    rows = {
        "bright": (_("Daylight, a room full of lamps"), _("No effect")),
        "dim": (_("The night sky, a dying fire"), _("Disadvantage")),
        "dark": (
            _("A black night, a lightless dungeon"),
            _("As if blind: double disadvantage to see"),
        ),
    }
    yield Table(
        (_("Light"), _("For example"), _("Effect")),
        [(str(LIGHTS[key]), *cells) for key, cells in rows.items()],
    )
    yield option(
        _("Dim light hinders every roll.")
        if reader.book.options.dim_light == "all"
        else _("Dim light hinders only the rolls that need sight.")
    )
    yield ruling(
        _(
            "Darkness makes a blinded creature no worse, and light does not give it back its "
            "sight. Tests that cover hours ignore light: survival, orientation and Resistance."
        )
    )


def _senses() -> Iterator[Block]:
    yield Heading(_("Seeing in the dark"))
    yield written(
        _(
            "Within its range, darkvision cancels dim light and darkness alike; an elf’s or a "
            "dwarf’s reaches %(range)s. Blindsight, such as a bat has, needs no light at all."
        ),
        range=length(USUAL_DARKVISION),
    )
    yield ruling(_("Unless both creatures stand on the map, darkvision counts as in range."))


def _scene() -> Iterator[Block]:
    yield Heading(_("The light of the scene"))
    yield ruling(
        _(
            "Unless the GM sets it, the scene is bright by day and dim at night. One lit source "
            "makes it bright for all, and burns for %(time)s by default."
        ),
        time=span(Item().minutes, "minute"),
    )
    yield ruling(
        _("The GM may give a creature a light of its own. An attack reads the light at its target.")
    )


def _on_a_map() -> Iterator[Block]:
    yield Heading(_("Light on a map"))
    yield ruling(
        _(
            "An attack reads the light at its target’s token, and any other roll the light at "
            "the roller’s. A light that the GM gave a creature comes before the map’s."
        )
    )
    yield ruling(_("If only one side of an attack has a token, the light at that token applies."))
    yield ruling(
        _(
            "A target on the map that its attacker’s player cannot see counts as in darkness, "
            "which only blindsight lifts."
        )
    )
