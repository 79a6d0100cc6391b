"""Each feature keeps its models; Django finds them here."""

from campaign.accounts.models import Account, CoGm, GmInvitation, OneTimeLink
from campaign.ailments.models import Exposure, Infection, Risk
from campaign.board.models import (
    Door,
    Glimpse,
    Lamp,
    Map,
    MapPicture,
    Mark,
    Spot,
    Tabletop,
    Tile,
    Token,
    Walls,
)
from campaign.camp.models import Attempt, Camp
from campaign.characters.models import Affliction, Creature, Item, Portrait, Skill
from campaign.clock.models import Clock
from campaign.counters.models import Reading
from campaign.journey.models import Journey, Leg
from campaign.library.models import OwnContent
from campaign.notes.models import Note, NotePicture, Showing
from campaign.options.models import TableOptions
from campaign.oracles.models import DrawnRow
from campaign.prompts.models import Prompt
from campaign.seats.models import Claim
from campaign.story.models import Fact, Scene
from campaign.table.models import Campaign, Entry, Receipt, Seat, SeatKey
from campaign.talk.models import Pause

__all__ = [
    "Account",
    "Affliction",
    "Attempt",
    "Camp",
    "Campaign",
    "Claim",
    "Clock",
    "CoGm",
    "Creature",
    "Door",
    "DrawnRow",
    "Entry",
    "Exposure",
    "Fact",
    "Glimpse",
    "GmInvitation",
    "Infection",
    "Item",
    "Journey",
    "Lamp",
    "Leg",
    "Map",
    "MapPicture",
    "Mark",
    "Note",
    "NotePicture",
    "OneTimeLink",
    "OwnContent",
    "Pause",
    "Portrait",
    "Prompt",
    "Reading",
    "Receipt",
    "Risk",
    "Scene",
    "Seat",
    "SeatKey",
    "Showing",
    "Skill",
    "Spot",
    "TableOptions",
    "Tabletop",
    "Tile",
    "Token",
    "Walls",
]
