"""A GM and five players on a dark map with fifty tokens, and the walks that they will take."""

import random
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from benchmarks.seating import Chair, chairs_at
from campaign.archive.demo import create_demo
from campaign.board.fields import is_on
from campaign.board.maps.drafts import CELL, METRES
from campaign.board.maps.uvtt import Plan
from campaign.board.models import Door, Glimpse, Lamp, Map, Tabletop, Token, Walls
from campaign.board.scenery import barriers_on, grid_of
from campaign.board.sight import sight_of
from campaign.board.stage import tokens_on
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import new_character
from campaign.creatures.sheets.models import Creature
from campaign.people.accounts.models import Account
from campaign.table.cards import Told
from campaign.table.models import Role
from campaign.table.play import GM_ALONE, Play
from campaign.table.state import storage
from rules.board import Point

TOKENS = 50
TORCHES = 2
DARKVISION = 18
LONGEST_WALK = 6  # In cells, which is a character's speed.


@dataclass(frozen=True)
class Drop:
    by: Chair
    token: str
    to: Point


class CrowdedTable:
    def __init__(self, plan: Plan, *, shared_sight: bool) -> None:
        self.chance = random.Random(3)
        account = Account.objects.create_user(f"gm{Account.objects.count()}")
        self.campaign = create_demo("en", account, scenario=False)
        gm = self.campaign.seats.get(role=Role.GM)
        with storage.editing(self.campaign.pk):
            play = Play(storage.held_seat(gm), undoable=False)
            new_character(play, "", darkvision=DARKVISION)
            self.map = _laid(play, plan, shared_sight=shared_sight)
            self._people(play, list(access.party(play.seat)))
            play.tell(Told("prepared", {"who": self.map.name}), GM_ALONE)
            play.finish()
        self.chairs = chairs_at(self.campaign, account)

    def drops(self) -> Iterator[Drop]:
        """Each in turn goes far over known ground, to where nobody has stood: no view is cached."""
        with self._reading():
            party = [token for who, token in tokens_on(self.map).items() if not who.is_enemy]
            trodden = {each.place for each in tokens_on(self.map).values()}
        for chair, token in cycle(zip(self.chairs[1:], party, strict=True)):
            with self._reading():
                assert token.creature.holder
                knows = sight_of(self.map, token.creature.holder).knows
                around = _walkable(self.map, token.place, LONGEST_WALK, knows)
            fresh = [each for each in around if each not in trodden] or around[1:]
            end = self.chance.choice(fresh[len(fresh) * 2 // 3 :])
            trodden.add(end)
            yield Drop(chair, str(token.pk), end)

    def glimpses(self) -> int:
        return Glimpse.objects.filter(map_id=self.map.pk).count()

    def _reading(self) -> AbstractContextManager[object]:
        return storage.state_of(self.campaign.pk).copy().as_current()

    def _people(self, play: Play, party: list[Creature]) -> None:
        """The floor is the largest space that holds a lamp."""
        starts = [(each.x, each.y) for each in Lamp.where(map=self.map)[::4]]
        starts = starts or [(self.map.width / 2, self.map.height / 2)]
        snap, on_map = grid_of(self.map).snap, partial(is_on, self.map)
        floor = max((_walkable(self.map, snap(it), TOKENS, on_map) for it in starts), key=len)
        enemies = [
            play.create(Creature, name=f"Crawler {number}", is_enemy=True)
            for number in range(TOKENS - len(party))
        ]
        places = self.chance.sample(floor, TOKENS)
        for creature, (x, y) in zip(party + enemies, places, strict=True):
            play.create(Token, map=self.map, creature=creature, x=x, y=y)
        for creature in party[:TORCHES]:
            play.create(Item, creature=creature, name="Torch", kind=Item.Kind.LIGHT, lit=True)


def _laid(play: Play, plan: Plan, *, shared_sight: bool) -> Map:
    size = {"width": plan.columns * CELL, "height": plan.rows * CELL, "cell": CELL}
    laid = play.create(
        Map, name="Cave", fog="sight", light="dark", shared_sight=shared_sight, **size
    )
    play.create(Walls, map=laid, segments=[[CELL * it for it in wall] for wall in plan.walls])
    for door in plan.doors:
        play.create(Door, map=laid, ends=[CELL * it for it in door.ends], is_open=door.is_open)
    for light in plan.lights:
        reach = light.range * METRES
        play.create(Lamp, map=laid, x=CELL * light.x, y=CELL * light.y, bright=reach / 2, dim=reach)
    play.change(Tabletop.current(), shown_id=laid.pk)
    return laid


def _walkable(map_: Map, start: Point, steps: int, allows: Callable[[Point], bool]) -> list[Point]:
    """The nearest first."""
    grid, barriers = grid_of(map_), barriers_on(map_)
    reached, edge = {start: None}, [start]
    for _step in range(steps):
        ahead = {
            step: None
            for cell in edge
            for step in grid.neighbours(cell)
            if step not in reached and allows(step) and not barriers.blocks(cell, step)
        }
        reached, edge = reached | ahead, list(ahead)
    return list(reached)
