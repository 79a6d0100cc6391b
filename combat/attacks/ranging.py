"""What a map adds to an attack: its distance, the weapon that suits it, and what is in the way."""

from django.utils.translation import gettext as _

from campaign.board.bearings import bearing_between
from campaign.board.models import Door
from campaign.board.stage import map_of, shown_map, tokens_on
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
    bearing = bearing_between(play.author, attacker, target)
    if former and bearing:
        said = _("%s was not a target then, so light and distance are those of the map now.")
        play.warnings.append(said % target)
    return bearing


@section("offstage")
def offstage_section(view: View) -> Facts | None:
    """What the GM's attack card reads of the shown map, while their board holds another."""
    shown = shown_map()
    if shown is None or not view.seat.is_gm or map_of(view.seat) == shown:
        return None
    places = [[each.x, each.y, each.size] for each in tokens_on(shown).values()]
    return {"tokens": places, "doors": [each.is_open for each in Door.where(map=shown)]}
