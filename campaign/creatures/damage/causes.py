"""What a save, or a proposal to the GM, waits on. Once that has gone, so does the prompt."""

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.consequences import why_no_effect
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import PROPOSAL, Prompt
from campaign.creatures.sheets.models import Affliction, Creature
from campaign.creatures.statuses.awaiting import threat_of
from campaign.creatures.statuses.conditions import known_afflictions
from campaign.creatures.statuses.lifetime import is_immune


@lasts_while("save", PROPOSAL)
def _could_still_apply(prompt: Prompt) -> bool:
    threat, creature = threat_of(prompt), prompt.creature
    if threat.get("until") == Affliction.Until.DUEL and not is_standing(threat["source_id"]):
        return False
    is_void = why_no_effect(rulebook(), creature, threat)
    return not (is_void or is_immune(creature, threat.get("status", "")))


@lasts_while("recovery", "duel")
def _still_has_the_status(prompt: Prompt) -> bool:
    """A creature's first duel names no status, so it always holds."""
    wanted, book = prompt.step["affliction"], rulebook()
    known = known_afflictions(book, prompt.creature)
    return not wanted or any(str(each.pk) == wanted for each in known)


def is_standing(creature_id: str | None) -> bool:
    creature = Creature.find(creature_id)
    return bool(creature and creature.hp)
