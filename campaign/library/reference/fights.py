"""The pages on the order of a fight, and on the psychic duel."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.pages import Block, Heading, Notes, Page, ruling, written
from campaign.library.reference.readers import Reader
from campaign.table.wording import in_language
from rules.duel import DUEL_CORE
from rules.durations import ROUND


def turns_page(reader: Reader) -> Page:
    return Page(
        "turns",
        _("Initiative and turns"),
        [*_turns(reader), *_moving()],
        about=_("Rounds, delaying, fleeing"),
        related=("attack", "statuses", "loot"),
    )


def _turns(reader: Reader) -> Iterator[Block]:
    yield ruling(
        _(
            "Everyone rolls %(dice)s and adds their %(ability)s modifier. The highest total plays "
            "first, and a player character wins a tie. The GM may change the order."
        ),
        dice=reader.book.core.key,
        ability=reader.ability("agi"),
    )
    yield ruling(
        _("A round gives each fighter one turn, and lasts %(seconds)s seconds."),
        seconds=ROUND,
    )
    yield ruling(_("Actions are not counted: the GM says how much fits in a turn."))
    yield Heading(_("Delaying"))
    yield ruling(
        _(
            "You may let the next fighter go first, and you then keep that place. It is still one "
            "turn: what happens at its start happens only once."
        )
    )
    yield Heading(_("Arriving and fleeing"))
    yield ruling(
        _(
            "A reinforcement rolls initiative as it arrives. If that ranks it ahead of whoever is "
            "playing, it waits for the next round."
        )
    )
    yield ruling(_("You may flee on your own turn, provided that you can move."))
    if reader.book.options.statuses:
        yield Heading(_("The end of the fight"))
        yield ruling(
            _("It ends the statuses that last for the fight, and those that are counted in turns.")
        )


def _moving() -> Iterator[Block]:
    yield Heading(_("Moving on a map"))
    yield ruling(
        _(
            "The moves of one turn add up against your speed, and a diagonal counts as one cell. "
            "Difficult terrain costs double, as does crawling; both at once cost four times."
        )
    )
    yield ruling(
        _(
            "A move may not end nearer to something that you fear and can see. You are warned, "
            "but not stopped, if you go too far or move out of turn."
        )
    )


def duel_page(reader: Reader) -> Page:
    return Page(
        "duel",
        _("Psychic duel"),
        [*_duel(reader)],
        about=_("One will against another"),
        related=(f"status-{reader.book.duel_status}", "checks"),
    )


def _duel(reader: Reader) -> Iterator[Block]:
    yield written(
        _(
            "Attacker and victim each roll %(dice)s with %(ability)s. The higher total wins, "
            "and a tie goes to the victim."
        ),
        dice=DUEL_CORE.key,
        ability=reader.ability("wil"),
    )
    yield ruling(
        _(
            "The dice are the same on every core. Each side adds its modifier, and whatever "
            "affects all of its rolls."
        )
    )
    yield Heading(_("If the attacker wins"))
    yield written(_("It takes control of the victim."))
    if status := reader.book.statuses.get(reader.book.duel_status or ""):
        yield ruling(
            _(
                "The victim gains the status %(status)s, which for a player character waits for "
                "the GM’s word. A new duel opens each of the victim’s turns, until the victim "
                "wins one or the attacker falls."
            ),
            status=in_language(status.name),
        )
    elif not reader.book.options.statuses:
        yield ruling(_("Statuses are off at this table, so the GM decides how long that lasts."))
    yield Heading(_("If the victim wins"))
    yield written(_("The attacker forfeits its turn and goes back into hiding."))
    yield ruling(
        _(
            "Out of its own turn, it forfeits the next. Only an enemy hides: the players no "
            "longer see it, nor its place in the order."
        )
    )
    if reader.is_gm:
        note = _(
            "Any creature can be given this power on its sheet. A duel may be fought in the "
            "open, in secret, or without the victim knowing. A player finds this page only "
            "after seeing one, or with the power on their own sheet."
        )
        secrecy = _(
            "When an attacker in plain sight loses a secret duel, its lost turn and its hiding "
            "are left to you: the table would notice them."
        )
        yield Notes([ruling(note), ruling(secrecy)])
