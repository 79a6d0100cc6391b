"""An evening at the table, act by act, from an empty installation.

Maëlle rolls real dice, Ilan's phone dies, Sacha comes late and Noé is absent. The GM throws real
dice too, wherever the story needs a given result. A new character has +1 everywhere and 12 HP.
"""

import re

from playwright.sync_api import expect

from tests.browser.screens import PASSWORD, PHONE

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 700}}
TV = {"viewport": {"width": 1280, "height": 720}}
# Hit points, RES, STR and AGI.
MONSTERS = {"Rôdeur": (12, 2, 2, 2), "Crabe": (8, 1, 1, 0), "Hollow": (20, 1, 0, 1)}
LOOT = {
    "en": ["Medical kit", "Lung-bladder", "Torch × 3"],
    "fr": ["Kit de soin", "Outre-pulmonaire", "Torche × 3"],
}
SWORD = {"en": "Sword", "fr": "Épée"}
# The face that both of a fighter's dice show.
INITIATIVE = {"Maëlle": 10, "Rôdeur": 8, "Ilan": 6, "Sacha": 4, "Crabe": 2}
SECRETS = ("Hollow", "Rôdeur 2", "Fièvre grise")


class Evening:
    """`kind` is the sort of person who plays it, and `look` is shown each screen worth a look."""

    def __init__(self, browser, server, kind, language, look):
        self.server, self.language, self.look = server, language, look
        self.someone = lambda device, **options: kind(browser, device, language, **options)

    def acts(self):
        return [
            *(self.first_start, self.preparing, self.arrival, self.travel, self.fight, self.loot),
            *(self.a_phone_dies, self.camp, self.echo_echo, self.a_quiet_night, self.duel),
            *(self.the_end, self.next_week),
        ]

    def card(self, name):
        return self.gm.find(".side [id^=member-]", name)

    def open_sheet(self, name):
        self.gm.press(self.gm.find("[data-sheet].cover:visible", re.compile(f"^{name}$")).first)
        expect(self.gm.find(".sheet-head")).to_contain_text(name)

    def sits(self, device, name):
        phone = self.someone(device)
        phone.page.goto(self.link)
        phone.press(phone.find("button", name))
        return phone

    def first_start(self):
        gm = self.gm = self.someone(LAPTOP)
        gm.page.goto(self.server.gm_link)
        self.look(gm)
        with gm.in_taps(4):
            gm.write(gm.find("[name=username]"), "Dominique")
            gm.write(gm.find("[name=password]"), PASSWORD, then="Enter")
            gm.write(gm.find("[name=name]"), "Le Gué des brumes", then="Enter")
            gm.expect_link("live")
            gm.press("Invite", gm.find(".side"))
        expect(gm.find("#invite .qr")).to_be_in_viewport(ratio=1)
        self.link = gm.find("#invitation-link").input_value()
        self.look(gm)
        gm.press("A screen for a TV or a stream")
        gm.press("Make the link")
        self.tv = self.someone(TV)
        self.tv.page.goto(gm.find("#screen-link").input_value())
        gm.page.keyboard.press("Escape")

    def preparing(self):
        gm = self.gm
        gm.tab("combat")
        for name, numbers in MONSTERS.items():
            gm.write("Name", name, gm.find("#add-enemy"))
            for place, number in enumerate(numbers):
                gm.write(gm.find("#add-enemy [type=number]").nth(place), number)
            gm.press("Add, hidden")
        with gm.in_taps(1):
            gm.press("Copy", gm.find("#panel-enemies .card", "Rôdeur"))
        copies = ["Rôdeur", "Rôdeur 2", "Rôdeur 3", "Rôdeur 4", "Rôdeur 5"]
        expect(gm.find("#panel-enemies .cover")).to_have_text([*copies, "Crabe", "Hollow"])
        self.open_sheet("Hollow")
        gm.press(gm.find("#gm-sheet [name=psychic]"))

        gm.press("Add a character")
        for name in ("Maëlle", "Ilan", "Sacha", "Noé"):
            gm.write(gm.find("#add-character [name=name]"), name, then="Enter")
        with gm.in_taps(2):
            self.open_sheet("Maëlle")
            gm.write(gm.find("#gm-sheet [name=strength]"), 3, then="Enter")
        gm.press("Add from the library")
        gm.write("Search", SWORD[self.language], gm.find("#gm-sheet"))
        expect(gm.find("#gm-sheet [name=key]")).to_have_count(1)
        gm.press(SWORD[self.language])
        expect(gm.find("#gm-sheet .item")).to_contain_text(SWORD[self.language])
        self.look(gm)

        gm.tab("loot")
        gm.write(gm.find("#prepare-loot [name=name]"), "Le nid")
        gm.write(gm.find("#prepare-loot [name=items]"), "\n".join(LOOT[self.language]))
        gm.press("Add, hidden")

        gm.tab("library")
        gm.press("Write something new")
        gm.press(gm.find("[data-write=diseases]"))
        gm.write(gm.find("#at-name"), "Fièvre grise")
        gm.write(gm.find("#at-symptoms"), "Tout a un goût de vase.")
        gm.write(gm.find("#at-incubation_hours"), 2)
        gm.press(gm.find("#save-entry"))
        expect(gm.find("#editor")).to_be_empty()

        for place in range(2):
            with gm.in_taps(1):
                gm.retype(gm.find("#stocks button").nth(place), 12)
        expect(gm.find("#stocks")).to_contain_text("(12 rations)")
        gm.write(gm.find("#new-leg [name=name]"), "Le gué")
        gm.choose(gm.find("#new-leg [name=terrain]"), "swamp")
        gm.write(gm.find("#new-leg [name=km]"), 60, then="Enter")
        expect(gm.find("#journey")).to_contain_text(re.compile(r"60\skm"))
        self.look(gm)

    def arrival(self):
        gm = self.gm
        maelle = self.maelle = self.sits(PHONE, "Maëlle")
        maelle.press(maelle.find("[data-pane=play] [name=ability][value=str]"))
        assert maelle.taps == 2
        expect(gm.latest).to_contain_text(re.compile(r"Maëlle.*\+\s3", re.DOTALL))
        ilan = self.ilan = self.sits(SMALL_PHONE, "Ilan")
        maelle.press("Real dice")
        for name in ("Maëlle", "Ilan"):
            expect(self.card(name).locator(".good")).to_have_text(gm.word("online"))
        self.open_sheet("Noé")
        gm.press("Absent")
        expect(self.card("Noé")).to_contain_text(gm.word("Absent"))

        gm.tab("table")
        with gm.context.expect_page() as opened:
            gm.press("See their screen")
        expect(opened.value.locator("header h2")).to_have_text("Maëlle")
        opened.value.close()
        self.look(gm, maelle, ilan)

    def travel(self):
        gm, maelle, ilan = self.gm, self.maelle, self.ilan
        gm.tab("travel")
        gm.press(gm.find("#pace [value=slow]"))
        gm.press("Real dice")
        gm.tab("combat")
        with gm.in_taps(2):
            gm.tab("travel")
            gm.press(gm.find("#march"))
        gm.calls_out(1, 1, *[9] * 6)  # The navigator, then three survival tests: none for Noé.
        # A slow day is 27 km, halved by the swamp, and halved again by going astray.
        expect(gm.find("#lost")).to_contain_text(re.compile(r"13[.,]5\skm.*6[.,](75|8)\skm"))
        expect(ilan.find("#journey")).to_contain_text(re.compile(r"13[.,]5\skm"))
        self.look(gm, ilan)

        gm.press("Ask for a roll")
        gm.press(gm.find("[name=test][value=wil]:visible"))
        gm.calls_out(5, 5)  # For Sacha, who is not here yet.
        with ilan.in_taps(1):
            ilan.press("Roll", ilan.find(".dock"))
        late = gm.find(".alerts")
        expect(late).not_to_contain_text("Ilan")
        expect(late).to_contain_text("Maëlle")
        self.look(gm, maelle, ilan)
        maelle.press("Roll", maelle.find(".dock"))
        maelle.calls_out(6, 5)
        expect(late).not_to_contain_text("Maëlle")

        gm.tab("hazards")
        gm.press("A risk of contagion")
        gm.press("Ilan", gm.find("#contagion"))
        gm.choose(gm.find("#contagion [name=disease]"), "fievre_grise")
        gm.press("Test in secret")
        gm.calls_out(1, 2)
        expect(gm.find("#disease")).to_contain_text("Ilan · Fièvre grise")
        gm.press(gm.find("#clock"))
        gm.write("Duration", 3, then="Enter")
        gm.calls_out(9, 9)  # Eight successes take all three points of damage off.
        ilan.reads("goût de vase")
        expect(maelle.find("#clock")).to_contain_text(re.compile(r"19\D+00"))  # After 9 h of march.
        self.look(gm, ilan)
        gm.press("Stop here")
        ilan.tab("journal")
        ilan.tab("play")
        self.sacha = self.sits(PHONE, "Sacha")

    def fighter(self, name):
        return self.gm.find("#order .fighter", name)

    def start_fight(self):
        gm = self.gm
        gm.tab("combat")
        for name in ("Rôdeur", "Crabe"):
            gm.press("Reveal", gm.find("#panel-enemies .card", name).first)
        gm.press("Start a fight")
        for _ in INITIATIVE:
            asking = gm.find("#keypad[open] [data-asking]").inner_text()
            face = next(face for name, face in INITIATIVE.items() if name in asking)
            gm.calls_out(face, face)
        expect(gm.find("#order .cover")).to_have_text(list(INITIATIVE))

    def fight(self):
        gm, maelle, ilan, sacha = self.gm, self.maelle, self.ilan, self.sacha
        self.start_fight()
        expect(maelle.find(".dock")).to_contain_text(maelle.word("Your turn"))
        self.look(gm, maelle, ilan)

        with maelle.in_taps(3):
            maelle.press(SWORD[self.language])
            maelle.press("Crabe", maelle.find("#attack"))
            maelle.press("Roll the attack")
        maelle.calls_out(7, 4, 5, 6)  # 11 + 3 STR − 1 RES = 13. The effect dice fire no line.
        expect(self.fighter("Crabe")).to_contain_text("5 / 8")
        expect(maelle.find("#announcer")).to_contain_text("Crabe")
        self.look(maelle, self.tv)
        maelle.press("End my turn")

        gm.press("Ilan", gm.find("#attack"))
        gm.press("Roll the attack")
        gm.calls_out(7, 6)  # 13 + 2 STR = 15.
        expect(ilan.find("header .hp")).to_contain_text("7 / 12")
        gm.press("Correct", gm.latest)
        gm.press("Sacha", gm.find("#popup"))
        self.look(gm)
        gm.press("Play it again with these dice")
        expect(sacha.find("header .hp")).to_contain_text("7 / 12")
        expect(ilan.find("header .hp")).to_contain_text("12 / 12")

        self.open_sheet("Ilan")
        gm.press("Invent a status")
        sand = gm.find("[data-action=invent_status]")
        gm.write(sand.locator("[name=name]"), "Sable aux yeux")
        gm.write(sand.locator("[name=value]"), -2)
        gm.press("Give it")
        expect(ilan.find("header")).to_contain_text("Sable aux yeux")
        with gm.in_taps(1):
            gm.retype(gm.find("#gm-sheet .terms [data-edits]"), 2)
        expect(ilan.find("header .chip")).to_contain_text("2")
        self.look(gm, ilan)
        gm.press(gm.find("[data-action=request_recovery] [value=con]"))
        with ilan.in_taps(1):
            ilan.press("Roll", ilan.find(".dock"))
        expect(gm.feed).to_contain_text(re.compile(r"−\s2\sSable aux yeux"))

        with gm.in_taps(2):
            gm.retype(self.card("Maëlle").locator("[data-edits]"), 4, then=None)
            gm.press("Set")
        expect(maelle.find("header .hp")).to_contain_text("4 / 12")
        with gm.in_taps(1):
            gm.press(gm.find(".undo-last"))
        expect(maelle.find("header .hp")).to_contain_text("12 / 12")
        gm.tab("combat")
        gm.press("End the fight")

    def loot(self):
        gm, maelle, ilan, sacha = self.gm, self.maelle, self.ilan, self.sacha
        kit, bladder, _ = LOOT[self.language]
        gm.tab("loot")
        gm.press("Show the players")
        maelle.press(maelle.find("[data-action=roll_loot] button"))
        maelle.calls_out(3)
        ilan.press("Take", ilan.find(".find", kit))
        expect(maelle.find(".find", kit)).to_contain_text("Ilan")
        self.look(gm, maelle, ilan)
        maelle.press("Take", maelle.find(".find", bladder))
        expect(sacha.control("Take")).to_be_disabled()
        gm.choose(gm.find(".find", kit).locator("select"), label="Sacha")
        expect(ilan.find(".find", kit)).to_contain_text("Sacha")
        gm.press("Close the loot")
        gm.tab("combat")
        gm.press("Leave them behind")
        expect(maelle.find("#attack")).to_have_count(0)

    def a_phone_dies(self):
        gm, maelle = self.gm, self.maelle
        self.ilan.context.close()
        expect(self.card("Ilan")).to_contain_text(gm.word("offline"))
        gm.tab("table")
        gm.choose("Ilan", label="Maëlle", within=gm.find("#panel-players"))
        maelle.press("Ilan", maelle.find("header"))
        expect(maelle.find("header h2")).to_have_text("Ilan")
        self.look(gm, maelle)
        maelle.press("Maëlle", maelle.find("header"))

    def camp(self):
        gm, sacha = self.gm, self.sacha
        gm.tab("camp")
        gm.press("Make camp")
        expect(gm.find("#stocks")).to_contain_text("(9 rations)")  # Noé eats nothing.
        sacha.press(sacha.find("#watches-play button").first)
        expect(self.maelle.find("#watches-play button").first).to_contain_text("Sacha")
        self.look(gm, sacha)
        sacha.press(LOOT[self.language][0])
        sacha.press("Sacha", sacha.find(".usables"))
        expect(sacha.find("header .hp")).to_contain_text(re.compile(r"\b(8|9|1[012]) / 12"))

    def echo_echo(self):
        gm, maelle, sacha = self.gm, self.maelle, self.sacha
        gm.press("Call the night")
        gm.calls_out(5, 6)
        self.look(gm, maelle)
        gm.press("Reveal to everyone")
        expect(sacha.find("body")).to_have_css("background-color", "rgb(0, 0, 0)")
        sacha.press(sacha.find("#quiet [aria-controls]"))
        sacha.write(sacha.find("#quiet-message"), "Ne bougez plus", then="Enter")
        maelle.reads("Ne bougez plus")
        sacha.press(sacha.find("#quiet [data-popup*=pad]"))
        sacha.scribble(sacha.find(".pad"))
        sacha.press("Send", sacha.find("#sketch"))
        expect(maelle.entries("sketch")).to_have_count(1)
        gm.press("Made noise", gm.find("#noise form", "Sacha"))
        nearness = maelle.find(".nearness li")
        expect(nearness.nth(1)).to_have_attribute("aria-current", "step")
        self.look(gm, maelle, sacha)
        self.look(self.tv)
        gm.press("Throw the decoy")
        expect(nearness.first).to_have_attribute("aria-current", "step")
        gm.press(gm.find("button[value=evaded]"))
        expect(maelle.find("#silence")).to_have_count(0)
        gm.press("Close the event")
        gm.press("Real dice")
        gm.press("Rest until dawn")
        expect(sacha.find(".morning")).to_be_visible()
        self.look(gm, maelle)

    def a_quiet_night(self):
        gm = self.gm
        gm.tab("travel")
        gm.press(gm.find("#march"))
        gm.press("Real dice")
        with gm.in_taps(3):
            gm.press("To the camp")
            gm.press("Call the night")
            gm.calls_out(2)
            gm.press("Rest until dawn")
        gm.calls_out(6, 6, 6)
        expect(self.sacha.find("#clock")).to_contain_text(re.compile(r"3 · 06"))

    def duel(self):
        gm, maelle, sacha = self.gm, self.maelle, self.sacha
        self.start_fight()
        expect(sacha.find(".dock")).to_contain_text("Maëlle")
        heard = len(sacha.frames)
        gm.press("Psychic duel")
        gm.press("Maëlle", gm.find("[data-action=start_duel]"))
        gm.calls_out(9, 8)
        maelle.press("Roll", maelle.find(".dock [data-action=answer_prompt]"))
        maelle.calls_out(2, 3)
        self.look(gm, maelle)
        gm.press("Confirm")
        self.open_sheet("Maëlle")
        gm.write(gm.find("[data-action=give_order] [name=text]"), "Vers l’eau", then="Enter")
        maelle.reads("Vers l’eau")
        self.look(gm, maelle, sacha)
        assert not [frame for frame in sacha.frames[heard:] if re.search("cards|panels", frame)]

    def the_end(self):
        gm, sacha = self.gm, self.sacha
        gm.tab("combat")
        gm.press("Ask for a roll")
        gm.press(gm.find("[name=test][value=agi]:visible"))
        expect(sacha.control("Roll", sacha.find(".dock"))).to_be_visible()
        gm.tab("table")
        self.look(gm)
        with gm.context.expect_page() as opened:
            gm.press("Recap")
        recap = opened.value.locator("main")
        expect(recap).to_contain_text("Rôdeur")
        public = recap.inner_text() + sacha.received + self.ilan.received + self.tv.received
        assert [secret for secret in (*SECRETS, "Vers l’eau") if secret in public] == []
        opened.value.close()
        self.server.kill()
        expect(sacha.find(".banner.offline")).to_be_visible()
        self.look(sacha)
        sacha.context.close()

    def next_week(self):
        gm = self.gm
        self.server.start()
        gm.page.reload()
        gm.tab("combat")
        expect(self.fighter("Maëlle")).to_have_attribute("aria-current", "true")
        expect(gm.find("#all-dues")).to_contain_text("5")
        sacha = self.sits(SMALL_PHONE, "Sacha")
        self.look(gm, sacha)
        with gm.in_taps(1):
            gm.press("Same player, new device")
        sacha.press("Roll", sacha.find(".dock"))
        expect(gm.latest).to_contain_text("Sacha")

        noe = self.sits(PHONE, "Noé")
        self.open_sheet("Noé")
        gm.press("Absent")
        expect(noe.find("header h2")).to_have_text("Noé")
        expect(noe.find("header")).not_to_contain_text(noe.word("Absent"))
        guest = self.someone(SMALL_PHONE)
        guest.page.goto(self.link)
        self.look(guest)
        guest.press("Make my character")
        guest.press("Skip")
        expect(gm.find(".side [id^=member-]")).to_have_count(5)
        gm.tab("combat")
        self.look(gm, noe, guest)
