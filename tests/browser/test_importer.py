"""A GM imports a spreadsheet's file: its mistakes first, then its preview, then a draw."""

from playwright.sync_api import expect

from tests.browser.usability import expect_usable
from tests.rules.stat_blocks.blocks import MARKDOWN


def choose(gm, text):
    file = {"name": "Météo.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    gm.page.set_input_files("#import [type=file]", file)


def test_a_file_shows_its_mistakes_and_once_mended_is_previewed_and_imported(game):
    gm, preview = game.gm, game.gm.page.locator("#import-preview")
    gm.tab("library")
    choose(gm, "d6;Résultat\r\n03-janv;Grêle\r\n5 à 4;Brume\r\n6;Éclaircie\r\n")
    expect(preview.locator("li")).to_contain_text(["Line 2, column 1", "“5 à 4” goes backwards"])
    expect(gm.button("Import", preview)).to_have_count(0)

    choose(gm, "d6;Résultat\r\n1 à 4;Grêle\r\n5 à 6;Brume\r\n")
    expect(preview.locator("tbody td")).to_have_text(["4", "Grêle", "2", "Brume"])
    row = gm.page.locator("#entry-tables-meteo")
    expect(row).to_have_count(0)
    expect_usable(gm)
    gm.tap("Import", preview)
    expect(preview).to_be_empty()
    gm.tap("Draw", row)
    expect(gm.latest).to_contain_text("Drawn from Météo")


def test_dropped_stat_blocks_are_imported_with_the_figure_that_is_typed(game):
    gm, preview = game.gm, game.gm.page.locator("#import-preview")
    gm.tab("library")
    texts = {
        "hound.md": MARKDOWN.replace("**Hit Points**", "**Size**"),
        "rat.txt": "2 HP, 4 STR, 9 DEX, 3 WIL",
    }
    files = gm.page.evaluate_handle(
        """texts => {
          const dropped = new DataTransfer();
          for (const name in texts) dropped.items.add(new File([texts[name]], name));
          return dropped;
        }""",
        texts,
    )
    gm.page.dispatch_event("#import", "drop", {"dataTransfer": files})
    expect(preview.locator("#left-out")).to_contain_text("does not give: HP")
    preview.get_by_label("HP").press("2")
    expect(preview.locator(".entries")).to_contain_text("2 HP · AC")
    gm.page.keyboard.press("1")  # The new preview has kept the focus.
    expect(preview.locator(".entries")).to_contain_text("21 HP")
    gm.tap("Import", preview)
    expect(gm.latest).to_contain_text("Bog Hound, Rat")
