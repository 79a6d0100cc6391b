"""Two adventures, each dropped into a new campaign and played to its end from its text alone."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.screens import BETWEEN_TAPS_MS, LAPTOP, PHONE, Screen, invitation_of
from tests.browser.usability import expect_usable
from tests.story.playing.test_secrecy import SAMPLES, VALBRUME

STARTS = ("wizard", "rogue", "fighter", "cleric")
SELECT = """(passage, words) => {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(words));
  const [node, start] = [walker.currentNode, walker.currentNode.data.indexOf(words)];
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


class Evening:
    """A GM whose taps are counted, and phones that make their heroes and roll real dice."""

    def __init__(self, gm, file, names):
        self.gm, self.page, self.count = gm, gm.page, 0
        self.script, self.card = self.page.locator(".script"), self.page.locator("#button-card")
        self.page.fill("[name=name]", "Our story")
        self.page.click("[name=start][value=import]")
        self.page.set_input_files("#adventure-files", file)
        self.page.locator("#adventure-import .main").wait_for()
        for person in self.page.locator("[name=people]").all():
            person.check()
        expect(self.page.locator("#adventure-import [name=kit]:checked")).to_have_value("fantasy")
        self.page.click("#adventure-import .main")
        expect(self.script).to_be_visible()
        link, language = invitation_of(gm), self.page.get_attribute("html", "lang")
        self.phones = [
            self._sit(link, *hero, language) for hero in zip(names, STARTS, strict=False)
        ]

    def _sit(self, link, name, start, language):
        phone = Screen(self.gm.context.browser, PHONE, language)
        phone.page.goto(link)
        phone.page.locator("a[href*=hero]").first.tap()
        phone.page.fill("[name=name]", name)
        phone.page.locator(f"label:has([name=start][value={start}])").tap()
        phone.page.locator("[data-finish]").first.tap()
        phone.expect_link("live")
        phone.page.locator("#real-dice").click()
        return phone

    def tap(self, target):
        self.count += 1
        target.click()

    @contextmanager
    def taps(self, expected):
        before = self.count
        yield
        assert self.count - before == expected

    def chip(self, words):
        return self.script.locator(".phrase", has_text=words).first

    def passage(self, words):
        return self.script.locator(".block", has_text=words).first

    def press(self, words, label=None):
        with self.taps(2):
            self.tap(self.chip(words))
            self.tap(
                self.gm.button(label, self.card) if label else self.card.locator("[data-first]")
            )
            expect(self.chip(words)).to_have_class(re.compile("done"))
            expect(self.card).to_have_count(0)

    def show(self, words):
        """With the button that is in view, or else by the eye in the margin."""
        passage = self.passage(words)
        passage.hover()
        if passage.locator(".offers").count():
            self.tap(passage.locator(".offers button").first)
        else:
            self.tap(passage.locator(".eye"))
            self.tap(self.card.locator("[data-first]"))
        expect(passage.locator(".was-shown")).to_be_visible()

    def turn_to(self, title, opener=None):
        self.tap(opener or self.script.locator(".to-next"))
        expect(self.script.locator("h2")).to_have_text(title)

    def roll(self):
        """The first phone passes, and the others fail."""
        for phone, face in zip(self.phones, (20, 2, 2, 2), strict=False):
            phone.page.locator(".dock [data-action=answer_prompt] .main").tap()
            phone.enter_faces(face)

    def fight(self, words, fighters):
        self.press(words)
        expect(self.page.locator("#order .fighter")).to_have_count(fighters)

    def end_fight(self):
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)
        self.tap(self.page.locator("#end-fight button"))
        self.tap(self.page.locator("[data-action=leave_enemies] button"))
        expect(self.page.locator("[data-action=leave_enemies]")).to_have_count(0)

    def expect_unknown(self, phone, *secrets):
        assert [each for each in secrets if each in phone.received] == []


@pytest.fixture
def evening(browser, server, signed_in):
    def begin(file, language, *names):
        gm = Screen(browser, LAPTOP, language, storage_state=signed_in)
        gm.page.goto(server.url)
        return Evening(gm, file, names)

    yield begin
    for context in browser.contexts:
        context.close()
    faults, Screen.faults[:] = Screen.faults[:], []
    assert faults == []


def test_valbrume_in_french(evening):
    game = evening(VALBRUME, "fr", "Ysolde", "Tancrède", "Brunehaut", "Odon")
    at_the_inn(game, game.gm, *game.phones[:2])
    in_the_crypt(game, game.gm, *game.phones[:2])
    afterwards(game, game.gm, *game.phones[:2])


def at_the_inn(game, gm, ysolde, tancrede):
    game.turn_to("L’auberge du Gué")
    game.show("L’auberge du Gué")
    with game.taps(1):
        game.show("Le soir tombe")
    expect(tancrede.page.locator("#stage")).to_contain_text("Le soir tombe")
    expect(tancrede.page.locator(".at-inn")).to_be_visible()
    game.tap(game.chip("Perrine"))
    game.tap(gm.button("Mettre en scène"))
    expect(ysolde.page.locator("#stage")).to_contain_text("Perrine")
    gm.page.keyboard.press("Escape")

    game.press("Intuition DD 12")
    game.roll()
    for screen in (gm, tancrede):
        expect(screen.feed.locator(".tally .result").last).to_have_text("1 sur 4")
    expect(game.chip("Intuition")).to_contain_text("1 sur 4")
    with game.taps(1):
        game.show("Elle essuie")
    expect(ysolde.feed).to_contain_text("l’homme en gris")
    game.tap(game.chip("Escamotage"))
    expect(game.card.locator(".chance").first).to_contain_text("40")  # 13 or more, with DEX +2.
    expect_usable(gm, within="#adventure, #feed")
    game.tap(game.card.locator(".chance").first)
    ysolde.page.locator(".dock .main").tap()
    ysolde.enter_faces(16)
    game.press("35 po", "À Ysolde")
    game.press("d4", "Tirer et montrer le résultat")


def in_the_crypt(game, gm, ysolde, tancrede):
    page = gm.page
    game.turn_to("La crypte", game.chip("La crypte"))
    page.locator("#real-dice").click()
    game.tap(game.chip("Six gobelins"))
    game.tap(game.card.locator("[data-first]"))
    for _initiative in range(6):  # Four heroes, Grishka, and one for all the goblins.
        asking = page.locator("#keypad[open] [data-asking]").inner_text()
        gm.enter_faces(20 if "Ysolde" in asking else 15 if "Gobelin" in asking else 2)
    expect(tancrede.feed).to_contain_text("Gobelin 1 à 6 et Grishka apparaissent")
    expect(page.locator("#order .fighter", has_text="Grishka")).to_contain_text("24 / 24")

    # Half of 18 still fells a goblin, whatever its save.
    ysolde.tab("sheet")
    ysolde.tap(
        "Lancer", ysolde.page.locator("[data-pane=sheet] .power", has_text="Mains brûlantes")
    )
    casting = ysolde.page.locator("#popup")
    for number in (1, 2, 3):
        casting.locator("label", has_text=f"Gobelin {number}").tap()
    casting.locator(".main").tap()
    ysolde.enter_faces(6, 6, 6)
    expect(gm.feed.locator(".tally").first.locator("[data-who]")).to_have_count(3)
    expect(ysolde.button(re.compile("Niveau 1 2.3")).first).to_be_visible()
    ysolde.tap("Fin du tour")
    expect(gm.button("Lancer les 3 attaques")).to_be_visible()
    gm.tap("Lancer les 3 attaques")
    gm.enter_faces(1, 1, 1)
    expect(tancrede.entries("attack")).to_have_count(3)

    game.press("sauvegarde de Dextérité")
    game.roll()
    game.tap(game.chip("2d6"))
    game.tap(game.card.locator("[data-first]"))
    gm.enter_faces(3, 4)
    expect(ysolde.page.locator("header .hp")).to_contain_text("8 / 11")
    expect(tancrede.page.locator("header .hp")).to_contain_text("7 / 14")
    page.locator("#real-dice").click()
    game.end_fight()
    game.press("Force DD20")
    game.roll()


def afterwards(game, gm, ysolde, tancrede):
    page = gm.page
    game.tap(game.chip("120 po"))
    game.tap(game.card.locator("[name=to_pick]"))
    tancrede.tab("play")
    tancrede.tap("Partager")
    game.tap(game.script.locator("[data-contents]"))
    game.turn_to(
        "L’auberge du Gué", page.locator("[data-open-part]:visible", has_text="auberge").first
    )
    game.tap(game.chip("Prix"))
    game.tap(game.card.locator(".main"))
    tancrede.tap(re.compile("Acheter Corde"))
    # What each began with, a quarter of the chest, Aldric's purse and the rope.
    for phone, gold in ((ysolde, 18 + 30 + 35), (tancrede, 24 + 30 - 1)):
        phone.tab("sheet")
        expect(phone.button(re.compile("^Bourse"))).to_contain_text(f"{gold}\u00a0po")

    award = page.locator("form[id^=award-]")
    expect(award.locator("[name=amount]")).to_have_value("150")
    award.locator("[name=amount]").fill("1200")  # A second level takes 300.
    game.tap(award.locator(".main"))
    game.tap(page.locator("#take-rest"))
    game.tap(page.locator("#popup [data-action=short_rest] + *"))
    expect(ysolde.page.locator("header .hp")).to_contain_text("11 / 11")
    expect(ysolde.button(re.compile("Niveau 1 3.3")).first).to_be_visible()
    ysolde.tap(re.compile("niveau 2"))
    ysolde.page.locator("#popup [name=hp]").fill("5")
    ysolde.page.locator("#popup .main").tap()
    expect(ysolde.page.locator("header .me")).to_contain_text("Magicienne 2")
    expect(ysolde.page.locator("header .hp")).to_contain_text("/ 16")
    game.expect_unknown(tancrede, "gobelet", "Aldric", "lanterne", "La crypte", "piliers", "Rumeur")
    assert game.count == 35


def test_the_night_blade_in_english(evening):
    if not (SAMPLES / "en-night-blade.md").exists():
        pytest.skip("The samples are not beside this clone")
    game = evening(SAMPLES / "en-night-blade.md", "en", "Ash", "Bryn")
    gm, page, (ash, bryn) = game.gm, game.page, game.phones
    game.tap(game.script.locator("[data-contents]"))
    page.fill("#adventure-search", "gloomy mist")
    game.turn_to("Start", page.locator(".found-passages button"))
    game.show("Light rain")
    game.fight("Six bandits", fighters=8)
    game.end_fight()
    game.tap(game.script.locator("[data-contents]"))
    game.turn_to("Secrets and Clues", gm.button("Secrets and Clues"))
    game.show("protects against the worst")
    game.tap(game.script.locator("[data-contents]"))
    game.turn_to("The Tangles", gm.button("The Tangles"))
    game.show("A narrow path")

    # The text stays at its line through a roll, a fight and a reload.
    page.set_viewport_size({"width": 1440, "height": 680})
    game.passage("Strangleberries").evaluate("passage => passage.scrollIntoView(false)")
    line = game.passage("Tangleweed is").bounding_box()["y"]
    game.press("Constitution saving throw")
    game.roll()
    expect(game.chip("Constitution")).to_contain_text("1 of 2")
    game.press("poison damage")
    game.fight("shambling mound", fighters=3)
    page.reload()
    expect(game.chip("shambling")).to_have_class(re.compile("done"))
    assert page.locator("[data-pane=adventure]").evaluate("pane => pane.scrollTop") > 0
    assert game.passage("Tangleweed is").bounding_box()["y"] == pytest.approx(line, abs=2)
    game.end_fight()

    game.turn_to("Shattered Door")
    game.passage("ironbound oak").evaluate(SELECT, "barred from the inside")
    game.tap(page.locator("#make-button"))
    game.tap(game.card.locator("[data-kind=check]"))
    for field, value in enumerate(("Strength", "15")):
        game.card.locator("[data-value]").nth(field).fill(value)
    game.tap(game.card.locator("[data-write]"))
    game.press("barred from the inside")
    game.roll()
    game.fight("guards", fighters=4)
    game.turn_to("Broken Hall")
    game.fight("four Night Blade", fighters=8)
    game.turn_to("Shadowed Reaches")
    game.fight("Ten stirges", fighters=18)
    game.end_fight()
    for title, foes, fighters in (("Sunken Cellars", "thugs", 8), ("Mud Pit", "bandits", 10)):
        game.turn_to(title)
        game.fight(foes, fighters)
    game.end_fight()
    game.turn_to("Lost Throne")
    game.show("Two hulking statues")
    game.fight("bandit captain", fighters=7)
    game.end_fight()
    page.set_viewport_size(PHONE["viewport"])
    gm.tab("adventure")
    game.turn_to("Concluding the Adventure")
    expect_usable(gm, within="#adventure")
    expect(ash.feed).to_contain_text("Two hulking statues")
    game.expect_unknown(bryn, "Gardren", "Ralavaz", "Lost Throne", "Strangleberries", "Nightculler")
    assert game.count == 53
