"""Commands, which work alike in a message and in a formula."""

import pytest

from campaign.models import Entry

BOXES = [("chat", "text"), ("roll", "expression")]


def readers(table, marker):
    """Whether the GM, Maëlle and Ilan have it in their journal."""
    people = (table.gm, table.maelle, table.ilan)
    return [int(any(marker in entry["text"] for entry in each.journal())) for each in people]


@pytest.mark.parametrize(("action", "field"), BOXES)
def test_a_player_whispers_to_the_gm(table, action, field):
    starts = ["/w gm", "/W GM", " /whisper MJ :", '/w "gm"', "/w [GM]", "/mj", "/ w gm", "\\w gm,"]
    for start in starts:
        table.maelle.does(action, **{field: f"{start} I am the traitor"})
        assert table.gm.heard == "Maëlle writes to the GM · I am the traitor"
    assert readers(table, "traitor") == [1, 1, 0]


@pytest.mark.parametrize(("action", "field"), BOXES)
def test_a_command_rolls_for_its_audience(table, action, field):
    audiences = {
        (1, 1, 1): ["/r", "/roll", "!r", "/pr"],
        (1, 1, 0): ["/gr", "/gmroll", "/GMR"],
        (1, 0, 0): ["/br", "/blindroll", "/broll"],
    }
    for expected, commands in audiences.items():
        for command in commands:
            table.maelle.does(action, **{field: f"{command} d1 + STR # by {command}."})
            assert table.gm.journal()[-1]["total"] == 1 + 3
            assert tuple(readers(table, f"by {command}.")) == expected
    table.maelle.does(action, **{field: "[[/gmroll d6 # pasted]]"})
    assert readers(table, "pasted") == [1, 1, 0]


def test_a_roll_is_never_more_open_than_either_setting_unless_it_says_so(table):
    table.maelle.does("chat", text="/r d6 # first", audience="gm")
    table.maelle.does("chat", text="/r d6 # second", rolls="gm")
    table.maelle.does("roll", expression="/gr d6 # third", audience="blind")
    table.maelle.does("chat", text="/pr d6 # fourth", rolls="blind")
    table.gm.does("chat", text="/r d6 # fifth", to=table.ilan.id)
    table.gm.does("chat", text="/gr d6 # sixth", to=table.ilan.id)
    seen = [
        readers(table, word) for word in ("first", "second", "third", "fourth", "fifth", "sixth")
    ]
    assert seen == [[1, 1, 0], [1, 1, 0], [1, 0, 0], [1, 1, 1], [1, 0, 1], [1, 0, 0]]


def test_a_roll_from_the_message_box_takes_real_dice_and_is_corrected_in_secret(table):
    assert table.maelle.tries("chat", text="/gr 2d6", faces=[]).json()["needs"]["count"] == 2
    table.maelle.does("chat", text="/gr 2d6", faces=[3, 4])
    table.gm.does("correct", entry=table.gm.journal()[-1]["seq"], expression="2d6 + 1 # mended")
    assert table.maelle.journal()[-1]["total"] == 8
    assert readers(table, "mended") == [1, 1, 0]


@pytest.mark.parametrize(("action", "field"), BOXES)
def test_what_is_not_understood_is_never_posted(table, action, field):
    before = Entry.objects.count()
    for typed, cause in [
        ("/wgm I am the traitor", "“/wgm” is not a command"),
        ("\u200b/chuchote je suis le traître", "is not a command"),
        ("/w Ilan I am the traitor", "start it with /w gm"),
        ("/w gmail is down", "start it with /w gm"),
        ("/w", "start it with /w gm"),
        ("/w gm", "after the name"),
        ("/gr I am the traitor", "is not a known ability"),
        ("/sr d20", "The GM sees every roll"),
    ]:
        assert cause in table.maelle.is_refused(action, **{field: typed})
    assert Entry.objects.count() == before


def test_the_gm_whispers_to_a_player_by_any_of_their_names(table):
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), name="Maëlle la Rousse")
    for name in ("maelle", "Maëlle la Rousse", '"Maëlle la Rousse"', "« Maëlle »"):
        table.gm.does("chat", text=f"/w {name} You smell smoke", to=table.ilan.id)
        assert table.maelle.heard == "The GM writes to Maëlle la Rousse · You smell smoke"
    assert readers(table, "smoke") == [1, 1, 0]
    assert "name a player" in table.gm.is_refused("chat", text="/w Sacha Nobody plays you")
    table.gm.does("edit_sheet", creature=table.id("Ilan"), name="Maëlle la Brune")
    assert "Several players" in table.gm.is_refused("chat", text="/w Maëlle Which of you?")


def test_other_messages_are_posted_as_typed(table):
    for action, text in [("chat", "\\o/"), ("chat", "!!! and/or"), ("say", "/w gm hello")]:
        table.maelle.does(action, text=text)
        assert table.ilan.heard == f"Maëlle writes · {text}"
