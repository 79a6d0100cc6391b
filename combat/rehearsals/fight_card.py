"""What the card of a fight's rehearsal says."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import face
from campaign.table.cards import card_of
from campaign.table.journal import MAX_DICE_SHOWN
from campaign.table.models import Facts
from campaign.table.wording import decimal, signed
from combat.fights.models import Fight
from combat.rehearsals import choices
from combat.rehearsals.fights import MOST_ROUNDS, End, FightRehearsal, FightTally
from combat.rehearsals.figures import margin, range_words, share_words
from combat.rehearsals.scenes import Band, Scene, friends
from combat.rehearsals.texts import recounted_step

ENDS: tuple[End, ...] = ("clean", "costly", "lost", "cut_off")
MOST_ENTRIES = 400
MOST_NAMED = 12


def verdict(tally: FightTally) -> tuple[str, str]:
    """A word, and its tone."""
    clean, _costly, lost, cut_off = (tally.ends[end] / tally.runs for end in ENDS)
    if cut_off >= 0.5:
        return pgettext("verdict", "Endless"), "cold"
    if lost >= 0.75:
        return pgettext("verdict", "Hopeless"), "bad"
    if lost >= 0.25:
        return pgettext("verdict", "Deadly"), "bad"
    if lost >= 0.05 or clean < 0.4:
        return pgettext("verdict", "Dangerous"), "ember"
    if clean < 0.9:
        return pgettext("verdict", "Tense"), "ember"
    return pgettext("verdict", "Easy"), "good"


def _end_words() -> dict[End, str]:
    return {
        "clean": _("all standing"),
        "costly": _("at a cost"),
        "lost": _("defeat"),
        "cut_off": _("cut off"),
    }


def values(rehearsal: FightRehearsal, tally: FightTally, was: tuple[int, int]) -> Facts:
    """`was` gives the defeats and the runs that the scene had with no foe added or taken away."""
    scene, runs, (word, tone) = rehearsal.scene, tally.runs, verdict(tally)
    was = was if scene.more else (tally.ends["lost"], runs)
    widths = [round(1000 * tally.ends[end] / runs) for end in ENDS]
    ends = zip(_end_words().items(), widths, accumulate(widths, initial=0), strict=False)
    return {
        "verdict": word,
        "tone": tone,
        "from_round": Fight.current().round if rehearsal.is_under_way else None,
        "rounds": range_words(tally.rounds),
        "is_one_round": range_words(tally.rounds) == "1",
        "ends": [
            {"key": end, "words": words, "share": share_words(tally.ends[end], runs)}
            | {"x": x, "width": width}
            for (end, words), width, x in ends
            if end != "cut_off" or tally.ends[end]
        ],
        "cut_off_at": MOST_ROUNDS if tally.ends["cut_off"] else 0,
        "heroes": [
            {**face(each), "fell": tally.fell[at], "risk": share_words(tally.fell[at], runs)}
            for at, each in enumerate(rehearsal.party)
        ],
        "deaths": share_words(tally.deaths, runs) if tally.deaths else "",
        "spent": list(_spent(rehearsal, tally)),
        "margin": margin(runs),
        "bands": [_band(rehearsal, band, was) for band in rehearsal.bands],
        "change": _change(rehearsal, tally, was) if scene.more else None,
        "gang_up": scene.gang_up,
        "spread_query": _query(replace(scene, gang_up=False)),
        "gang_up_query": _query(replace(scene, gang_up=True)),
        "query": _query(scene),
        "left_out": _left_out(rehearsal),
    }


def _query(scene: Scene, was: tuple[int, int] = (0, 0)) -> str:
    more = {name: by for name, by in scene.more.items() if by}
    fields = {
        "foes": scene.foes,
        "counts": scene.counts,
        "step": scene.step,
        "button": scene.buttons,
        "encounter": scene.encounter,
        "kinds": list(more),
        "more": list(more.values()),
        "gang_up": "true" if scene.gang_up else "",
        "was_lost": was[0],
        "was_runs": was[1],
    }
    return urlencode({name: value for name, value in fields.items() if value}, doseq=True)


def _band(rehearsal: FightRehearsal, band: Band, was: tuple[int, int]) -> Facts:
    scene, in_all = rehearsal.scene, sum(len(each.creatures) for each in rehearsal.bands)

    def with_more(by: int) -> str:
        more = scene.more | {band.name: scene.more.get(band.name, 0) + by}
        return _query(replace(scene, more=more), was)

    fewer = with_more(-1) if band.creatures and in_all > 1 else None
    by = scene.more.get(band.name)
    shown = {"name": band.name, "count": band.count, "by": signed(by) if by else ""}
    return shown | {"more": with_more(1), "fewer": fewer}


def _change(rehearsal: FightRehearsal, tally: FightTally, was: tuple[int, int]) -> Facts:
    """What applies it, and what is rehearsed afterwards."""
    scene, counts = rehearsal.scene, tuple(band.count for band in rehearsal.bands)
    fields = {"kinds": list(scene.more), "more": [str(by) for by in scene.more.values()]}
    then = replace(scene, more={})
    if scene.foes:
        fields, then = {"counts": list(counts)}, replace(then, counts=counts)
    elif scene.step:
        then = replace(then, step=recounted_step(scene.step, scene.more))
    is_of_a_text, buttons = scene.foes or scene.step, list(map(str, scene.buttons))
    fields |= {"button": buttons} if is_of_a_text else {"encounter": [scene.encounter]}
    return {
        "what": ", ".join(f"{name} {signed(by)}" for name, by in scene.more.items()),
        "lost": share_words(tally.ends["lost"], tally.runs),
        "was": share_words(min(was), was[1]) if was[1] else "",
        "action": "recount_foes" if is_of_a_text else "adjust_foes",
        "fields": [(name, value) for name, listed in fields.items() for value in listed],
        "then": _query(then),
    }


def _spent(rehearsal: FightRehearsal, tally: FightTally) -> Iterator[str]:
    """Means, to a tenth once there are runs enough."""
    if hit_points := round(tally.hp_lost / tally.runs):
        yield _("%d HP") % hit_points
    for at, total in sorted(tally.spent.items()):
        row, mean = rehearsal.stocks[at].row, round(total / tally.runs, int(tally.runs >= 100))
        if mean:
            owner = f" ({row.creature.name})" if row.creature else ""
            yield f"{row.name}{owner} ×\u00a0{decimal(mean, 1)}"


def _left_out(rehearsal: FightRehearsal) -> list[str]:
    """By name, what these sheets hold and the tactics do not use."""
    foes = [each for band in rehearsal.bands for each in band.creatures]
    fighting = Creature.among(place.who for place in Fight.current().order.present)
    everyone = (*foes, *friends(rehearsal.play), *fighting)
    names = list(dict.fromkeys(name for each in everyone for name in choices.unused_by(each)))
    return [*names[:MOST_NAMED], "…"] if names[MOST_NAMED:] else names


def sample_values(rehearsal: FightRehearsal, number: int) -> Facts:
    outcome, heard = rehearsal.journal(number)
    cards = ((told.kind, card_of(*told)) for told in heard[:MOST_ENTRIES])
    return {
        "number": number + 1,
        "end": _end_words()[outcome.end],
        "rounds": outcome.rounds,
        "entries": [
            {"kind": kind, "card": card, "dice": card.dice[:MAX_DICE_SHOWN]} for kind, card in cards
        ],
        "unshown": max(0, len(heard) - MOST_ENTRIES),
        "next": f"{_query(rehearsal.scene)}&sample={(number + 1) % rehearsal.wanted}".lstrip("&"),
    }
