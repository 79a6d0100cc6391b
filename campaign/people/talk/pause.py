"""Anyone may ask for a pause, and nobody learns who did. It is a banner, and blocks nothing."""

from django.utils.translation import gettext_lazy as _

from campaign.people.talk.models import Pause
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.panels import panel
from campaign.table.play import EVERYONE, Play
from campaign.table.state import writing
from campaign.table.view import View, section


@action(ActionForm, by=SEATED, undoable=False, anonymous=True)
def ask_pause(play: Play) -> None:
    if not Pause.where():
        writing.add(Pause)
        play.tell(PAUSE(), EVERYONE)


@action(ActionForm, by=GM, undoable=False)
def end_pause(play: Play) -> None:
    if pause := Pause.where():
        writing.remove(*pause)
        play.tell(PAUSE_ENDED(), EVERYONE)


PAUSE = presents_sentence("pause", _("Someone asked for a pause"))
PAUSE_ENDED = presents_sentence("pause_ended", _("Play resumes"))


@section("paused")
def is_paused(view: View) -> bool:
    return bool(Pause.where())


panel("paused", "people/talk/paused.html", slot="banners", order=10, by=SEATED)
panel("ask-pause", "people/talk/ask_pause.html", slot="corner", order=10, by=SEATED)
