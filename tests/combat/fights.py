"""Starting and following fights whose order is known.

With the demo's agility, these faces give Ilan 21, Prowler 1 18, Maëlle 15, Prowler 2 12, Noé 7 and
Sacha 4; in the prepared ambush, the hidden Prowler 3 has 16.
"""

FACES = {
    "Maëlle": [6, 7],
    "Ilan": [9, 9],
    "Sacha": [2, 2],
    "Noé": [3, 3],
    "Prowler 1": [8, 8],
    "Prowler 2": [5, 5],
}
ORDER = ["Ilan", "Prowler 1", "Maëlle", "Prowler 2", "Noé", "Sacha"]


def faces_of(faces):
    return [face for pair in faces.values() for face in pair]


def start(table, faces=None):
    return table.gm.does("start_fight", faces=faces_of(FACES | (faces or {})))


def ambush(table):
    """The demo's prepared encounter."""
    faces = faces_of(FACES | {"Prowler 3": [7, 7]})
    return table.gm.does(
        "start_fight", encounter=table.gm.section("encounters")[0]["id"], faces=faces
    )


def fight(person):
    return person.section("fight")


def order(person):
    return [row["name"] for row in fight(person)["order"] if not row["gone"]]


def turn(table):
    shown = fight(table.gm)
    return shown["active_name"], shown["round"]


def next_turn(table, **fields):
    return table.gm.does("next_turn", moment=fight(table.gm)["moment"], **fields)


def following(table, count):
    """Who plays the next turns."""
    names = []
    for _turn in range(count):
        next_turn(table)
        names.append(turn(table)[0])
    return names


def go_to(table, name):
    """The next turn of this creature."""
    assert any(following(table, 1) == [name] for _turn in range(10))


def statuses(table, name):
    return [(each.status, each.turns) for each in table.creature(name).current_afflictions]


def prompt(person):
    """The latest."""
    return person.section("prompts")[-1]["id"]


def texts(answer):
    return [entry["text"].replace("\u00a0", " ") for entry in answer["entries"]]
