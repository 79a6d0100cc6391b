import os
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.proxy import Proxy
from tests.browser.screens import LAPTOP, Screen, find_chromium, invitation_of, launch, sign_up_gm
from tests.daphne_server import Server


# Not for the whole run: Playwright's event loop would make Django refuse the other tests' queries.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def server(browser, new_data_folder):
    with Server(new_data_folder(), options=["--demo"]) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def signed_in(browser, server):
    return sign_up_gm(browser, server).context.storage_state()


@pytest.fixture
def game(browser, server, signed_in):
    """A GM at a fresh demo table, its invitation, and the same invitation through a proxy."""
    gm = Screen(browser, LAPTOP, "en", storage_state=signed_in)
    gm.page.goto(server.url)
    gm.button("Add a demo campaign").click()
    gm.expect_link("live")
    gm.tab("combat")
    link, proxy = invitation_of(gm), Proxy(server.port)
    yield SimpleNamespace(
        gm=gm, link=link, proxy=proxy, far_link=link.replace(server.url, proxy.url)
    )
    for context in browser.contexts:
        context.close()
    proxy.close()
    faults, Screen.faults[:] = Screen.faults[:], []
    assert faults == []
