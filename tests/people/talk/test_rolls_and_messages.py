import pytest

from tests.cast import soup


def rolled(person, expression, faces, **fields):
    return person.does("roll", expression=expression, faces=faces, **fields)["entries"][0]


def test_signs(table):
    assert rolled(table.maelle, "1d20+-5", [12])["total"] == 7
    table.maelle.does("edit_sheet", creature=table.id("Maëlle"), agility=-1)
    assert rolled(table.maelle, "5 - @agi", [])["total"] == 6


def test_phone_keyboards(table):
    entry = rolled(table.ilan, "1D20+4 perception", [11])
    assert entry["total"] == 15
    assert entry["text"].startswith("Ilan rolls 1d20 + 4 · perception")


@pytest.mark.parametrize(("formula", "cause"), [("d1!", "explodes"), ("1d6r<7", "rerolled")])
def test_endless_dice(table, formula, cause):
    assert cause in table.ilan.is_refused("roll", expression=formula)
    assert 1 <= table.ilan.does("roll", expression="d6")["entries"][0]["total"] <= 6


def test_real_dice_are_asked_for_face_by_face_and_marked(table):
    seq = table.gm.last_seq
    needs = [
        table.ilan.tries("roll", expression="2d10!", faces=faces).json()["needs"]
        for faces in ([], [0, 3])
    ]
    assert needs == [{"count": 2, "sides": 10}, {"count": 1, "sides": 10}]
    assert "cannot show 11" in table.ilan.is_refused("roll", expression="d10", faces=[11])
    assert "Left over" in table.ilan.is_refused("roll", expression="d10", faces=[1, 2])
    assert table.gm.last_seq == seq
    assert rolled(table.ilan, "2d10!", [0, 3, 4])["total"] == 17
    assert "Real dice" in table.gm.finds("2d10")[0]


def test_abilities_and_skills_by_name_in_either_language(table):
    assert rolled(table.maelle, "1d6+FOR+@dex+survival", [1])["total"] == 1 + 3 + 2 + 2
    assert rolled(table.gm, "1d6+STR", [1], creature=table.id("Noé"))["total"] == 0


@pytest.mark.parametrize(("core", "faces"), [("2d10", [4, 5]), ("d20", [9])])
def test_a_skill_adds_what_its_button_adds(table, core, faces):
    maelle = table.id("Maëlle")
    table.maelle.does("add_skill", creature=maelle, name="Climbing", ability="str", bonus=2)
    table.plays_on(core)
    button = table.maelle.does("check", skill=table.id("Climbing"), faces=faces)["entries"][0]
    assert rolled(table.maelle, f"{core} + climbing", faces)["total"] == button["total"] == 9 + 5
    assert rolled(table.maelle, f"{core} + STR + climbing", faces)["total"] == 9 + 3 + 2
    assert rolled(table.maelle, f"{core} + climbing + AGI", faces)["total"] == 9 + 2 + 2


def test_a_name_of_the_sheet_is_a_comment_only_where_it_explains_a_bonus(table):
    assert rolled(table.maelle, "1D20+4 perception", [11])["total"] == 15
    assert "Write 2d10 + AGI" in table.maelle.is_refused("roll", expression="2d10 agi")
    assert "Write 2d10 + Survival" in table.maelle.is_refused("roll", expression="2d10 survival")
    assert "part of the roll" in table.gm.is_refused("roll", expression="2d10 agi")


def test_a_check_typed_as_a_formula_needs_a_character_who_can_act(table):
    table.afflict("Maëlle", "paralysed")
    assert table.maelle.tries("roll", expression="2d10 + STR").status_code == 409
    assert rolled(table.maelle, "2d10", [4, 5])["total"] == 9


@pytest.mark.sweep
@pytest.mark.parametrize("action", ["roll", "say"])
@pytest.mark.parametrize(
    ("audience", "readers"), [("all", [1, 1, 1]), ("gm", [1, 1, 0]), ("blind", [1, 0, 0])]
)
def test_audiences(table, action, audience, readers):
    field = "expression" if action == "roll" else "text"
    answer = table.maelle.does(action, audience=audience, **{field: "d20 # marker"})
    people = (table.gm, table.maelle, table.ilan)
    assert [int("marker" in person.everything()) for person in people] == readers
    assert [len(person.finds("marker")) for person in people] == readers
    assert len(answer["entries"]) == readers[1]


def test_the_gm_writes_to_one_player(table):
    table.gm.does("say", text="You smell smoke", to=table.ilan.id)
    assert table.ilan.heard == "The GM writes to Ilan · You smell smoke"
    assert "smoke" not in table.maelle.everything()


def test_text_stays_text(table):
    markup = "<img src=x onerror=alert(1)><hx-partial>%(who)s {0} </b>&amp;"
    table.maelle.does("edit_sheet", creature=table.id("Maëlle"), name=markup[:60], notes=markup)
    table.maelle.does("say", text=markup)
    assert table.gm.heard.endswith(markup)
    table.maelle.does("roll", expression=f"d6 [<img src=x>] # {markup}")
    table.maelle.does("check", ability="str")
    for person in (table.gm, table.maelle):
        page = person.get() + person.get("part/attack") + person.get("history", edits=1)
        assert "<img src=x" not in page
        # The attack card sends its own parts ahead. No other partial may appear.
        assert {each.get("hx-target") for each in soup(page)("hx-partial")} <= {"#attack-parts"}


@pytest.mark.parametrize(("core", "key"), [("2d10", "2d10"), ("2d6", "2d6"), ("d20", "2d10")])
def test_the_box_starts_from_the_cores_dice(table, core, key):
    table.plays_on(core)
    page = table.gm.get(tab="scene")
    assert f'data-usual="{core}"' in page
    assert f'data-add="{key}"' in page
