"""The dose that grows with an exposure, burns at each level, and nausea when it ends."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.sheets.counting import count_lines, roll_resistance
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.cards import Card, presents
from campaign.table.dice import die_facts
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.wording import bold, in_each_language, in_language, phrase
from campaign.world.ailments.models import Exposure
from campaign.world.ailments.rows import of_creatures, rows_of
from campaign.world.ailments.telling import tell_body
from rules import radiation

exposures = rows_of(Exposure)

BURNT = _("Your skin reddens and smarts, as after a day of sun. There has been no such sun.")
QUEASY = _("A taste of metal fills your mouth. Then your stomach turns over.")
LEVEL = _("Radiation burn: the dose has reached level %(level)s.")
NAUSEA = _("Radiation nausea. Successes needed: %(needed)s. Half of 1d6: %(face)s → %(damage)s.")


def rate_of(book: Rulebook, exposure: Exposure) -> Fraction:
    return radiation.rate(book.radiation_source(exposure.source), book.options)


def dose_of(book: Rulebook, creature: Creature, running: Iterable[Exposure]) -> Fraction:
    own = (each for each in running if each.creature_id == creature.pk and not each.archived)
    return sum((rate_of(book, each) * each.seconds for each in own), Fraction(creature.dose))


def dose_words(tenths: int) -> str:
    return number_format(f"{tenths // 10}.{tenths % 10}")


def leave_source(play: Play, exposure: Exposure, creature: Creature) -> None:
    book = rulebook()
    source = book.radiation_source(exposure.source)
    dose = dose_of(book, creature, exposures(play.seat))
    kept = radiation.kept_on_leaving(source, rate_of(book, exposure) * exposure.seconds)
    play.change(exposure, archived=True)
    play.change(creature, dose=str(Fraction(creature.dose) + kept))
    after = dose_of(book, creature, exposures(play.seat))
    facts: Facts = {"who": creature.name, "source": source.name}
    facts |= {"tenths": radiation.tenths(dose), "kept": radiation.tenths(after)}
    nausea = radiation.nausea_at(dose) if exposure.seconds and not creature.dead else None
    if nausea is None:
        play.tell("exposure_ended", GM_ALONE, facts)
        return
    roll = roll_resistance(play, creature, "nausea")
    play.tell("exposure_ended", GM_ALONE, facts | roll | {"needed": nausea.needed})
    if roll["successes"] < nausea.needed:
        [face] = play.dice.roll(1, 6, f"nausea_damage:{creature.pk}")
        damage = radiation.nausea_damage(face)
        why = in_each_language(NAUSEA, needed=nausea.needed, face=face, damage=damage)
        _sicken(play, creature, QUEASY, why, face, damage, nausea.severity)


def _sicken(
    play: Play, creature: Creature, felt: object, why: Facts, face: int, *harm: Any
) -> None:
    cause = {"why": why, "topic": "radiation", "dice": [die_facts(face)]}
    tell_body(play, creature, in_each_language(felt), cause, *harm)


def _running(moment: Moment) -> list[tuple[Exposure, Creature]]:
    return of_creatures(moment, Exposure) if moment.book.options.radiation else []


@falls_due.listen(90)
def _upcoming(moment: Moment) -> Iterator[Due]:
    book, running = moment.book, _running(moment)
    for creature in dict.fromkeys(who for _exposure, who in running):
        own = [exposure for exposure, who in running if who == creature]
        level, rate = creature.burnt_at + 1, sum(rate_of(book, each) for each in own)
        if not rate:  # Its sources have since been removed, or made lethal.
            continue
        wait = ceil((level - dose_of(book, creature, own)) / rate)
        if not all(each.lasts and each.lasts - each.seconds < wait for each in own):
            what = gettext("Radiation: level %d") % level
            yield Due(wait, what, partial(_burn, creature), creature.name, grave=True)
    for exposure, creature in running:
        if exposure.lasts is not None:
            wait, happen = exposure.lasts - exposure.seconds, partial(_end, exposure, creature)
            yield Due(wait, gettext("End of an exposure"), happen, creature.name)


@time_passes.listen(90)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for exposure, _creature in _running(moment):
        play.change(exposure, seconds=exposure.seconds + seconds)


def _burn(creature: Creature, passage: Passage) -> None:
    play, level = passage.play, creature.burnt_at + 1
    play.change(creature, burnt_at=level)
    [face] = play.dice.roll(1, 6, f"burn:{creature.pk}")
    why = in_each_language(LEVEL, level=level)
    _sicken(play, creature, BURNT, why, face, face, radiation.burn_at(level))
    passage.stop()


def _end(exposure: Exposure, creature: Creature, passage: Passage) -> None:
    leave_source(passage.play, exposure, creature)


@presents("exposure_ended")
def exposure_ended_card(facts: Facts) -> Card:
    words = {"who": bold(facts["who"]), "source": bold(in_language(facts["source"]))}
    working = [gettext("Dose: %s.") % dose_words(facts["tenths"])]
    if facts["kept"] != facts["tenths"]:
        working.append(gettext("Without the unfinished level: %s.") % dose_words(facts["kept"]))
    result = ""
    if "needed" in facts:
        working += [*count_lines(facts), gettext("Successes needed: %d.") % facts["needed"]]
        result = gettext("Nausea") if facts["successes"] < facts["needed"] else gettext("No nausea")
    title = phrase(gettext("%(who)s is no longer exposed: %(source)s"), **words)
    return Card(title, facts.get("dice", ()), result, working=working, topics=["radiation"])
