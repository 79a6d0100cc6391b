"""A GM and five players on a dark map with fifty tokens, and the walks that they will take."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from django.db import transaction

from benchmarks.seating import Chair, chairs_at
from campaign.archive.demo import create_demo
from campaign.board.fields import is_on
from campaign.board.maps.drafts import CELL, METRES
from campaign.board.maps.uvtt import Plan
from campaign.board.models import Door, Glimpse, Lamp, Map, Tabletop, Token, Walls
from campaign.board.stage import Stage, stage_for
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import new_character
from campaign.creatures.sheets.models import Creature, Item
from campaign.people.accounts.models import Account
from campaign.table.models import Campaign, Role
from campaign.table.play import GM_ALONE, Play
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
    @transaction.atomic
    def __init__(self, plan: Plan, *, shared_sight: bool) -> None:
        self.chance = random.Random(3)
        account = Account.objects.create_user(f"gm{Account.objects.count()}")
        self.campaign = create_demo("en", account, scenario=False)
        gm = self.campaign.seats.get(role=Role.GM)
        play = Play(gm, faces=None, undoable=False)
        new_character(play, "", darkvision=DARKVISION)
        self.map = _laid(play, plan, shared_sight=shared_sight)
        self._people(play, list(access.party(gm)))
        play.tell("prepared", GM_ALONE, {"who": self.map.name})
        play.write_journal()
        self.chairs = chairs_at(self.campaign, account)

    def drops(self) -> Iterator[Drop]:
        """Each in turn goes far over known ground, to where nobody has stood: no view is cached."""
        party = [each for each in self._stage().tokens if not each.creature.is_enemy]
        trodden = {(each.x, each.y) for each in self._stage().tokens}
        for chair, token in cycle(zip(self.chairs[1:], party, strict=True)):
            stage = self._stage()
            now, seat = stage.token_of(token.creature_id), token.creature.holder
            assert now
            assert seat
            around = _walkable(stage, (now.x, now.y), LONGEST_WALK, stage.sight(seat).knows)
            fresh = [each for each in around if each not in trodden] or around[1:]
            end = self.chance.choice(fresh[len(fresh) * 2 // 3 :])
            trodden.add(end)
            yield Drop(chair, str(token.pk), end)

    def glimpses(self) -> int:
        return Glimpse.objects.filter(map=self.map).count()

    def _stage(self) -> Stage:
        return stage_for(Campaign.objects.get(pk=self.campaign.pk), self.map.pk)

    def _people(self, play: Play, party: list[Creature]) -> None:
        """The floor is the largest space that holds a lamp."""
        stage = stage_for(play.campaign, self.map.pk)
        starts = [(each.x, each.y) for each in stage.scenery.lamps[::4]]
        starts = starts or [(self.map.width / 2, self.map.height / 2)]
        on_map = partial(is_on, self.map)
        floor = max(
            (_walkable(stage, stage.grid.snap(it), TOKENS, on_map) for it in starts), key=len
        )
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
    play.change(Tabletop.of(play.campaign.pk), shown_id=laid.pk)
    return laid


def _walkable(
    stage: Stage, start: Point, steps: int, allows: Callable[[Point], bool]
) -> list[Point]:
    """The nearest first."""
    reached, edge = {start: None}, [start]
    for _step in range(steps):
        ahead = {
            step: None
            for cell in edge
            for step in stage.grid.neighbours(cell)
            if step not in reached and allows(step) and not stage.barriers.blocks(cell, step)
        }
        reached, edge = reached | ahead, list(ahead)
    return list(reached)
