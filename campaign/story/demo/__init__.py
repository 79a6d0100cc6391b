"""A campaign ready to play: four castaways, what lurks at the ford, and five days to the ship."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.people.accounts.links import first_account
from campaign.people.accounts.models import Account
from campaign.story.demo import cast
from campaign.story.demo.handout import write_handout
from campaign.story.demo.scenario import Rows, read_scenario, set_the_stage, write_scenes
from campaign.table.cards import Card, presents
from campaign.table.models import Campaign, Facts, Role, Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.tables import open_table

# What other features add to the demo, given its rows so far and its scenario, which may be empty.
ADDITIONS: list[Callable[[Play, Rows, Facts], None]] = []


@transaction.atomic
def create_demo(
    language: str, account: Account | None = None, *, scenario: bool = True
) -> Campaign:
    with translation.override(language):
        name, owner = _("The Drowned Shores"), account or first_account()
        gm = open_table(name=name, account=owner, demo_language=language)
        play = Play(gm, faces=None, undoable=False)
        cast.castaways(play)
        rows: Rows = {"prowlers": [*cast.prowlers(play)], "hollow": [cast.hollow(play)]}
        script = read_scenario() if scenario else {}
        set_the_stage(play, rows, script)
        for add in ADDITIONS:
            add(play, rows, script)
        if scenario:
            rows["roster"] = [write_handout(play)]
        write_scenes(play, rows, script)
        play.tell("demo_opening", EVERYONE, {})
        play.write_journal()
    return gm.campaign


def ensure_demo(language: str) -> Campaign | None:
    """None while the only demos are deleted: their GM does not want another at each start."""
    return _demos().filter(deleted_at=None).first() if _demos().exists() else create_demo(language)


@transaction.atomic
def issue_demo_tokens(campaign: Campaign) -> tuple[str, list[str]]:
    """The GM's token, and one per character, each on a seat that makes way for a person."""
    gm = campaign.seats.get(role=Role.GM)
    tokens = []
    for character in access.party(gm):
        seat = campaign.seats.create(role=Role.PLAYER, name=character.name, stand_in=True)
        Creature.objects.filter(pk=character.pk).update(holder=seat)
        tokens.append(seat.issue_token())
    return gm.issue_token(), tokens


def translate_unplayed_demo(language: str) -> None:
    """The demo was written in the terminal's language, before any GM showed theirs."""
    unplayed = _demos().filter(entry_count=1, deleted_at=None, imported_at=None)
    for old in unplayed.exclude(demo_language=language):
        if not Seat.objects.filter(campaign=old).exclude(role=Role.GM).exists():
            invitation = {"invite_token": old.invite_token, "join_code": old.join_code}
            old.delete()
            Campaign.objects.filter(pk=create_demo(language).pk).update(**invitation)


def _demos() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(demo_language="")


@presents("demo_opening")
def opening_card(facts: Facts) -> Card:
    text = _(
        "Your escape pod has sunk in the marsh, five days’ walk from the ship. "
        "At the ford, two low shapes are rising from the reeds."
    )
    return Card(_("The Drowned Shores"), body=text, aloud=True)
