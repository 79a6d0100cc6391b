"""Each feature keeps its models; Django finds them here."""

from campaign.accounts.models import Account, OneTimeLink
from campaign.camp.models import Camp
from campaign.characters.models import Affliction, Creature, Item, Portrait, Skill
from campaign.seats.models import Claim
from campaign.table.models import Campaign, Entry, Receipt, Seat, SeatKey

__all__ = [
    "Account",
    "Affliction",
    "Camp",
    "Campaign",
    "Claim",
    "Creature",
    "Entry",
    "Item",
    "OneTimeLink",
    "Portrait",
    "Receipt",
    "Seat",
    "SeatKey",
    "Skill",
]
