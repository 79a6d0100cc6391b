"""The pages on what a creature carries, casts and finds."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.library.reference.pages import Block, Heading, Links, Mark, Paragraph
from campaign.library.reference.paragraphs import by_option, by_rule, by_ruling, die_table
from campaign.library.reference.readers import Reader
from campaign.table.wording import bold, in_language, phrase
from rules.attacks import USUAL_ABILITY
from rules.dice import EnteredDice
from rules.loot import roll_loot
from rules.statuses import Condition


def gear_page(reader: Reader) -> Iterator[Block]:
    yield by_ruling(
        "A creature’s defence, called %(defence)s at this table, is its own plus that of "
        "its armour and its shield. It can have only one of each equipped.",
        defence=reader.defence,
    )
    yield by_ruling(
        "A weapon must be equipped to be used, and its bonus counts in the attack roll."
    )
    yield by_ruling("Destroyed gear does nothing until the GM says that it is mended.")
    yield Heading(_("Sharing"))
    yield by_ruling(
        "An item can be given, dropped, or put in the party’s bag, where anyone may take "
        "it. A weapon that changes hands is ready at once; armour and shields have to be equipped."
    )
    yield by_ruling("Identical things make one stack. What is lit, begun or destroyed stays apart.")
    yield by_ruling("To equip, give or take anything, a character must be able to act.")
    yield by_ruling("A kit or a consumable is spent when used, and serves one creature.")
    if reader.book.options.statuses:
        yield Heading(_("Objects on fire"))
        yield by_rule("An object can catch fire, as a creature does.")
        yield by_ruling(
            "The GM says for how many rounds it burns, in a fight or out of one. It is then "
            "destroyed, unless an action has put it out."
        )
    yield Links(["attack", "health", "loot"])


def spells_page(reader: Reader) -> Iterator[Block]:
    hindering = [s for s in reader.statuses if Condition(s).forbids("speech", "concentration")]
    yield by_ruling(
        "A caster must be able to speak. A spell is not used up, and cannot change hands."
    )
    yield by_ruling(
        "An attack spell is a ranged attack, rolled with the ability that it names, "
        "or else with %(ability)s.",
        ability=reader.ability(USUAL_ABILITY["attack_spell"]),
    )
    yield by_ruling("Any other spell needs no attack roll. It may harm or heal its targets.")
    if reader.book.options.statuses:
        yield by_ruling("A spell may give a status. If it names a save, passing it avoids that.")
    yield Heading(_("Concentration"))
    yield by_ruling(
        "A caster holds only one concentration spell at a time. It ends when they cast "
        "another such spell, let it go or fall to 0 HP, and its effects end with it."
    )
    for status in hindering:
        if Condition(status).forbids("concentration"):
            ends, name = _("The status %(status)s ends it too."), bold(in_language(status.name))
            mark: Mark | None = "ruling" if reader.is_own("statuses", status) else None
            yield Paragraph(phrase(ends, status=name), mark)
    yield Links(
        ["effects", "attack", "damage-types", *(f"status-{each.key}" for each in hindering)]
    )


def loot_page(reader: Reader) -> Iterator[Block]:
    if reader.book.options.looting == "free":
        yield by_option("Looting is free: nobody rolls, and the first to take a thing has it.")
    else:
        yield from _looting_by_the_die(reader)
    if reader.book.coins:
        yield by_ruling("Money is never one of the picks, and needs no roll.")
    yield Links(["gear", "money"])


def _looting_by_the_die(reader: Reader) -> Iterator[Block]:
    yield by_rule("When you search for loot, one die says how much you may take.")
    yield die_table(_("You take"), _picks)
    if reader.book.options.loot == "party":
        yield by_option("The party rolls once for each body or cache, and shares the picks.")
    else:
        yield by_option(
            "Each character rolls once for each body or cache, and has their own picks."
        )
    yield by_ruling(
        "The GM writes the list. A line is one pick, whatever its quantity, and goes to "
        "whoever takes it first."
    )


def _picks(face: int) -> str:
    picks = roll_loot(EnteredDice([face])).picks
    if picks == "all":
        return _("Everything")
    return ngettext("%d item of your choice", "%d items of your choice", picks) % picks
