"""Writing in place: ids that last, two GMs at once, and arranging scenes."""

import random

import pytest

from campaign.models import Entry
from campaign.story.adventures.blocks import find_block
from campaign.story.adventures.merging import merged
from campaign.story.adventures.models import Part
from campaign.story.adventures.names import named

BELL = """---
culprit: Aldric
---
# The bell

## The village

### The inn

Perrine wipes the same cup since you came in.

A grey man sits by the door. His boots are wet with river mud.

### The square

The well is dry. From here, go to [[The inn]] or [[The inn|back]].

## The tower

### The crypt

Four pillars hold the vault."""


@pytest.fixture
def bell(author):
    author.pastes(BELL, level=3)
    return author


def test_an_adventure_is_written_from_an_empty_page(author):
    page = author.opens() | {"title": "Low tide", "text": "## The pier\n\nGulls."}
    author.adventure = author.gm.does("save_scene", **page)["entries"][0]["adventure"]
    last = author.opens(after=author.scene("The pier").id)
    author.saves(last, "New scene", "The wreck")
    author.saves(author.opens(after=author.scene("The pier").id), "New scene", "The reef")
    assert author.text == "## The pier\n\nGulls.\n\n## The reef\n\n## The wreck\n"
    author.edits("The pier", "Gulls.", "Gulls.\n\n## The boat")
    assert author.titles == ["The pier", "The boat", "The reef", "The wreck"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A grey man sits by the door.", "A tall grey man stands by the door."),
        ("Perrine wipes", "It rains.\n\nPerrine wipes"),
        ("A grey man", "### The stranger\n\nA grey man"),
        ("The inn", "The Ford tavern"),
        ("### The inn\n\n", ""),
    ],
)
def test_blocks_keep_their_ids(bell, old, new):
    before, part = [bell.block(words).id for words in ("cup", "boots")], bell.scene("The inn").id
    bell.edits("The inn", old, new)
    assert [bell.block(words).id for words in ("cup", "boots")] == before
    assert bell.text == BELL.replace(old, new)
    with bell.gm.looking():
        assert "boots" in find_block(before[1], part)[1].block.text
        assert Part.find(part)


def test_both_halves_of_a_split_paragraph_keep_its_progress(bell):
    whole = bell.block("boots").id
    bell.edits("The inn", "door. His", "door.\n\nHis")
    halves = bell.block("grey man"), bell.block("boots")
    assert all(whole in half.ids for half in halves)
    assert halves[0].id != halves[1].id


def test_a_new_paragraph_never_takes_the_id_of_another(bell):
    first = bell.block("cup").id
    bell.edits("The inn", "the same cup since you came in.", "the same glass since you came in.")
    bell.edits(
        "The inn", "river mud.", "river mud.\n\nPerrine wipes the same cup since you came in."
    )
    assert bell.block("glass").id == first
    assert first not in bell.block("cup").ids
    bell.edits(
        "The inn", "Perrine wipes the same glass since you came in.", "Thunder rolls outside."
    )
    assert first not in bell.block("Thunder").ids


def test_an_edit_records_only_its_section_and_is_undone(bell):
    seq = bell.edits("The crypt", "Four", "Five")["seq"]
    (change,) = Entry.objects.get(seq=seq).changes
    assert change["id"] == bell.scene("The crypt").id
    bell.gm.does("undo", entry=seq)
    assert bell.text == BELL


def test_edits_to_different_places_both_stand(bell):
    mine = bell.opens("The inn")
    bell.edits("The inn", "A grey man sits", "### The stranger\n\nAn old man sits")
    assert not bell.saves(mine, "river mud", "blood")["warnings"]
    expected = BELL.replace("A grey man", "### The stranger\n\nAn old man")
    assert bell.text == expected.replace("river mud", "blood")


def test_a_true_conflict_keeps_both_texts_and_says_so(bell):
    mine = bell.opens("The inn")
    bell.edits("The inn", "cup", "glass")
    (warning,) = bell.saves(mine, "cup", "tankard")["warnings"]
    assert "Both versions are kept" in warning
    for word in ("glass", "tankard"):
        assert bell.block(word).block.public == f"Perrine wipes the same {word} since you came in."
    assert not bell.block("changed twice").block.can_be_shown


def test_a_text_is_kept_though_its_scene_was_removed_meanwhile(bell):
    mine = bell.opens("The inn")
    bell.gm.does("remove_scene", part=bell.scene("The inn").id)
    assert "brings it back" in bell.saves(mine, "cup", "glass")["warnings"][0]
    assert bell.text == BELL.replace("cup", "glass")


def test_merging_loses_no_word_of_either_edit():
    chance = random.Random(4)

    def edited(paragraphs, mark):
        own = [list(each) for each in paragraphs]
        for number in range(3):
            words = chance.choice(own)
            words[chance.randrange(len(words))] = f"{mark}{number}"
        own.insert(chance.randrange(len(own)), [f"{mark}new"])
        return "\n\n".join(map(" ".join, own))

    for _round in range(100):
        base = [[f"w{chance.randrange(30)}" for _word in range(5)] for _paragraph in range(4)]
        theirs, mine = edited(base, "their"), edited(base, "my")
        both = merged("\n\n".join(map(" ".join, base)), theirs, mine, "Twice").text.split()
        assert {it for it in (theirs + " " + mine).split() if it[0] != "w"} <= set(both)


def test_a_conflict_inside_a_secret_leaves_both_versions_secret():
    base = "Open. %%It is\n\nthe miller.%% Open too."
    text = merged(base, base.replace("miller", "priest"), base.replace("miller", "smith"), "!").text
    assert "%%It is\n\nthe priest.%%" in text
    assert "%%It is\n\nthe smith.%%" in text


def test_a_secret_left_open_is_refused_before_it_swallows_other_scenes(bell):
    fields = bell.opens("The inn")
    assert "never closed" in bell.gm.is_refused("save_scene", **fields | {"text": "%%Aldric"})


def test_scenes_and_chapters_are_moved(bell):
    pillars = bell.block("pillars").id
    bell.gm.does("move_scene", part=bell.scene("The tower").id, before=bell.scene("The village").id)
    assert bell.titles == [
        "The bell",
        "The tower",
        "The crypt",
        "The village",
        "The inn",
        "The square",
    ]
    assert "hold the vault.\n\n## The village" in bell.text
    bell.gm.does("move_scene", part=bell.scene("The crypt").id)
    bell.gm.does("move_scene", part=bell.scene("The inn").id, before=bell.scene("The bell").id)
    assert bell.titles == [
        "The inn",
        "The bell",
        "The tower",
        "The village",
        "The square",
        "The crypt",
    ]
    assert bell.text.startswith("---\nculprit: Aldric\n---\n")
    assert bell.block("pillars").id == pillars


def test_many_insertions_at_one_place_keep_their_order(bell):
    for number in range(24):
        bell.saves(bell.opens(after=bell.scene("The inn").id), "New scene", f"Room {number}")
    assert bell.titles[3:-3] == [f"Room {number}" for number in reversed(range(24))]


def test_links_follow_a_renamed_scene(bell):
    inn = bell.scene("The inn").id
    bell.gm.does("rename_scene", part=inn, title="The Ford")
    assert bell.text == BELL.replace("The inn", "The Ford")
    with bell.gm.looking():
        assert str(named("the-ford").part.pk) == inn


def test_removing_the_last_scene_leaves_a_page_to_write_on(author):
    author.pastes("## Alone\n\nWords.", title="Short")
    author.gm.does("remove_scene", part=author.scene("Alone").id)
    author.gm.does("save_scene", **author.opens("Short") | {"text": "## Again"})
    assert author.titles == ["Again"]


def test_a_long_text_with_no_heading_is_several_scenes(author):
    author.pastes("".join(f"Paragraph {n} {'goes on ' * 60}.\n\n" for n in range(90)), title="Wall")
    assert author.titles[:2] == ["Wall", "Wall (2)"]


def test_undoing_an_earlier_edit_leaves_a_later_one_of_the_same_paragraph(bell):
    boots = bell.block("boots").id
    first = bell.edits("The inn", "grey man", "tall woman")["seq"]
    bell.edits("The inn", "river mud", "blood")
    bell.gm.does("undo", entry=first)
    assert bell.text == BELL.replace("river mud", "blood")
    assert bell.block("boots").id == boots


def test_a_title_given_to_a_note_goes_under_its_properties(author):
    author.drops({"Ford.md": "---\nculprit: Aldric\n---\n## Banks\n\nMud.\n", "Tower.md": "High."})
    author.gm.does("rename_scene", part=author.scene("Ford").id, title="The ford")
    assert author.notes["Ford.md"].startswith("---\nculprit: Aldric\n---\n\n# The ford\n\n## Banks")
    author.saves(author.opens(after=author.scene("The ford").id), "New scene", "The mill")
    author.gm.does("move_scene", part=author.scene("The ford").id)
    assert list(author.notes) == ["The mill.md", "Tower.md", "Ford.md"]


def test_links_follow_a_heading_that_is_retyped_unless_they_name_a_person(author):
    links = "[[the crypt|down]], [[#3. The crypt]], [stairs](#3-the-crypt), [[Odile]]"
    author.pastes(f"# Hall\n\n{links}\n\n# 3. The crypt\n\nCold.\n\n# Odile\n\nSews.", level=1)
    author.gm.does("add_person", name="Odile")
    before = author.block("stairs").id
    author.edits("3. The crypt", "The crypt", "The vault")
    author.edits("Odile", "Odile", "Odile, the spy")
    assert "[[The vault|down]], [[#3. The vault]], [stairs](#3-the-vault), [[Odile]]" in author.text
    assert author.block("stairs").id == before


def test_undoing_an_import_warns_of_the_scenes_added_since_and_takes_them_along(author):
    imported = author.pastes(BELL, level=3)["seq"]
    author.saves(author.opens(after=author.scene("The inn").id), "New scene", "The mill")
    text = author.text
    assert "The mill" in author.gm.tries("undo", entry=imported, preview=True).json()["preview"]
    undone = author.gm.does("undo", entry=imported)["seq"]
    assert not Part.objects.filter(archived=False).exists()
    author.gm.does("undo", entry=undone)
    assert author.text == text


def test_undoing_one_new_scene_leaves_a_later_one_and_asks_nothing(bell):
    first = bell.saves(bell.opens(after=bell.scene("The inn").id), "New scene", "The mill")["seq"]
    bell.saves(bell.opens(after=bell.scene("The square").id), "New scene", "The pond")
    bell.gm.does("undo", entry=first, preview=True)
    assert bell.titles[2:5] == ["The inn", "The square", "The pond"]
