"""The whole evening, twice: by touch in French, then by keyboard alone in English."""

import pytest

from tests.browser.evening.acts import Evening
from tests.browser.evening.people import Person, Typist
from tests.browser.screens import Screen
from tests.browser.usability import expect_usable
from tests.daphne_server import Server


@pytest.mark.parametrize(
    ("kind", "language", "look"),
    [(Person, "fr", expect_usable), (Typist, "en", lambda *screens: None)],
    ids=["touch", "keyboard"],
)
def test_an_evening(browser, new_data_folder, kind, language, look):
    with Server(new_data_folder()) as server:
        try:
            for act in Evening(browser, server, kind, language, look).acts():
                act()
        finally:
            for context in browser.contexts:
                context.close()
    faults, Screen.faults[:] = Screen.faults[:], []
    assert faults == []
    assert "Traceback" not in server.log
