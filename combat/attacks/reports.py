"""An attack's facts: all of them for the GM, and for players those that give no secret away."""

from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.access import onlookers
from campaign.creatures.sheets.health import HpChange
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.sight import is_concealed
from campaign.creatures.sheets.working import roll_facts
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.world.hazards.places import Bearing
from combat.attacks.planning import Weapon
from rules.attacks import Attack, Blow
from rules.cores import Core
from rules.damage import effect_value
from rules.modifiers import TARGETS_OWN

ALWAYS_SEEN = ("core", "manner", "outcome", "critical", "lines", "immune")
DICE_SEEN = ("renamed", "weapon", "dice", "edge", "value", "grade", "effect_dice", "effect_value")
DEFENCE_SEEN = ("modifiers", "total", "goal", "pierced", "steps", "damage")


def weapon_name(weapon: Weapon) -> str:
    return weapon.name or (_("Thrown object") if weapon.manner == "ranged" else _("Bare hands"))


def without_defence(modifiers: list[Facts]) -> list[Facts]:
    return [each for each in modifiers if each["source"] not in TARGETS_OWN]


@dataclass(frozen=True)
class Report:
    core: Core
    attacker: Creature | None
    target: Creature
    weapon: Weapon
    planned: Attack
    blow: Blow
    harm: HpChange | None
    bearing: Bearing | None

    @property
    def gives_defence_away(self) -> bool:
        """With the dice, the hit points that a riposte costs would tell a hidden defence."""
        return bool(self.blow.riposte) and self.target.keeps_defence_secret

    def tell(self, play: Play, *, leads: bool, hides_dice: bool) -> None:
        """`leads` marks the one target that stands for the whole attack.

        Players read of any other unseen target only if it hurts the attacker. Otherwise they
        could count those that an area catches.
        """
        sides = {self.target: self.attacker, self.attacker: self.target}
        named = [it for it in sides if it and not is_concealed(it, sides[it])]
        shows = self.target in named or (named and (leads or self.blow.riposte))
        facts = self._facts() | rulebook().naming
        audience = EVERYONE if shows else GM_ALONE
        for creature in named:
            audience = onlookers(creature, audience)
        shown = self._for_players(facts, named, hides_dice=hides_dice)
        play.tell("attack", audience, shown, gm_facts=facts, headline=leads)

    def _facts(self) -> Facts:
        blow, planned, aim = self.blow, self.planned, self.blow.aim
        unfelt = (each.type for each in planned.types if each not in planned.felt_types)
        return {
            **roll_facts(self.core, planned.modifiers, blow.throw),
            **{name: getattr(aim, name) for name in ("total", "goal", "grade", "critical")},
            **{
                name: getattr(blow, name)
                for name in ("effect_dice", "pierced", "damage", "riposte")
            },
            "who": self.attacker.name if self.attacker else self.weapon.name,
            "target": self.target.name,
            "manner": self.weapon.manner,
            "weapon": self.weapon.name,
            "outcome": aim.outcome if blow.riposte is None else "riposte",
            "effect_value": effect_value(planned.ability),
            "lines": [
                {"key": each.type.key, "name": each.type.name, "line": each.key}
                for each in blow.lines
            ],
            "immune": [each.name for each in unfelt] if aim.lands else [],
            "steps": [asdict(step) for step in blow.steps],
            "attacker_defence": planned.attacker_defence,
            "hp": self.harm.for_gm if self.harm else None,
            # The GM's alone: not every player may see both tokens.
            **({"bearing": asdict(self.bearing)} if self.bearing else {}),
        }

    def _for_players(self, facts: Facts, named: list[Creature], *, hides_dice: bool) -> Facts:
        """Leave out each secret, and each figure from which it could be worked out."""
        attacker, target = self.attacker, self.target
        lurks = attacker is not None and attacker not in named
        harmed = target if self.blow.damage else attacker
        shown = {name: facts[name] for name in ALWAYS_SEEN}
        shown["hp"] = self.harm.for_players if self.harm and harmed in named else None
        shown |= {} if lurks else {"who": facts["who"]}
        shown |= {"target": facts["target"]} if target in named else {"immune": [], "lines": []}
        if hides_dice or lurks or target not in named:
            return shown
        shown |= {name: facts[name] for name in DICE_SEEN if name in facts}
        if target.keeps_defence_secret:
            return shown | {"modifiers": without_defence(facts["modifiers"])}
        shown |= {name: facts[name] for name in DEFENCE_SEEN}
        if not (attacker and attacker.keeps_defence_secret):
            shown |= {name: facts[name] for name in ("riposte", "attacker_defence")}
        return shown
