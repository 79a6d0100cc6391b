from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.story.facts.knowing import is_known, milestones
from campaign.story.steps.arguments import Sentence, named
from campaign.story.steps.registry import Calls, call, step


@step(
    pgettext_lazy("step", "fact"),
    _("Note a fact"),
    icon="bookmark",
    group="story",
    text=Sentence(_("Something to remember"), longest=500),
)
def fact(text: str) -> Calls:
    if is_known(text):
        return
    milestone = named(milestones, text)
    yield call("mark_milestone", milestone=milestone) if milestone else call("note_fact", text=text)
