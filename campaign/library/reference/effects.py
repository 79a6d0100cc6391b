"""The page on effects with a save, resistance and costs."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.pages import Block, Heading, Links
from campaign.library.reference.paragraphs import by_ruling
from campaign.library.reference.readers import Reader
from rules.effects import BASE_DIFFICULTY


def effects_page(reader: Reader) -> Iterator[Block]:
    yield by_ruling(
        "The damage of a spell, a breath or a trap is rolled once. Each target saves, for none or "
        "for half, rounded down. This damage ignores defence."
    )
    yield by_ruling(
        "A difficulty is written as for a d20, and fitted to the table’s dice. A caster’s own is "
        "%(base)s, plus their ability and their training.",
        base=BASE_DIFFICULTY,
    )
    yield by_ruling("Healing and temporary hit points are rolled once too, and need no save.")
    yield by_ruling("A weapon’s effect follows a hit. A critical does not add to it.")
    yield by_ruling(
        "An area catches everyone under it, seen or not, unless a wall shelters them. One that "
        "starts from its caster spares them, and one that heals leaves out the other side."
    )
    if reader.book.damage_types:
        yield Heading(_("Resistance and vulnerability"))
        yield by_ruling(
            "Resistance to a type halves its damage, rounded down, and vulnerability doubles it, "
            "after all else."
        )
    if reader.book.options.statuses:
        yield Heading(_("Statuses"))
        yield by_ruling(
            "A status may last until its source’s next turn starts or ends, even if the source has "
            "fallen. If the source is not in the fight, it lasts one of its victim’s turns, to the "
            "end of that round. With no fight, it lasts one round."
        )
    yield Heading(_("Costs"))
    yield by_ruling(
        "A resource whose name has a higher number can pay in place of a lower one, and some "
        "spells then throw more dice."
    )
    yield by_ruling("An empty resource that recharges throws a d6 at the start of each turn.")
    yield Links(["spells", "checks"])
