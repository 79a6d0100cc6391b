"""What a map adds to an attack: its distance, the weapon that suits it, and what is in the way."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from campaign.board.bearings import bearing_of
from campaign.board.stage import maps_in_use, shown_stage
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.view import View, section
from campaign.table.wording import distance_words
from campaign.world.hazards.places import Bearing
from combat.attacks.planning import Weapon


def suited_weapon(weapons: list[Weapon], bearing: Bearing) -> Weapon:
    """One who has only a bow keeps it at close quarters, where no rule hinders it."""
    fitting = [each for each in weapons if (each.manner == "melee") == bearing.in_melee]
    return weapons[0] if bearing.in_melee and fitting[0].item is None else fitting[0]


def caution(manner: str, target: str, bearing: Bearing | None) -> str:
    """It never refuses: some weapons have reach, and some walls have loopholes."""
    if bearing is None or bearing.metres is None:
        return ""
    if bearing.walled:
        return _("A wall or a closed door shields %s.") % target
    if manner == "melee" and not bearing.adjacent:
        words = {"who": target, "distance": distance_words(bearing.metres)}
        return _("%(who)s is %(distance)s away: out of reach in melee.") % words
    return ""


def bearing_in_play(play: Play, attacker: Creature | None, target: Creature) -> Bearing | None:
    """A correction finds its former targets where they stood, and in the light that they had."""
    former = play.corrected
    if attacker is None:
        return None
    if former and str(target.pk) in former["fields"]["target"]:
        kept = former.get("bearings", {}).get(str(target.pk))
        return Bearing(**kept) if kept else None
    bearing = bearing_of(play.campaign, play.author, attacker, target)
    if former and bearing:
        said = _("%s was not a target then, so light and distance are those of the map now.")
        play.warnings.append(said % target)
    return bearing


def kept_bearings(bearings: dict[str, Bearing | None]) -> Facts:
    kept = {target: asdict(bearing) for target, bearing in bearings.items() if bearing}
    return {"bearings": kept} if kept else {}


@section("offstage")
def offstage_section(view: View) -> Facts | None:
    """What the GM's attack card reads of the shown map, while their board holds another."""
    seat = view.seat
    is_elsewhere = seat.is_gm and maps_in_use()[1]
    stage = shown_stage() if is_elsewhere else None
    if stage is None:
        return None
    places = [[each.x, each.y, each.size] for each in stage.tokens]
    return {"tokens": places, "doors": [each.is_open for each in stage.doors]}
