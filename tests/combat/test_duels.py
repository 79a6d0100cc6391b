"""Hollow (WIL 4, hidden) against Maëlle (WIL 1)."""

import pytest

from tests.combat.playing import (
    CORES,
    active,
    answers,
    decides,
    kinds,
    next_turn,
    prompts,
    sees,
    skirmish,
    statuses,
    texts,
    write,
)

LOSES, TIES = [6, 6], [6, 7]  # Against Hollow's 5 + 5 + 4.


def assail(table, audience="all", faces=(5, 5), victim="Maëlle"):
    fields = {"attacker": table.id("Hollow"), "victim": table.id(victim), "audience": audience}
    return table.gm.does("start_duel", faces=list(faces), **fields)


def possess(table, audience="all"):
    assail(table, audience)
    answers(table.maelle, LOSES)
    decides(table, "confirm")


def enter(table, *, hidden):
    """Hollow plays right after Maëlle."""
    write(table, "Hollow", hidden=hidden)
    table.gm.does("join_fight", creature=table.id("Hollow"), faces=[7, 7])


class Bystander:
    """Holds all that a phone shows, to find any later change in it."""

    def __init__(self, person):
        self.person, self.before = person, self.shown(person)
        self.cursor = person.cursor()

    @staticmethod
    def shown(person):
        return person.view, person.journal(), person.get("part/attack")

    def noticed_nothing(self):
        assert self.person.next_frame(self.cursor) is None
        assert self.shown(self.person) == self.before
        return True


@pytest.mark.parametrize("core", CORES)
def test_it_is_2d10_and_the_will_modifier_on_every_core_and_ties_favour_the_victim(table, core):
    table.plays_on(core)
    write(table, "Hollow", willpower={"2d10": 3, "2d6": 5, "d20": 16}[core])
    assail(table, faces=[5, 6])
    assert "Holds firm" in texts(answers(table.maelle, TIES))[0]
    assert prompts(table.gm) == []
    assail(table, faces=[5, 6])
    assert "Overcome" in texts(answers(table.maelle, LOSES))[0]
    assert statuses(table, "Maëlle") == []
    decides(table, "confirm")
    assert statuses(table, "Maëlle") == ["charmed"]


def test_in_the_open_all_see_the_duel_but_not_a_hidden_attacker(table):
    possess(table)
    assert [each["key"] for each in sees(table.ilan, "party")[0]["statuses"]] == ["charmed"]
    assert len(table.ilan.finds("Something assails the mind of Maëlle")) == 1
    assert "Hollow" not in table.ilan.everything() + table.maelle.everything()


def test_dazed_counts_in_a_duel(table):
    table.afflict("Maëlle", "dazed")
    assail(table)
    assert (
        "Overcome · Maëlle · 14 + 1 WIL − 2 Dazed = 13" in texts(answers(table.maelle, [6, 8]))[0]
    )


def test_the_loser_forfeits_his_turn_and_hides(table):
    skirmish(table)
    enter(table, hidden=False)
    next_turn(table)
    duel = assail(table)
    answers(table.maelle, TIES)
    assert active(table) == "Ilan"
    assert [row["name"] for row in sees(table.ilan, "fight")["order"]] == [
        "Maëlle",
        "Ilan",
        "Prowler 1",
    ]
    assert [each["name"] for each in sees(table.ilan, "enemies")] == ["Prowler 1"]
    table.gm.does("undo", entry=duel["seq"])
    assert (active(table), table.creature("Hollow").hidden) == ("Hollow", False)


def test_a_new_duel_opens_each_of_the_victims_turns_until_one_is_won(table):
    skirmish(table)
    enter(table, hidden=True)
    possess(table)
    next_turn(table, 3)
    assert prompts(table.maelle) == []
    next_turn(table, faces=[5, 5])
    answers(table.maelle, LOSES)
    assert (statuses(table, "Maëlle"), prompts(table.gm)) == (["charmed"], [])
    next_turn(table, 3)
    next_turn(table, faces=[5, 5])
    answers(table.maelle, TIES)
    assert (statuses(table, "Maëlle"), active(table)) == ([], "Maëlle")
    assert "turn_forfeit" in kinds(next_turn(table))
    assert active(table) == "Ilan"


def test_control_ends_when_the_controller_is_out(table):
    skirmish(table)
    possess(table)
    table.gm.does("adjust_hp", creature=table.id("Hollow"), amount=0, way="set")
    next_turn(table, 3)
    assert (statuses(table, "Maëlle"), prompts(table.gm)) == ([], [])


def test_lifting_the_charm_takes_back_its_new_duel(table):
    skirmish(table)
    possess(table)
    next_turn(table, 3)
    assert [each["title"] for each in prompts(table.maelle)] == ["Psychic duel"]
    table.gm.does("lift_status", affliction=str(table.creature("Maëlle").current_afflictions[0].pk))
    assert prompts(table.maelle) == []


def test_two_duels_lost_before_the_gm_decides_are_one_loss_of_control(table):
    for _duel in range(2):
        assail(table)
        answers(table.maelle, LOSES)
    decides(table, "confirm")
    assert (statuses(table, "Maëlle"), prompts(table.gm)) == (["charmed"], [])


@pytest.mark.sweep
@pytest.mark.parametrize("hidden", [True, False])
def test_a_secret_duel_leaves_no_trace_on_another_phone(table, hidden):
    skirmish(table)
    enter(table, hidden=hidden)
    ilan, maelle = Bystander(table.ilan), table.id("Maëlle")
    for step in (
        lambda: assail(table, "gm"),
        lambda: answers(table.maelle, LOSES),
        lambda: decides(table, "confirm"),
        lambda: table.gm.does("give_order", creature=maelle, text="Drop the compass."),
        lambda: assail(table, "gm"),
        lambda: answers(table.maelle, TIES),
        lambda: table.gm.does("undo", entry=sees(table.gm, "undo")["seq"]),
    ):
        step()
        assert ilan.noticed_nothing()
    assert len(table.maelle.finds("Drop the compass")) == 1
    playing = sees(table.maelle, "playing")
    assert (playing["statuses"], [each["key"] for each in playing["own_statuses"]]) == (
        [],
        ["charmed"],
    )


def test_a_secret_loser_in_plain_sight_is_left_to_the_gm(table):
    write(table, "Hollow", hidden=False)
    assail(table, "gm")
    answers(table.maelle, TIES)
    assert "Hollow should lose a turn and hide" in table.gm.heard
    assert "should" not in table.maelle.heard


def test_a_secret_duel_is_renewed_in_secret(table):
    skirmish(table)
    possess(table, "gm")
    next_turn(table, 3)
    assert {entry["kind"] for entry in table.ilan.journal()[-3:]} == {"turn"}
    ilan = Bystander(table.ilan)
    answers(table.maelle, [0, 0], bonus=9)
    assert statuses(table, "Maëlle") == []
    assert ilan.noticed_nothing()


@pytest.mark.parametrize("decision", ["confirm", "soften", "waive"])
def test_a_blind_duel_is_unknown_to_its_victim_too(table, decision):
    phones = [Bystander(table.maelle), Bystander(table.ilan)]
    assail(table, "blind", [5, 5, *LOSES])
    decides(table, decision)
    assert statuses(table, "Maëlle") == ["charmed"] * (decision != "waive")
    assert all(phone.noticed_nothing() for phone in phones)


def test_a_victim_who_knows_cannot_turn_on_a_secret_master(table):
    write(table, "Hollow", hidden=False)
    possess(table, "gm")
    assert "Charmed" in table.maelle.is_refused("attack", target=table.id("Hollow"))
    assert "Charmed" not in texts(table.maelle.does("attack", target=table.id("Prowler 1")))[0]


def test_any_creature_can_be_given_the_power(table):
    table.gm.does("set_options", enemy_saves="asked")
    fields = {"victim": table.id("Prowler 1"), "faces": [9, 9]}
    assert table.ilan.is_refused("start_duel", **fields) == "Ilan has no psychic power."
    table.gm.does("edit_sheet", creature=table.id("Ilan"), psychic=True)
    table.ilan.does("start_duel", **fields)
    assert "already in a duel" in table.gm.is_refused(
        "start_duel", attacker=table.id("Hollow"), **fields
    )
    answers(table.gm, [2, 2])
    assert [each["name"] for each in sees(table.ilan, "thralls")] == ["Prowler 1"]
    table.ilan.does("start_duel", victim=table.id("Prowler 2"), faces=[1, 1])
    answers(table.gm, [2, 2])
    assert not table.creature("Ilan").hidden


def test_a_mind_that_is_immune_is_not_taken(table):
    table.gm.does("set_immunity", creature=table.id("Maëlle"), add="status-charmed")
    ilan = Bystander(table.ilan)
    assail(table, "gm")
    answers(table.maelle, LOSES)
    assert (table.gm.heard, prompts(table.gm)) == ("Maëlle is immune to the status Charmed", [])
    assert ilan.noticed_nothing()


def test_the_wrong_victim_is_changed_and_the_dice_kept(table):
    duel = assail(table, "gm")
    table.gm.does("correct", entry=duel["seq"], victim=table.id("Ilan"))
    assert prompts(table.maelle) == []
    answers(table.ilan, [7, 7])
    assert "Holds firm" in table.gm.heard
    assert "10 + 4 WIL = 14" in table.gm.heard


@pytest.mark.parametrize(("hp", "left"), [(0, []), (1, ["charmed"])])
def test_control_outlasts_a_fight_only_if_its_master_does(table, hp, left):
    skirmish(table)
    possess(table)
    write(table, "Hollow", hp=hp)
    table.gm.does("end_fight")
    assert statuses(table, "Maëlle") == left


def test_the_duel_unfolds_on_its_masters_turn(table):
    skirmish(table)
    enter(table, hidden=False)
    assert 'open id="duel' not in table.gm.get()
    next_turn(table)
    assert 'open id="duel' in table.gm.get()
