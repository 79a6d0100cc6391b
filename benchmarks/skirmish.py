"""A fight in which one player can attack for ever."""

from collections.abc import Sequence

from benchmarks.clients import Json, Program

STURDY = 9999


class Skirmish:
    """The demo's ambush, on a player's turn. `seats` begins with the GM's."""

    def __init__(self, seats: Sequence[Program]) -> None:
        self.gm, self.attacker = seats[0], seats[1]
        self.fields: Json = {}

    async def begin(self) -> "Skirmish":
        view = await self.gm.api("table")
        target = next(each["id"] for each in view["enemies"] if not each["hidden"])
        await self.gm.act("edit_sheet", creature=target, hp_max=STURDY)
        await self.gm.act("adjust_hp", creature=target, amount=STURDY, way="set")
        await self.gm.act("start_fight", encounter=view["encounters"][0]["id"])
        sheet = (await self.attacker.api("table"))["playing"]
        while (fight := (await self.gm.api("table"))["fight"])["active"] != sheet["id"]:
            await self.gm.act("next_turn", moment=fight["moment"])
        weapon = next(each["id"] for each in sheet["gear"] if each["kind"] == "melee")
        # Frost brings saves and a status. Slashing would kill, and the dead cost less to strike.
        await self.gm.act("set_damage_type", item=weapon, damage_type="slashing")
        await self.gm.act("set_damage_type", item=weapon, damage_type="frost", rank=0)
        # With this bonus it always hits, so every attack has its damage and what follows.
        self.fields = {"attacker": sheet["id"], "target": [target], "weapon": weapon, "bonus": 20}
        return self

    async def attack(self) -> Json:
        return await self.attacker.act("attack", **self.fields)

    async def check_the_target_stands(self) -> None:
        enemies = (await self.gm.api("table"))["enemies"]
        [target] = (each for each in enemies if each["id"] in self.fields["target"])
        assert 0 < target["hp"] < STURDY, target
