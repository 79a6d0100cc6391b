"""Each feature keeps its models; Django finds them here."""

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
from campaign.content.models import OwnContent
from campaign.content.options.models import TableOptions
from campaign.content.random_tables.models import DrawnRow
from campaign.creatures.counters.models import Reading
from campaign.creatures.gear.models import Item
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets.models import Creature, Portrait, Skill
from campaign.creatures.statuses.models import Affliction
from campaign.people.accounts.models import Account, CoGm, GmInvitation, OneTimeLink
from campaign.people.seats.models import Claim
from campaign.people.talk.models import Pause
from campaign.story.adventures.models import Adventure, Attachment, NotePicture, Part
from campaign.story.cast.models import OnStage
from campaign.story.clocks.models import ProgressClock, TimedEvent
from campaign.story.facts.models import Fact
from campaign.story.notebook.models import Page, PlayerNote
from campaign.story.playing.models import ButtonUse
from campaign.story.stage.models import Backdrop, PlacePicture
from campaign.table.clock import Clock
from campaign.table.models import Campaign, Entry, Receipt, Seat, SeatKey
from campaign.table.past.models import Bookmark, OwedThrow
from campaign.world.ailments.models import Exposure, Infection, Risk
from campaign.world.camp.models import Attempt, Camp
from campaign.world.journey.models import Journey, Leg

__all__ = [
    "Account",
    "Adventure",
    "Affliction",
    "Attachment",
    "Attempt",
    "Backdrop",
    "Bookmark",
    "ButtonUse",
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
    "NotePicture",
    "OnStage",
    "OneTimeLink",
    "OwedThrow",
    "OwnContent",
    "Page",
    "Part",
    "Pause",
    "PlacePicture",
    "PlayerNote",
    "Portrait",
    "ProgressClock",
    "Prompt",
    "Reading",
    "Receipt",
    "Risk",
    "Seat",
    "SeatKey",
    "Skill",
    "Spot",
    "TableOptions",
    "Tabletop",
    "Tile",
    "TimedEvent",
    "Token",
    "Walls",
]
