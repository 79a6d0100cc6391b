"""Files as people save them, a second import, and what is refused."""

import unicodedata
from pathlib import Path
from zipfile import ZipInfo

import pytest

from campaign.models import Creature, Map
from campaign.story.adventures import limits
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.names import named, picture_key
from tests.cast import PICTURE, picture
from tests.story.adventures.authors import unzipped, zipped
from tests.story.adventures.documents import document, paragraph, run, table_of

INN = "# L’auberge\n\nPerrine sert à boire, près de l’âtre.\n\n## La cave\n\nUn fût percé goutte.\n"
PLAN = """{"resolution": {"map_size": {"x": 4, "y": 3}, "pixels_per_grid": 10},
 "line_of_sight": [[{"x": 1, "y": 1}, {"x": 3, "y": 1}]],
 "portals": [{"bounds": [{"x": 1, "y": 1}, {"x": 1, "y": 2}], "closed": true}]}"""
VAULT = {
    "10 La tour.md": "![](../Pièces%20jointes/forêt.png) ![](https://example.org/a.png)",
    "2 Le gué.md": "---\ntags: x\n---\n[[10 La tour]]. ![[forêt.png]]\n\n## Les berges\n\nBoue.",
    "PNJ/Perrine.md": "# Perrine\n\nL’aubergiste.",
    "Pièces jointes/forêt.png": picture((40, 30)),
    "Cartes/Crypte.dd2vtt": PLAN,
    "Cartes/Crypte.png": picture((40, 30), colour="grey"),
    "Sons/Taverne.ogg": b"OggS the sound",
    ".obsidian/workspace.json": "{}",
    "Vieux.pdf": b"%PDF",
}


@pytest.mark.parametrize(
    "saved",
    [
        INN.encode("utf-8-sig"),
        INN.replace("\n", "\r\n").encode("cp1252"),
        unicodedata.normalize("NFD", INN).encode("utf-16"),
    ],
)
def test_a_text_downloads_as_a_clean_one_however_it_was_saved(author, saved):
    author.drops({"auberge.md": saved})
    assert author.downloads("text").decode() == INN


def test_a_vault_zipped_on_a_mac_reads_as_its_folder_does(author):
    as_on_a_mac = {
        unicodedata.normalize("NFD", f"{top}Valbrume/{path}"): b"\0\5" if top else content
        for path, content in VAULT.items()
        for top in ("", "__MACOSX/")
    }
    for files in (
        {"Archive.zip": zipped(as_on_a_mac)},
        {f"/Valbrume/{k}": v for k, v in VAULT.items()},
    ):
        (warning,) = author.drops(files)["warnings"]
        assert warning.endswith("Vieux.pdf.")
        assert author.titles == ["2 Le gué", "10 La tour", "Perrine"]
        with author.gm.looking():
            ford = Part.find(author.scenes[0].id)
            assert ford.adventure.title == "Valbrume"
            assert str(named("10 La tour", ford).part.pk) == author.scenes[1].id
            assert named("2 Le gué#Les berges", ford).name == "Les berges"
            assert named("Crypte", ford).map.picture.width == 40
            assert named("Taverne.ogg", ford).kind == "sound"
            key = picture_key("forêt.png", ford)
            assert key == picture_key("../Pièces jointes/forêt.png", ford) is not None
    assert author.gm.client.get(f"{author.gm.home}picture/{key}").status_code == 200


def test_names_in_a_zip_from_windows_keep_their_accents(author):
    data = zipped({"gu?.md": "Un.", "autre.md": "Deux."}).replace(b"gu?", "gué".encode("cp850"))
    author.drops({"notes.zip": data})
    assert author.titles == ["autre", "gué"]


def test_no_path_leaves_the_archive(author):
    link = ZipInfo("secret.md")
    link.external_attr = 0o120777 << 16
    files = {"../../up.md": "Up.", "C:\\notes\\drive.md": "Drive.", "/root.md": "Root.", link: "x"}
    author.drops({"notes.zip": zipped(files)})
    assert set(unzipped(author.downloads("text"))) == {"up.md", "notes/drive.md", "root.md"}


def test_a_web_picture_is_never_fetched_and_its_place_takes_an_upload(author):
    address = "https://example.org/a.png"
    author.pastes(f"![]({address})")
    with author.gm.looking():
        assert picture_key(address, Part.where()[0]) is None
    author.gm.does("add_picture", picture=PICTURE, adventure=author.adventure, target=address)
    with author.gm.looking():
        assert picture_key(address, Part.where()[0])
    assert author.text == f"![]({address})"


def test_word_keeps_its_structure_and_its_hidden_text_stays_hidden(author):
    body = [
        paragraph(run("La crypte"), style="Titre1"),
        paragraph(run("Il fait nuit."), style="Citation"),
        paragraph(
            run("Six "), run("gobelins ", "<w:b/>"), run("2*3"), run(" Aldric", "<w:vanish/>")
        ),
        table_of(["d4", "Rumeur"], ["1-4", "a | b"]),
        paragraph("PICTURE"),
    ]
    author.drops({"Ma crypte.docx": document(body, picture((20, 20)))})
    assert author.notes == {
        "Ma crypte.md": "# La crypte\n\n> *Il fait nuit.*\n\nSix **gobelins** 2\\*3 %%Aldric%%\n\n"
        "| d4 | Rumeur |\n| --- | --- |\n| 1-4 | a \\| b |\n\n![](Ma-crypte-1.png)\n"
    }
    with author.gm.looking():
        assert picture_key("Ma-crypte-1.png", Part.where()[0])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"book.pdf": b"%PDF"}, "book.pdf"),
        ({"book.md": picture()}, "cannot be read as text"),
        ({"book.docx": zipped({"word/document.xml": "<"})}, "Word file is damaged"),
        ({"book.docx": b"\xd0\xcf\x11\xe0"}, "not a .docx file, or it has a password"),
        ({"book.zip": zipped({"a.zip": zipped({"a.md": "Words."})})}, "inside another"),
        (dict.fromkeys(("a.docx", "b.docx"), zipped({"a.xml": bytes(2**20 + 1)})), "2 MB, once"),
        ({"book.zip": zipped({"a.md": "Words."})[:-30]}, "cut short"),
        ({"book.zip": zipped({"a.md": "A" * 9000})}, "at most 1,000 characters"),
        ({"book.zip": zipped({"a.md": "A", "a.ogg": bytes(3 * 2**20)})}, "2 MB, once unpacked"),
    ],
)
def test_a_refusal_names_its_cause(author, files, cause, monkeypatch):
    for name, most in {"CHARACTERS": 1000, "TEXT_BYTES": 2000, "BYTES": 2 * 2**20}.items():
        monkeypatch.setattr(limits, f"MAX_{name}", most)
    assert cause in author.is_refused(files)
    assert not Adventure.objects.exists()


def test_the_preview_stores_nothing_and_its_choices_are_made_with_the_import(author):
    files = {"valbrume.md": (Path(__file__).parent / "valbrume.md").read_bytes()}
    preview = author.previews(files)
    assert not Adventure.objects.exists()
    assert preview.select_one("[name=title]")["value"] == "La Cloche de Valbrume"
    assert "DD 12" in preview.select_one(".scenes").text
    assert "Perrine" in [each["value"] for each in preview.select("[name=people]")]
    author.drops(files, people=["Perrine"], foes=["Sonneur"], like=["Guette-vase"])
    assert Creature.objects.get(name="Perrine").part == author.scene("Perrine").id
    author.gm.does("place_creature", key="sonneur")
    assert Creature.objects.get(name__startswith="Sonneur").own_defence == 1


def test_players_have_none_of_these_addresses(table, author):
    author.pastes(INN)
    key = table.gm.does("add_picture", picture=PICTURE)["entries"][0]["address"].split("-")[1]
    home, client = table.ilan.home, table.ilan.client
    for what in ("text", "zip"):
        assert client.get(f"{home}adventure/{author.adventure}/{what}").status_code == 403
    for address in ("preview", "draft", f"upload/{'0' * 32}"):
        assert client.post(f"{home}adventure/{address}", {"text": "x"}).status_code == 403
    assert client.get(f"{home}picture/{key}").status_code == 404


def test_a_second_import_is_offered_as_an_update_and_keeps_ids_and_edits(author):
    author.drops({"auberge.md": INN}, level=2)
    ids = [author.block(words).id for words in ("Perrine", "fût")]
    author.edits("La cave", "goutte", "fuit")
    second = INN.replace("à boire", "le cidre").replace("## La", "## Le puits\n\nSec.\n\n## La")
    preview = author.previews({"auberge v2.md": second})
    assert preview.select_one("[name=adventure] [selected]")["value"] == author.adventure
    changes = " ".join(preview.select_one(".now").get_text(" ").split())
    assert "Added (1) Le puits Changed (1) L’auberge" in changes
    seq = author.drops({"auberge v2.md": second}, adventure=author.adventure)["seq"]
    assert author.text.rstrip() == second.replace("goutte", "fuit").rstrip()
    assert [author.block(words).id for words in ("Perrine", "fût")] == ids
    author.gm.does("undo", entry=seq)
    assert author.text == INN.replace("goutte", "fuit")
    author.drops({"auberge.md": second}, adventure=author.adventure, keep_edits=False)
    assert author.text == second
    assert not author.previews({"x.md": "# Other\n\nWords."}).select("[name=adventure] [selected]")


def test_an_update_of_a_vault_adds_no_map_twice_and_a_lone_note_replaces_only_itself(author):
    author.drops(VAULT)
    author.drops({k: v for k, v in VAULT.items() if "tour" not in k}, adventure=author.adventure)
    assert Map.objects.count() == 1
    author.drops({"Perrine.md": "# Perrine\n\nLa meunière."}, adventure=author.adventure)
    assert author.notes == {
        "2 Le gué.md": VAULT["2 Le gué.md"],
        "PNJ/Perrine.md": "# Perrine\n\nLa meunière.",
    }


def test_what_a_word_style_hides_stays_hidden(author):
    styled = (run(" Aldric", f'<w:rStyle w:val="{it}"/>') for it in ("Masqué", "Secret-1"))
    body = [*(paragraph(run("A man"), each) for each in styled), paragraph(run("Key"), style="2")]
    author.drops({"a.docx": document(body, picture((20, 20)))})
    assert author.text == "A man %%Aldric%%\n\nA man %%Aldric%%\n\n> [!secret]\n> Key\n"


def test_a_word_file_takes_the_place_of_no_other_and_a_false_one_is_only_left_out(author):
    word = document([paragraph(run("Word."))], picture((20, 20)))
    files = {"a.docx": word, "a.md": "One.", "a 2.md": "Two.", "b.docx": "Not Word."}
    assert "b.docx" in author.drops(files)["warnings"][0]
    assert author.notes == {"a 3.md": "Word.\n", "a.md": "One.", "a 2.md": "Two."}


def test_edits_outlive_a_new_version_that_renames_moves_or_lacks_their_notes(author):
    author.drops(
        {"Inn.md": "A cup.", "Mill.md": "A wheel. Dust.", "Well.md": "Dry.", "Pit.md": "."}
    )
    author.edits("Inn", "cup", "glass")
    author.edits("Mill", "wheel", "stone")
    author.edits("Well", "Dry", "Deep")
    files = {"Tavern.md": "A cup.", "Far/Mill.md": "A wheel. Flour."}
    assert author.previews(files, adventure=author.adventure).select("[name=keep_edits]")
    author.drops(files, adventure=author.adventure)
    notes = {path: text.strip() for path, text in author.notes.items()}
    assert notes == {"Tavern.md": "A glass.", "Far/Mill.md": "A stone. Flour.", "Well.md": "Deep."}


def test_the_names_chosen_in_a_preview_are_tidied(author):
    before = Creature.objects.count()
    author.pastes(INN, people=["Per\0rine", "\n"], foes=["R\0at", "!!"])
    author.gm.does("place_creature", key="rat")
    assert Creature.objects.count() == before + 2
    assert Creature.objects.filter(name="Perrine").exists()
