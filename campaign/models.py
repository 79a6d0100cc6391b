"""Each feature keeps its models; Django finds them here."""

from campaign.accounts.models import Account, OneTimeLink
from campaign.camp.models import Camp
from campaign.characters.models import Affliction, Creature, Item, Portrait, Skill
from campaign.library.models import OwnContent
from campaign.options.models import TableOptions
from campaign.prompts.models import Prompt
from campaign.seats.models import Claim
from campaign.table.models import Campaign, Entry, Receipt, Seat, SeatKey
from campaign.talk.models import Pause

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
    "OwnContent",
    "Pause",
    "Portrait",
    "Prompt",
    "Receipt",
    "Seat",
    "SeatKey",
    "Skill",
    "TableOptions",
]
