"""A table of a built-in kit, with no creature yet: `kit_table("fantasy")`, in a test with `db`."""

from django.test import Client

from campaign.content.kits import built_in_kit, preparing, start_with
from campaign.content.shelf import entry_of
from campaign.creatures.making import make_creature
from campaign.models import Account, TableOptions
from campaign.table.tables import open_table
from tests.cast import Person, Table
from tests.snapshots import built_once


class KitTable(Table):
    def __init__(self, kit, core=""):
        account = Account.objects.create_user("Dominique")
        seat = open_table(name="Valbrume", account=account)
        start_with(seat, built_in_kit(kit, core))
        client = Client()
        client.force_login(account)
        self.gm, self.campaign = Person(seat, seat.issue_token(), client, "gm"), seat.campaign

    def has(self, spec, **values):
        """Adds a creature, from a spec or from the key of one of the kit's heroes or foes."""
        with preparing(self.gm.seat) as play:
            if isinstance(spec, str):
                spec = entry_of("heroes", spec) or entry_of("creatures", spec)
            creature = make_creature(play, spec)
            play.change(creature, **{"hidden": False, **values})
            return str(creature.pk)

    def plays_by(self, **options):
        """With no entry in the journal."""
        with preparing(self.gm.seat) as play:
            play.change(TableOptions.current(), **options)

    def seats(self, name, spec):
        """A player, with a hero of this name."""
        self.has(spec, name=name, is_enemy=False)
        return self.joins(name)


kit_table = built_once(KitTable)
