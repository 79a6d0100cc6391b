"""A campaign ready to play: four castaways, what lurks at the ford, and five days to the ship."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.archive.deleting import erase
from campaign.archive.demo import adventure, cast
from campaign.creatures.sheets.models import Creature, Side
from campaign.people.accounts.models import Account
from campaign.people.accounts.owning import first_account, host_arrived
from campaign.table.cards import Card, entry_kind
from campaign.table.models import Campaign, Role, Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.state import storage
from campaign.table.tables import open_table


@transaction.atomic
def create_demo(
    language: str, account: Account | None = None, *, scenario: bool = True
) -> Campaign:
    """Without its scenario, it has only its sheets."""
    with translation.override(language):
        name, owner = _("The Drowned Shores"), account or first_account()
        gm = open_table(name=name, account=owner, demo_language=language)
        incoming = adventure.prepared(gm.campaign_id, language) if scenario else None
        with storage.editing(gm.campaign_id):
            # It is never finished, so what is prepared stays out of the journal.
            preparing = Play(storage.held_seat(gm), undoable=False)
            cast.castaways(preparing)
            cast.foes(preparing)
            if incoming:
                adventure.set_up(preparing, incoming)
            opening = Play(preparing.seat, undoable=False)
            opening.tell(demo_opening(), EVERYONE)
            opening.finish()
    gm.campaign.refresh_from_db()
    return gm.campaign


def ensure_demo(language: str) -> Campaign | None:
    """None while the only demos are deleted: their GM does not want another at each start."""
    return _demos().filter(deleted_at=None).first() if _demos().exists() else create_demo(language)


@transaction.atomic
def issue_demo_tokens(campaign: Campaign) -> tuple[str, list[str]]:
    """The GM's token, and one per character, each on a seat that makes way for a person."""
    gm = campaign.seats.get(role=Role.GM)
    tokens = []
    heroes = Creature.objects.filter(is_enemy=False, bond=Side.HERO)
    for character in heroes.filter(campaign=campaign, archived=False):
        seat = campaign.seats.create(role=Role.PLAYER, name=character.name, stand_in=True)
        Creature.objects.filter(pk=character.pk).update(holder=seat)
        tokens.append(seat.issue_token())
    return gm.issue_token(), tokens


@host_arrived.listen()
def translate_unplayed_demo(language: str) -> None:
    """The demo was written in the terminal's language, before any GM showed theirs."""
    unplayed = _demos().filter(entry_count=1, deleted_at=None, imported_at=None)
    for old in unplayed.exclude(demo_language=language):
        if not Seat.objects.filter(campaign=old).exclude(role=Role.GM).exists():
            invitation = {"invite_token": old.invite_token, "join_code": old.join_code}
            erase(_demos().filter(pk=old.pk))
            Campaign.objects.filter(pk=create_demo(language).pk).update(**invitation)


def _demos() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(demo_language="")


@entry_kind("demo_opening")
def demo_opening() -> Card:
    text = _(
        "Your escape pod has sunk in the marsh, five days’ walk from the ship. "
        "At the ford, two low shapes are rising from the reeds."
    )
    return Card(_("The Drowned Shores"), body=text, aloud=True)
