"""Each feature keeps its models; Django finds them here."""

from campaign.board.models import (
    Door,
    Glimpse,
    Lamp,
    Link,
    Map,
    MapPicture,
    Mark,
    Pin,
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
from campaign.creatures.growth.models import Award
from campaign.creatures.money.models import PartyPurse
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.resources.models import Resource
from campaign.creatures.saved_rolls.models import OwnRoll
from campaign.creatures.sheets.models import Creature, Portrait, Skill, Trait
from campaign.creatures.statuses.models import Affliction
from campaign.people.accounts.models import Account, CoGm, GmInvitation, OneTimeLink
from campaign.people.heroes.models import HeroOffer
from campaign.people.seats.models import Claim
from campaign.people.talk.models import Pause
from campaign.story.adventures.models import Adventure, Attachment, NotePicture, Part
from campaign.story.cast.models import OnStage
from campaign.story.clocks.models import ProgressClock, TimedEvent
from campaign.story.facts.models import Fact
from campaign.story.notebook.models import Page, PlayerNote
from campaign.story.playing.models import ButtonAnswer, ButtonUse, WaitingFoe
from campaign.story.shops.models import Shop, Ware
from campaign.story.sound.models import Soundscape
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
    "Award",
    "Backdrop",
    "Bookmark",
    "ButtonAnswer",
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
    "HeroOffer",
    "Infection",
    "Item",
    "Journey",
    "Lamp",
    "Leg",
    "Link",
    "Map",
    "MapPicture",
    "Mark",
    "NotePicture",
    "OnStage",
    "OneTimeLink",
    "OwedThrow",
    "OwnContent",
    "OwnRoll",
    "Page",
    "Part",
    "PartyPurse",
    "Pause",
    "Pin",
    "PlacePicture",
    "PlayerNote",
    "Portrait",
    "ProgressClock",
    "Prompt",
    "Reading",
    "Receipt",
    "Resource",
    "Risk",
    "Seat",
    "SeatKey",
    "Shop",
    "Skill",
    "Soundscape",
    "Spot",
    "TableOptions",
    "Tabletop",
    "Tile",
    "TimedEvent",
    "Token",
    "Trait",
    "WaitingFoe",
    "Walls",
    "Ware",
]
