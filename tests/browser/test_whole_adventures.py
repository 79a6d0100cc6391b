"""Two adventures, each dropped into a new campaign and played to its end from its text alone."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.screens import BETWEEN_TAPS_MS, LAPTOP, PHONE, Screen, invitation_of
from tests.browser.usability import expect_usable
from tests.story.playing.test_secrecy import SAMPLES, VALBRUME

SELECT = """(passage, words) => {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(words));
  const [node, start] = [walker.currentNode, walker.currentNode.data.indexOf(words)];
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


class Evening:
    """A GM whose taps are counted, and two phones that roll real dice."""

    def __init__(self, gm, file, names):
        self.gm, self.page, self.count = gm, gm.page, 0
        self.script, self.card = self.page.locator(".script"), self.page.locator("#button-card")
        self.page.fill("[name=name]", "Our story")
        self.page.click("[name=start][value=import]")
        self.page.set_input_files("#adventure-files", file)
        self.page.locator("#adventure-import .main").wait_for()
        for person in self.page.locator("[name=people]").all():
            person.check()
        self.page.click("#adventure-import .main")
        expect(self.script).to_be_visible()
        link, language = invitation_of(gm), self.page.get_attribute("html", "lang")
        self.phones = [self._sit(link, name, language) for name in names]

    def _sit(self, link, name, language):
        phone = Screen(self.gm.context.browser, PHONE, language)
        phone.page.goto(link)
        phone.page.click("summary")
        phone.page.fill("[name=name]", name)
        phone.page.click("form .main, form > button:not([name], [hidden])")
        phone.expect_link("live")
        phone.page.locator("#real-dice").check()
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
        """The first phone passes, and the second fails."""
        for phone, faces in zip(self.phones, ((10, 9), (1, 2)), strict=True):
            phone.page.locator(".dock [data-action=answer_prompt] .main").tap()
            phone.enter_faces(*faces)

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
    game = evening(VALBRUME, "fr", "Ysolde", "Tancrède")
    gm, page, (ysolde, tancrede) = game.gm, game.page, game.phones
    game.turn_to("L’auberge du Gué")
    game.show("L’auberge du Gué")
    with game.taps(1):
        game.show("Le soir tombe")
    expect(tancrede.page.locator("[data-pane=play]").first).to_contain_text("Le soir tombe")
    game.tap(game.chip("Perrine"))
    game.tap(gm.button("Mettre en scène"))
    expect(ysolde.page.locator("[data-pane=play]").first).to_contain_text("Perrine")
    page.keyboard.press("Escape")

    game.press("Intuition DD 12")
    game.roll()
    for screen in (gm, tancrede):
        expect(screen.feed.locator(".tally .result").last).to_have_text("1 sur 2")
    expect(game.chip("Intuition")).to_contain_text("1 sur 2")
    with game.taps(1):
        game.show("Elle essuie")
    expect(ysolde.feed).to_contain_text("l’homme en gris")
    game.tap(game.chip("Escamotage"))
    expect(game.card.locator(".chance").first).to_contain_text("36")  # 13 or more on 2d10.
    expect_usable(gm, within="#adventure, #feed")
    game.tap(game.card.locator(".chance").first)
    ysolde.page.locator(".dock .main").tap()
    ysolde.enter_faces(8, 8)
    game.press("35 po", "À Ysolde")
    game.press("d4", "Tirer et montrer le résultat")

    game.turn_to("La crypte", game.chip("La crypte"))
    game.fight("Six gobelins", fighters=9)
    expect(tancrede.feed).to_contain_text("Gobelin 1 à 6 et Grishka apparaissent")
    game.press("sauvegarde de Dextérité")
    game.roll()
    expect(game.chip("sauvegarde")).to_contain_text("1 sur 2")
    page.locator("#real-dice").check()
    game.tap(game.chip("2d6"))
    game.tap(game.card.locator("[data-first]"))
    gm.enter_faces(3, 4)
    expect(tancrede.feed.locator(".brief.effect[data-who] > b")).to_have_text(["12 → 5", "12 → 9"])
    page.locator("#real-dice").uncheck()
    game.end_fight()
    game.press("Force DD20")
    game.roll()
    game.press("120 po")
    expect(tancrede.latest).to_contain_text("Pièce d’or × 120, Potion de soins × 2")
    game.expect_unknown(tancrede, "gobelet", "Aldric", "lanterne", "La crypte", "piliers", "Rumeur")
    assert game.count == 28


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
