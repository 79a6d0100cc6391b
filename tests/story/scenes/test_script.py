"""The scenario's texts: both languages, their typography, and the buttons that they name."""

import re

from django.utils import translation

from campaign.archive.demo.scenario import read_scenario
from config import translations
from tests.daphne_server import ROOT


def texts_in(value):
    """Pairs of English and French."""
    if isinstance(value, dict) and value.keys() & {"en", "fr"}:
        lines = (
            value[key] if isinstance(value[key], list) else [value[key]] for key in ("en", "fr")
        )
        yield from zip(*lines, strict=True)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def test_the_typography_is_right():
    texts = list(texts_in(read_scenario()))
    assert len(texts) > 200
    assert [pair for pair in texts if re.search("['\"]", "".join(pair))] == []
    assert [french for _, french in texts if re.search("[^\u00a0][:;?!»]|«[^\u00a0]", french)] == []


def test_buttons_are_named_as_the_french_interface_names_them():
    buttons = {each.id for each in translations.source_messages(ROOT)}
    named = [
        (button, french)
        for english, french in texts_in(read_scenario())
        for button in re.findall("“(.+?)”", english)
        if button in buttons
    ]
    assert len(named) > 10
    with translation.override("fr"):
        wanted = [(f"«\u00a0{translation.gettext(name)}\u00a0»", text) for name, text in named]
    assert [label for label, text in wanted if label not in text] == []
