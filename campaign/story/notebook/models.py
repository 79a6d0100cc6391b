from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.table.models import GameRow, Seat
from campaign.table.wording import in_language


class Kind(models.TextChoices):
    TITLE = "title"  # With no text, it clears the stage.
    PASSAGE = "passage"
    HANDOUT = "handout"


class Page(GameRow):
    """One showing: a copy of the words, so that no later edit of the adventure reaches its readers.

    Texts are Markdown, or Markdown per language, and name their pictures as `picture-KEY`. Read
    them through `words`, which leaves out any hidden part.
    """

    known_by = ("kind", "block")

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PASSAGE)
    title = models.JSONField(_("Title"), default=str)
    text = models.JSONField(_("Text"), default=str)
    everyone = models.BooleanField(_("Everyone"), default=False)
    readers = models.JSONField(_("Characters"), default=list)  # Their ids.
    shared_by = models.TextField(blank=True)  # The name of who passed it on to the party.
    at = models.BigIntegerField(null=True, blank=True)  # The time of the story, if it is known.
    # Where it was in an adventure, which may have changed or gone since.
    scene = models.UUIDField(null=True, blank=True)
    part = models.UUIDField(null=True, blank=True)
    block = models.CharField(max_length=80, blank=True)

    def __str__(self) -> str:
        return (in_language(self.title) or in_language(self.text))[:40]


class PlayerNote(GameRow):
    """What a player wrote, on its own or on a page or a person. The GM can read it."""

    is_game = False

    author = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    signed = models.TextField(blank=True)
    typed = models.TextField(_("Note"), max_length=5000)
    private = models.BooleanField(_("Hidden from the other players"), default=False)
    # No foreign key: the note outlives a page that is taken back, or a person who is removed.
    about = models.UUIDField(null=True, blank=True)

    def __str__(self) -> str:
        return self.typed[:40]
