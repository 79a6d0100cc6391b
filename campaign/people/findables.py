"""What Ctrl K finds: the invitation, the shared screen, and the ways to talk."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.table.actions import PLAYERS, SEATED
from campaign.table.finding import findable_action

findable_action(
    _("Invite your players"), "user-plus", also=_("invitation, link, QR code"), dialog="invite"
)
findable_action(_("Shared screen"), "tv", also=_("TV, stream"), popup="part/screen")
findable_action(_("Pause"), "pause", by=SEATED, press="[form=ask-pause]")
findable_action(
    pgettext_lazy("verb", "Draw"), "pencil", by=SEATED, also=_("Sketch"), popup="part/pad"
)
findable_action(_("Sign to everyone"), "flag", by=PLAYERS, popup="part/signs")
