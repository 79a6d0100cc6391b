"""A status that lasts until the start or the end of its source's next turn.

It counts the turns that its source has yet to begin, and so does one whose save is still awaited.
"""

from campaign.creatures.prompts.models import Consequence, Prompt
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.awaiting import drop_threat, threat_of, with_threat
from campaign.creatures.statuses.lifetime import lift
from campaign.creatures.statuses.models import Affliction
from campaign.table.events import event
from campaign.table.play import Play
from campaign.table.state.remembering import remembered


@event
def plays_ahead(creature: Creature) -> bool:
    """It is playing a turn that has yet to begin, while an unseen enemy plays its own."""
    raise NotImplementedError


def source_terms(source: Creature | None, until: str) -> Consequence:
    if until not in Affliction.BY_SOURCE:
        return {}
    return {"starts": 2 if source and plays_ahead.ask(source) else 1}


def source_turn_starts(play: Play, source: Creature) -> None:
    if not _any_follows_a_source():
        return
    given = _given_by(source)
    for affliction in given:
        play.change(affliction, starts=max(0, affliction.starts - 1))
    lift(play, [it for it in given if it.until == Affliction.Until.SOURCE_START and not it.starts])
    for prompt, threat in _threatened_by(source):
        starts = max(0, threat.get("starts", 1) - 1)
        if threat["until"] == Affliction.Until.SOURCE_START and not starts:
            drop_threat(play, prompt)
        else:
            play.change(prompt, step=with_threat(prompt, threat | {"starts": starts}))


def source_turn_ends(play: Play, source: Creature) -> None:
    if not _any_follows_a_source():
        return
    lift(play, [each for each in _given_by(source) if not each.starts])
    for prompt, threat in _threatened_by(source):
        if not threat.get("starts", 1):
            drop_threat(play, prompt)


def pass_over(play: Play, source: Creature) -> None:
    """Its place in the order has come, and it is dead or absent."""
    source_turn_starts(play, source)
    source_turn_ends(play, source)


@remembered
def _any_follows_a_source() -> bool:
    awaited = (threat_of(each).get("until") in Affliction.BY_SOURCE for each in Prompt.where())
    return any(each.follows_its_source for each in Affliction.where()) or any(awaited)


def _given_by(source: Creature) -> list[Affliction]:
    return [each for each in Affliction.where(source=source) if each.follows_its_source]


def _threatened_by(source: Creature) -> list[tuple[Prompt, Consequence]]:
    threats = ((each, threat_of(each)) for each in Prompt.where())
    return [
        (prompt, threat)
        for prompt, threat in threats
        if threat.get("until") in Affliction.BY_SOURCE and threat["source_id"] == str(source.pk)
    ]
