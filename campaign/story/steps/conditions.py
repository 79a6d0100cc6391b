"""`[[/if fact]]` and `[[/unless fact]]`: a passage that depends on what has happened."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext, pgettext_lazy

from campaign.story.facts.knowing import is_known
from campaign.story.steps.reading import Mistake, name_and_rest, split
from campaign.story.steps.registry import plain_word
from campaign.table.wording import in_each_language

IF, UNLESS = pgettext_lazy("step", "if"), pgettext_lazy("step", "unless")


class Condition(NamedTuple):
    fact: str
    wanted: bool


@cache
def _words() -> dict[str, str]:
    words = {"if": IF, "unless": UNLESS}.items()
    known = {plain_word(it): key for key, word in words for it in in_each_language(word).values()}
    return known | {"sauf si": "unless"}


def conditions_in(text: str) -> list[Condition]:
    read = (name_and_rest(each, _words()) for each in split(text))
    return [Condition(fact, wanted=word == "if") for word, fact in read if word]


def holds(text: str) -> bool:
    return all(is_known(each.fact) == each.wanted for each in conditions_in(text) if each.fact)


def describe(text: str) -> str | Mistake:
    conditions = conditions_in(text)
    if not conditions or not all(each.fact for each in conditions):
        cause = gettext("Name the fact or the night event that this passage depends on.")
        return Mistake(cause + " " + gettext("For example: %s") % f"[[/{IF} …]]")
    sentences = {True: gettext("If: %s"), False: gettext("Unless: %s")}
    return " · ".join(sentences[each.wanted] % each.fact for each in conditions)
