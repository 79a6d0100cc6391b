"""The pages on attacks, on the order of a fight, and on the psychic duel."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.pages import Block, Heading, Links, Notes, Paragraph
from campaign.library.reference.paragraphs import by_rule, by_ruling, from_core
from campaign.library.reference.readers import Reader
from campaign.table.wording import in_language
from rules.armour import scale_of
from rules.attacks import DEFAULT_DAMAGE, UNARMED_DAMAGE
from rules.duel import DUEL_CORE
from rules.durations import ROUND


def attack_page(reader: Reader) -> Iterator[Block]:
    core = reader.book.core
    by_reach = {"melee": reader.ability("str"), "ranged": reader.ability("agi")}
    yield from (from_core(each, **by_reach) for each in core.attack_rules())
    if core.rolls_damage:
        yield by_ruling(
            "A weapon deals %(weapon)s unless it has dice of its own. Bare hands deal %(bare)s.",
            weapon=DEFAULT_DAMAGE,
            bare=UNARMED_DAMAGE,
        )
    yield from _as_printed(reader)
    yield Heading(_("Attacks per turn"))
    yield by_ruling(
        "Each sheet has a number of them, 1 by default. Past it, or out of turn, you may go on "
        "as a reaction, and the card says so."
    )
    yield Heading(_("Several targets"))
    yield by_ruling("One throw serves for all of them, and is read against each in turn.")
    yield Heading(_("Traps"))
    trap = _("A trap attacks like a creature, with its power in place of an ability’s modifier.")
    yield Paragraph(trap + " " + _("It draws no riposte.") if core.ripostes else trap, "ruling")

    yield Heading(_("Melee and range on a map"))
    yield by_ruling(
        "Melee reaches the next cell, unless a wall is between. The card picks a weapon to "
        "suit, and you may pick another: the weapon says whether an attack is melee or ranged."
    )
    yield Links(["checks", "damage-types", "gear", "health"])


def _as_printed(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Figures as printed"))
    if reader.book.core.dodges:
        yield by_ruling("Armour class (AC) is the whole number to reach, even under 10.")
    else:
        step, most = scale_of(reader.book.core)
        yield by_ruling(
            "Of a printed armour class, take away 10 and the agility modifier. Every %(step)s "
            "points that are left give 1 of defence, to the nearest, and %(most)s at most.",
            step=step,
            most=most,
        )
    yield by_ruling(
        "A printed bonus to hit is the whole bonus, and nothing is added to a printed damage. "
        "A further damage comes with the same hit and critical, and defence does not lessen it."
    )
    if reader.book.options.damage_types:
        yield by_ruling(
            "After all else, resistance halves a damage of its type, rounding down, and "
            "vulnerability doubles it."
        )


def turns_page(reader: Reader) -> Iterator[Block]:
    yield by_ruling(
        "Everyone rolls %(dice)s and adds their %(ability)s modifier. The highest total plays "
        "first, and a player character wins a tie. The GM may change the order.",
        dice=reader.book.core.key,
        ability=reader.ability("agi"),
    )
    yield by_ruling(
        "A round gives each fighter one turn, and lasts %(seconds)s seconds.", seconds=ROUND
    )
    yield by_ruling("Only attacks are counted: the GM says how much else fits in a turn.")
    if reader.book.options.grouped_turns:
        shared = _(
            "Foes of one kind share one initiative and one turn, which those who arrive later "
            "join. Each keeps its own hit points, statuses, target and dice."
        )
        yield Paragraph(shared, "option")
    yield Heading(_("Delaying"))
    yield by_ruling(
        "You may let the next fighter go first, and you then keep that place. It is still one "
        "turn: what happens at its start happens only once."
    )
    yield Heading(_("Arriving and fleeing"))
    yield by_ruling(
        "A reinforcement rolls initiative as it arrives. If that ranks it ahead of whoever is "
        "playing, it waits for the next round."
    )
    yield by_ruling("You may flee on your own turn, provided that you can move.")
    if reader.book.options.statuses:
        yield Heading(_("The end of the fight"))
        yield by_ruling(
            "It ends the statuses that last for the fight, and those that are counted in turns."
        )

    yield Heading(_("Moving on a map"))
    yield by_ruling(
        "The moves of one turn add up against your speed, and a diagonal counts as one cell. "
        "Difficult terrain costs double, as does crawling; both at once cost four times."
    )
    yield by_ruling(
        "A move may not end nearer to something that you fear and can see. You are warned, "
        "but not stopped, if you go too far or move out of turn."
    )
    yield Links(["attack", "statuses", "loot"])


def duel_page(reader: Reader) -> Iterator[Block]:
    yield by_rule(
        "Attacker and victim each roll %(dice)s with %(ability)s. The higher total wins, "
        "and a tie goes to the victim.",
        dice=DUEL_CORE.key,
        ability=reader.ability("wil"),
    )
    yield by_ruling(
        "The dice are the same on every core. Each side adds its modifier, and whatever "
        "affects all of its rolls."
    )
    yield Heading(_("If the attacker wins"))
    yield by_rule("It takes control of the victim.")
    if status := reader.book.statuses.get(reader.book.duel_status or ""):
        yield by_ruling(
            "The victim gains the status %(status)s, which for a player character waits for "
            "the GM’s word. A new duel opens each of the victim’s turns, until the victim "
            "wins one or the attacker falls.",
            status=in_language(status.name),
        )
    elif not reader.book.options.statuses:
        yield by_ruling("The GM decides how long that lasts.")
    yield Heading(_("If the victim wins"))
    yield by_rule("The attacker forfeits its turn and goes back into hiding.")
    yield by_ruling(
        "Out of its own turn, it forfeits the next. Only an enemy hides: the players no "
        "longer see it, nor its place in the order."
    )
    if reader.is_gm:
        note = by_ruling(
            "Any creature can be given this power on its sheet. A duel may be fought in the "
            "open, in secret, or without the victim knowing. A player finds this page only "
            "after seeing one, or with the power on their own sheet."
        )
        secrecy = by_ruling(
            "When an attacker in plain sight loses a secret duel, its lost turn and its hiding "
            "are left to you: the table would notice them."
        )
        yield Notes([note, secrecy])
    yield Links([f"status-{reader.book.duel_status}", "checks"])
