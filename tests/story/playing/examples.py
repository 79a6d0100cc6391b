"""Examples of an adventure's buttons, for the test of every action."""

from tests.cast import PICTURE
from tests.story.playing.column import Column

TEXT = """## Canary inn

A DC 12 Insight check shows the canary ale. It takes [[/time 10 min|a canary while]] and 1d4 coins.

> *The fire is low.* %%Canary ash.%%

Canary beams fall: DC 13 Dexterity saving throw or take 7 (2d6) damage. Two **goblins** guard 30 gp.

| d2 | Canary rumours |
|---|---|
| 1 | The river rises. %%Canary lie.%% |
| 2 | The bell is gone. %%Canary truth.%% |
"""


def pressing(words, label=None, **changed):
    def example(t):
        named = {name: [t.id(each) for each in names] for name, names in changed.items()}
        return t.gm, Column(t, TEXT).would_send(words, label)[1] | named

    return example


def making_a_button(t):
    passage = Column(t, TEXT).passage("ale")
    place = {"part": passage["data-part"], "block": passage["data-ids"]}
    return t.gm, place | {"words": "canary ale", "step": "/time 1 h"}


def linked_picture(t):
    address = t.gm.does("add_picture", picture=PICTURE)["entries"][0]["address"]
    return t.gm, Column(t, f"See [the canary portrait]({address}).").would_send("portrait")[1]


EXAMPLES = {
    "ask_roll": [pressing("Insight")],
    "deal_damage": [pressing("2d6", "Roll the damage", creatures=["Ilan", "Prowler 3"])],
    "draw_in_text": [pressing("d2", "show")],
    "fight_foes": [pressing("goblins")],
    "give_loot": [pressing("30 gp")],
    "make_button": [making_a_button],
    "make_foe": [lambda t: (t.gm, {"name": "Canary imp", "like": "mud_lurker", "hp": 5})],
    "play_step": [pressing("while")],
    "roll_dice": [pressing("1d4")],
    "show_block": [lambda t: (t.gm, Column(t, TEXT).would_show("fire")[1])],
    "show_linked": [linked_picture],
}
