"""What stands in for Django's own code, to be faster, must give what that gives."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django import forms
from django.forms.renderers import DjangoTemplates
from django.utils import translation
from django.utils.translation import gettext, gettext_lazy


class Choosing(forms.Form):
    what = forms.ChoiceField(choices=[(1, gettext_lazy("Food")), (2, "<b>")])
    name = forms.CharField()


def test_a_remembered_widget_follows_its_value_and_language():
    drawn = set()
    for language in ("en", "fr", "en"):
        for initial in ({}, {"what": 2, "name": '"Bob"'}, {"what": 1, "name": "Ana"}):
            with translation.override(language):
                ours, stock = (
                    "".join(map(str, Choosing(initial=initial, renderer=renderer)))
                    for renderer in (None, DjangoTemplates())
                )
            assert ours == stock
            drawn.add(ours)
    assert len(drawn) == 6


def test_each_task_has_its_own_language_and_lends_it_to_its_threads():
    async def close_in(language):
        with translation.override(language):
            await asyncio.sleep(0)
            return await sync_to_async(gettext, thread_sensitive=False)("Close")

    async def both():
        return await asyncio.gather(close_in("fr"), close_in("en"))

    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop in this one.
        assert thread.submit(asyncio.run, both()).result() == ["Fermer", "Close"]
        assert thread.submit(gettext, "Close").result() == "Close"
