"""Steps of the cast: who is on stage, what they say, and whose side they are on."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Creature, Side
from campaign.story.cast.models import OnStage
from campaign.story.steps.arguments import Choice, Named, Sentence
from campaign.story.steps.naming import Who, creature_names, creatures_called
from campaign.story.steps.registry import Calls, call, step
from campaign.table.refusals import stale
from campaign.table.wording import in_language
from rules.packs import Text

PERSON = Named(_("Who"), among=creature_names)


def _person(name: Text) -> Creature:
    if found := creatures_called(name):
        return found[0]
    raise stale(gettext("%s is not at the table.") % in_language(name))


@step(pgettext_lazy("step", "stage"), _("Put on stage"), icon="drama", group="story", name=PERSON)
def stage(name: Text) -> Calls:
    on_stage, person = OnStage.current(), _person(name)
    if on_stage.who != person or on_stage.shown_to:
        yield call("put_on_stage", creature=person)


@step(pgettext_lazy("step", "offstage"), _("Empty the stage"), icon="log-out", group="story")
def offstage() -> Calls:
    if OnStage.current().who:
        yield call("leave_stage")


@step(
    pgettext_lazy("step", "say"),
    _("Speak as someone"),
    icon="message-circle",
    group="story",
    name=PERSON,
    text=Sentence(_("Message"), longest=900),
)
def say(name: Text, text: str) -> Calls:
    yield call("speak_as", creature=_person(name), text=text)


@step(
    pgettext_lazy("step", "side"),
    _("Change sides"),
    icon="arrow-left-right",
    group="story",
    who=Who(),
    to=Choice(_("Side"), among=dict(Side.choices)),
)
def side(who: list[Creature], to: str) -> Calls:
    return (call("set_side", creature=each, side=to) for each in who if each.side != to)


@step(pgettext_lazy("step", "name"), _("Reveal a name"), icon="id-card", group="story", name=PERSON)
def true_name(name: Text) -> Calls:
    if (person := _person(name)).true_name:
        yield call("reveal_name", creature=person)


@step(
    pgettext_lazy("step", "reveal"),
    _("Reveal a hidden creature"),
    icon="eye",
    group="fights",
    name=PERSON,
)
def reveal(name: Text) -> Calls:
    """With its copies."""
    _person(name)
    hidden = (each for each in creatures_called(name) if each.hidden)
    return (call("show_enemy", creature=each, hidden=False) for each in hidden)
