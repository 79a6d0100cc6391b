"""The entries that the demo's prepared scenes left in journals, before it was an adventure."""

from django.utils.translation import gettext_lazy as _

from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.wording import bold, in_language
from rules.packs import Text


@entry_kind("scene")
def scene_read(*, title: Text, aloud: Text) -> Card:
    return Card(bold(in_language(title)), body=in_language(aloud), aloud=True)


@entry_kind("cue")
def cue_played(*, label: Text, who: str | None = None) -> Card:
    return Card(bold(in_language(label)), body=who or "")


presents_sentence("scene_done", _("Scene played: %(title)s"))
presents_sentence("scene_reopened", _("Scene reopened: %(title)s"))
