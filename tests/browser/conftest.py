import os
import re
from types import SimpleNamespace

import pytest
from django.urls import reverse
from playwright.sync_api import sync_playwright

from tests.browser.proxy import Proxy
from tests.browser.screens import (
    LAPTOP,
    LIGHT_ON_CPU,
    Screen,
    find_chromium,
    invitation_of,
    launch,
    sign_up_gm,
)
from tests.daphne_server import Server


def pytest_collection_modifyitems(items):
    """The evenings take minutes. Started last, they would end the run with idle cores."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/browser/evening/"))


# Not for the whole run: Playwright's event loop would make Django refuse the other tests' queries.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield launch(playwright, *LIGHT_ON_CPU)


@pytest.fixture(scope="session")
def server(new_data_folder):
    """One for each worker. Each test plays in a campaign of its own."""
    with Server(new_data_folder(), options=["--demo"]) as running:
        yield running
    assert "Traceback" not in running.log


SIGNED_IN = {}  # By server, since its link makes only one account.


@pytest.fixture
def signed_in(browser, server):
    """The cookies of the server's GM."""
    if server not in SIGNED_IN:
        with sign_up_gm(browser, server).context as context:
            SIGNED_IN[server] = context.storage_state()
    return SIGNED_IN[server]


def add_demo(gm, server):
    """The address of a new demo table. Its form is sent without drawing the list of campaigns."""
    home = gm.context.request.get(server.url).text()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', home)[1]
    answer = gm.context.request.post(
        server.url + reverse("new-demo"),
        form={"csrfmiddlewaretoken": token},
        headers={"Accept-Language": "en"},
        max_redirects=0,
    )
    return server.url + answer.headers["location"]


@pytest.fixture
def game(browser, server, signed_in):
    """A GM at a fresh demo table, its invitation, and the same invitation through a proxy.

    Combat is open, beside an empty sheet, which is the cheapest tab to draw.
    """
    gm = Screen(browser, LAPTOP, "en", storage_state=signed_in)
    gm.page.goto(add_demo(gm, server).partition("#")[0] + "#combat//sheet")
    gm.expect_link("live")
    gm.expect_built()
    link, proxy = invitation_of(gm), Proxy(server.port)
    yield SimpleNamespace(
        gm=gm, link=link, proxy=proxy, far_link=link.replace(server.url, proxy.url)
    )
    for context in browser.contexts:
        context.close()
    proxy.close()
    if not server.is_healthy():  # A test that failed after killing it must not fail the next ones.
        server.start()
    faults, Screen.faults[:] = Screen.faults[:], []
    assert faults == []
