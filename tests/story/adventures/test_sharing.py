"""An adventure's ZIP plays for another GM, and a campaign's export holds its adventures."""

import json
from io import BytesIO

from campaign.archive.deleting import erase
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign, read_archive
from campaign.content.shelf import entry_of, own_rows
from campaign.models import Campaign, Creature, Door, Map, Walls
from campaign.story.adventures.blocks import blocks_of
from campaign.story.adventures.models import Adventure, Attachment, Part
from campaign.story.adventures.names import named, picture_key
from campaign.story.cast.people import person_named
from campaign.table.state import storage
from tests.cast import PICTURE
from tests.story.adventures.authors import Author, unzipped, zipped
from tests.story.adventures.test_importing import VAULT
from tests.table.bookmark_examples import marked

LIBRARY = [
    ("items", {"key": "sickle", "name": "Serpe", "kind": "melee"}),
    ("items", {"key": "unrelated", "name": "Canary kazoo"}),
    ("creatures", {"key": "goblin", "name": "Gobelin", "hp": 7, "carries": ["sickle"]}),
    ("tables", {"key": "names", "name": "Surnoms", "rows": [{"text": "Croc"}]}),
    (
        "tables",
        {"key": "rumours", "name": "Rumeurs", "rows": [{"text": "On cherche [[Surnoms]]."}]},
    ),
]


def test_the_zip_plays_for_another_gm_and_holds_nothing_of_the_players(table, author):
    gm = author.gm
    author.drops(VAULT)
    for kind, entry in LIBRARY:
        gm.does("save_content", kind=kind, data=json.dumps(entry))
    pasted = gm.does("add_picture", picture=PICTURE)["entries"][0]["address"]
    web = "https://example.org/a.png"
    gm.does("add_picture", picture=PICTURE, adventure=author.adventure, target=web)
    author.edits(
        "Perrine", "L’aubergiste.", f"Ilan, six **gobelins**, [[Rumeurs]], prowlers. ![]({pasted})"
    )
    gm.does(
        "add_person", name="Perrine", alias="L’hôtesse", known="Elle sert.", secret="Elle sait."
    )
    gm.does("set_portrait", creature=table.id("L’hôtesse"), picture=PICTURE)
    gm.does("edit_sheet", creature=table.id("L’hôtesse"), hp_max=31)
    gm.does("add_person", name="Canary stranger")
    Door.objects.update(is_open=True, secret=True)

    data = author.downloads("zip")
    beside_the_text = b"".join(it for path, it in unzipped(data).items() if path.endswith(".json"))
    assert not any(word in beside_the_text for word in (b"Canary", b"Ilan", table.ilan.id.encode()))

    other = Author(table, table.stranger())
    assert not other.drops({"Valbrume.zip": data})["warnings"]
    assert (other.notes, other.titles) == (author.notes, author.titles)
    with other.gm.looking():
        part = Part.find(other.scene("Perrine").id)
        assert all(picture_key(target, part) for target in (pasted, web, "forêt.png"))
        assert (entry_of("creatures", "goblin").hp, set(own_rows("items"))) == (7, {"sickle"})
        assert entry_of("creatures", "prowler").defence == 2
        assert set(own_rows("tables")) == {"names", "rumours"}
        crypt = named("Cartes/Crypte.dd2vtt", part).map
        assert (len(Map.where()), crypt.width, crypt.picture.width) == (1, 400, 40)
        assert Walls.where(map=crypt)[0].segments == [[100, 100, 300, 100]]
        assert [(each.secret, each.is_open) for each in Door.where(map=crypt)] == [(True, False)]
        host = person_named("Perrine")
        assert (host.name, host.known, host.gm_notes) == ("L’hôtesse", "Elle sert.", "Elle sait.")
        assert (host.hp, host.hp_max, host.side) == (31, 31, "neutral")
        assert (bool(host.portrait), host.hidden, host.part) == (True, True, str(part.pk))
    assert unzipped(other.downloads("zip"))["Sons/Taverne.ogg"] == VAULT["Sons/Taverne.ogg"]

    before = Creature.objects.count(), Map.objects.count(), author.notes
    author.drops({"Valbrume.zip": data}, adventure=author.adventure)
    assert (Creature.objects.count(), Map.objects.count(), author.notes) == before


def test_an_export_holds_the_adventure_its_sounds_and_the_ids_of_its_blocks(table, author):
    author.drops(VAULT)
    output = BytesIO()
    export_campaign(table.campaign, output)
    copy = import_campaign(read_archive(output), table.gm.seat.account)
    sources = Part.objects.filter(campaign=copy).order_by("rank").values_list("source", flat=True)
    assert "".join(sources) == author.text
    with storage.reading(copy.pk):
        ids = [each.id for part in Part.where() for each in blocks_of(part)]
    assert author.block("Boue").id in ids
    sound = Attachment.objects.get(campaign=copy, kind="sound")
    assert bytes(sound.content) == VAULT["Sons/Taverne.ogg"]


def test_a_copy_from_a_bookmark_has_the_adventure_and_outlives_its_original(table, author):
    author.drops(VAULT)
    bookmark = marked(table)
    author.edits("Perrine", "aubergiste", "meunière")
    files = unzipped(author.downloads("zip"))
    copied = author.gm.client.post(f"{author.gm.home}copy", {"bookmark": bookmark})
    erase(Campaign.objects.filter(pk=table.campaign.pk))
    author.gm.home, author.adventure = copied.url, Adventure.objects.get().pk
    assert unzipped(author.downloads("zip")) == files


def test_notes_whose_names_come_to_the_same_all_travel_in_their_order(table, author):
    files = {"b.md": "One.", "../b.md": "Two.", "a.md": "Three."}
    author.drops({"all.zip": zipped(files), "a.md": "Three."})
    assert author.notes == {"a.md": "Three.", "b.md": "One.", "b 2.md": "Two."}
    Part.objects.filter(file="a.md").update(file="b  2.md")  # As a former note's may be.
    other = Author(table, table.stranger())
    other.drops({"all.zip": author.downloads("zip")})
    assert other.text == "Three.One.Two."
