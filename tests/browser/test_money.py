"""A Fantasy table opens a shop from its text, trades, loots and splits, in French on a phone."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, Screen, invitation_of, join
from tests.browser.showing import does
from tests.browser.usability import expect_usable

TEXT = """## Chez Marthe

| À vendre | Prix | Stock |
|---|---|---|
| Corde | 1 po | |
| Potion de soins | 50 po | 1 |
| Repas | 5 pa | |

Dans le coffre : 120 po 5 pc et 2 potions de soins.
"""


def fantasy_table(browser, server, signed_in, language):
    gm = Screen(browser, LAPTOP, language, storage_state=signed_in)
    home = gm.context.request.get(server.url).text()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', home)[1]
    form = {"csrfmiddlewaretoken": token, "name": "Valbrume", "kit": "fantasy"}
    made = gm.context.request.post(server.url + reverse("new-campaign"), form=form, max_redirects=0)
    gm.page.goto(server.url + made.headers["location"].partition("#")[0] + "#loot//adventure")
    gm.expect_link("live")
    for name in ("Odon", "Ysolde"):
        does(gm, "add_character", name=name)
    does(gm, "import_adventure", text=TEXT)
    return gm


def test_from_a_chest_to_a_shop(browser, server, signed_in):
    gm = fantasy_table(browser, server, signed_in, "fr")
    phone = join(browser, invitation_of(gm), "Odon", "fr")
    gm.page.locator(".phrase", has_text="120 po").click()
    gm.page.locator("#button-card [name=to_pick]").click()
    expect(phone.page.locator("[id^=coins-]")).to_contain_text("120\u00a0po 5\u00a0pc")
    phone.tap("Partager")
    phone.tap("En prendre 1")
    gm.page.locator("[id^=bag-] button").click()

    gm.page.locator(".phrase", has_text="Prix").click()
    gm.page.locator("#button-card .main").click()
    shop = phone.page.locator("section[id^=shop-]")
    shop.locator("[name=quantity]").fill("4")
    phone.tap(re.compile("Acheter Repas"))
    expect(gm.latest).to_contain_text("Odon paie Repas × 4\u00a0: 2\u00a0po")
    phone.tap(re.compile("Acheter Potion"))
    expect(shop).to_contain_text("épuisé")
    phone.unfold("Vendre")
    expect(shop.locator("[id^=offer-]").first).to_contain_text("Potion de soins × 2")
    expect_usable(phone, within="section[id^=shop-]")
    shop.locator("[id^=offer-] button").first.click()
    expect(shop.locator("[id^=shop-head]")).to_contain_text("33\u00a0po 2\u00a0pc")

    phone.tab("sheet")
    phone.tap(re.compile("^Bourse"))
    phone.page.locator("#popup [id^=amount-]").fill("3 po 2 pc")
    expect_usable(phone, within="#popup")
    phone.tap("Ysolde", phone.page.locator("#popup"))
    expect(gm.page.locator("#purses")).to_contain_text(re.compile(r"Odon30.po\s*Ysolde63.po 4.pc"))
    for screen in (gm, phone):
        screen.context.close()
    assert Screen.faults == []
