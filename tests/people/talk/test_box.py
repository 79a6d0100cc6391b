"""The box: what its preview shows is what it sends, and a doubtful text is not sent unseen."""

from tests.cast import soup
from tests.people.talk.test_commands import readers


def previewed(person, text, **fields):
    """The preview's words, and the fields that the page would then send."""
    fields = {"text": text, "read_as": "guess", **fields}
    response = person.client.post(f"{person.home}reading", fields)
    shown = soup(response.content)
    signature = shown.select_one("[name=previewed]")
    words = " ".join(shown.get_text().split())
    return words, fields | {"previewed": signature["value"] if signature else ""}


def test_it_sends_what_it_showed(table):
    gm, maelle = table.gm, table.maelle
    for who, text, fields, shown, kind, seen in [
        (maelle, "Hello #1", {}, "Message Seen by everyone", "say", [1, 1, 1]),
        (maelle, "2d6 loups approchent #2", {"read_as": "message"}, "Message", "say", [1, 1, 1]),
        (maelle, "2d6 + STR #3", {"rolls": "gm"}, "mean 10 · 3 Seen by you and", "roll", [1, 1, 0]),
        (maelle, "d20 #4", {"rolls": "blind"}, "Seen by the GM alone", "roll", [1, 0, 0]),
        (maelle, "/w gm #5", {"read_as": "roll"}, "Private message", "say", [1, 1, 0]),
        (maelle, "/gr d6 #6", {"read_as": "message"}, "you and the GM", "roll", [1, 1, 0]),
        (gm, "/w ilan #7", {}, "Seen by you and Ilan", "say", [1, 0, 1]),
        (gm, "d6 #8", {"speaker": table.id("Hollow")}, "the GM alone", "roll", [1, 0, 0]),
        (gm, "Well #9", {"speaker": table.id("Sacha")}, "Sacha speaks", "spoke", [1, 1, 1]),
    ]:
        marker = f"mark{text[-1]}"
        words, sent = previewed(who, text[:-1] + marker, **fields)
        assert shown.replace("· 3", "· mark3") in words
        who.does("chat", **sent)
        assert (gm.journal()[-1]["kind"], readers(table, marker)) == (kind, seen)


def test_odds_and_mistakes(table):
    words, _sent = previewed(table.maelle, "2d10+STR", difficulty=13)
    assert "from 5 to 23 · mean 14 · 64% to reach 13" in words  # 36 throws of 100 make 9 or less.
    assert "from 2 to 12" in previewed(table.maelle, "/gr 2d6")[0]
    for text, cause in [("2d", "lacks a number of sides"), ("d20 secret", "would not hide")]:
        words, sent = previewed(table.maelle, text)
        assert cause in words
        assert cause in table.maelle.is_refused("chat", **sent)
    assert "not a command" in previewed(table.maelle, "/wgm psst")[0]
    for text in ("J’ai 2 d’entre eux", "42", "2 + 2", "Lance un d20", "STR", "3 des gardes"):
        assert previewed(table.maelle, text)[0] == "Message Seen by everyone"
    words, _sent = previewed(table.maelle, "d1 + STR", speaker=table.id("Hollow"))
    assert "no field" in words


def test_a_text_with_two_readings_is_not_sent_unseen(table):
    maelle, wolves = table.maelle, "2d6 loups approchent"
    assert "a roll or a message" in maelle.is_refused("chat", text=wolves, read_as="guess")
    words, sent = previewed(maelle, wolves)
    assert "no dice will be rolled" in words
    maelle.does("chat", **sent)
    assert table.ilan.heard == f"Maëlle writes · {wolves}"
    maelle.does("chat", text=wolves, read_as="roll")
    assert table.ilan.heard.startswith("Maëlle rolls 2d6")
    # Neither setting lets out, by surprise, what the other keeps secret.
    _words, sent = previewed(maelle, "d20 pickpocket", rolls="gm")
    assert "a roll or a message" in maelle.is_refused("chat", **sent)
    assert "is public" in maelle.is_refused("chat", text="d20", read_as="guess", audience="gm")
    hollow = {"speaker": table.id("Hollow"), "read_as": "guess"}
    assert "not met" in table.gm.is_refused("chat", text="Your turn", **hollow)
    maelle.does("chat", text="d1 + 1", read_as="guess")
    assert table.ilan.journal()[-1]["total"] == 2


def test_a_preview_that_no_longer_holds_sends_nothing(table):
    _words, sent = previewed(table.gm, "/w Ilan Run")
    table.gm.does("edit_sheet", creature=table.id("Ilan"), name="Yann")
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), name="Ilan")
    assert "no longer means" in table.gm.is_refused("chat", **sent)
    _words, sent = previewed(table.gm, "d6", speaker=table.id("Hollow"))
    table.gm.does("show_enemy", creature=table.id("Hollow"), hidden=False)
    assert "no longer means" in table.gm.is_refused("chat", **sent)


def test_a_saved_roll_by_its_name(table):
    bands = {"band_name_1": "Miss", "band_end_1": "6", "band_name_2": "Hit"}
    table.maelle.does("keep_roll", name="Défi", formula="2d6 + ability", **bands)
    assert "STR" in previewed(table.maelle, "defi")[0]
    words, sent = previewed(table.maelle, "DEFI str")
    assert "Miss 8" in words  # 3 throws of 36 make 3 or less.
    assert "or a message" in table.maelle.is_refused("chat", text="defi str", read_as="guess")
    table.maelle.does("chat", **sent, faces=[2, 2])
    assert "Hit" in table.ilan.heard
    assert previewed(table.ilan, "defi str")[0].startswith("Message")
