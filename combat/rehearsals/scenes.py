"""The fight to rehearse: the foes of a sentence, a prepared encounter, or those who are there."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import reveal_together
from campaign.creatures.sheets.models import Creature
from campaign.story.playing.foes import foe_names, muster, size_of
from campaign.story.playing.progress import Spot
from campaign.table.lean_play import LeanPlay
from campaign.table.refusals import RefusalError, stale
from combat.fights.models import Encounter, Fight
from combat.rehearsals.foes import by_kind, foes_of
from combat.rehearsals.setting import dice_of
from combat.rehearsals.texts import encounter_of
from rules.dice import parse

MOST_FIGHTERS = 60


@dataclass(frozen=True)
class Scene:
    """With no foes, step or encounter, it is the fight under way, or else the foes in view."""

    foes: tuple[str, ...] = ()  # As a sentence names them.
    counts: tuple[str, ...] = ()  # Of each: a number, or dice.
    step: str = ""  # Of an adventure, as it is written.
    buttons: tuple[Spot, ...] = ()  # Where the text has those foes, or that step.
    encounter: str = ""
    more: dict[str, int] = field(default_factory=dict)  # By kind. Below 0, fewer.
    gang_up: bool = False

    @property
    def brings_foes(self) -> bool:
        return bool(self.foes or self.step or self.encounter)

    def count_of(self, name: str, written: str) -> str:
        by = self.more.get(name, 0)
        if written.isdecimal() and len(written) < 9:
            return str(max(0, int(written) + by))
        return f"{written}{by:+}" if by else written


@dataclass(frozen=True)
class Band:
    """Foes of one kind."""

    name: str
    count: str
    creatures: list[Creature]  # As many as any run needs.
    sizes: list[int]  # By run.


def set_up(play: LeanPlay, scene: Scene, seed: int, runs: int) -> list[Band]:
    """Make the scene's foes, and bring into view all who will fight."""
    bands = _from_text(play, scene, seed, runs) if scene.foes else _at_the_table(play, scene, runs)
    fighters = {each for band in bands for each in band.creatures}
    if not any(each.hp for each in friends(play)):
        raise stale(_("Nobody in the party can fight. Add a character first."))
    if not fighters:
        raise stale(_("There is no foe to fight."))
    fighters |= {*friends(play), *Creature.among(it.who for it in Fight.current().order.present)}
    if len(fighters) > MOST_FIGHTERS:
        raise RefusalError(_("A rehearsal has at most %d fighters.") % MOST_FIGHTERS)
    reveal_together(play, Creature.among(each.pk for each in fighters))
    return bands


def friends(play: LeanPlay) -> list[Creature]:
    """The party, and its allies."""
    fight = Fight.current()
    if not fight.is_on:
        return access.fighting_with_the_party(play.seat)
    present = Creature.among(place.who for place in fight.order.present)
    return [it for it in present if not (it.is_enemy or it.is_neutral or it.dead or it.absent)]


def _from_text(play: LeanPlay, scene: Scene, seed: int, runs: int) -> list[Band]:
    """A count in dice is rolled for each run."""
    bands: list[Band] = []
    for name, written in zip(foe_names(scene.foes, scene.counts), scene.counts, strict=True):
        count, dice = scene.count_of(name, written), dice_of(seed, "count", len(bands))
        formula = parse(count)
        sizes = [size_of(formula, dice) for _run in range(1 if count.isdecimal() else runs)]
        if (most := max(sizes)) > MOST_FIGHTERS:
            raise RefusalError(_("A rehearsal has at most %d fighters.") % MOST_FIGHTERS)
        taken = [each for band in bands for each in band.creatures]
        spot = next(iter(scene.buttons[len(bands) :]), None)
        creatures = muster(play, name, most, taken, spot) if most else []
        bands.append(Band(name, count, creatures, sizes * (runs // len(sizes))))
    return bands


def _at_the_table(play: LeanPlay, scene: Scene, runs: int) -> list[Band]:
    encounter = encounter_of(play, scene.step) if scene.step else Encounter.find(scene.encounter)
    if scene.encounter and encounter is None:
        raise stale(_("This encounter has begun, or was removed."))
    kinds = list(by_kind(foes_of(encounter)))
    if scene.more:
        more = tuple(scene.more.values())
        play.perform("adjust_foes", encounter=encounter, kinds=tuple(scene.more), more=more)
    present = by_kind(foes_of(encounter))
    bands = ((name, present.get(name, [])) for name in kinds)
    return [Band(name, str(len(foes)), foes, [len(foes)] * runs) for name, foes in bands]
