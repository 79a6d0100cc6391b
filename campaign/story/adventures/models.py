"""An adventure's text and files. They are typed or uploaded, so none of them is game."""

import hashlib
import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.table.models import GameRow

LONGEST_TITLE = 120


def new_salt() -> str:
    return secrets.token_hex(6)


def file_digest(content: bytes) -> str:
    return hashlib.blake2s(content, digest_size=8).hexdigest()


class Adventure(GameRow):
    is_game = False

    title = models.CharField(_("Title"), max_length=LONGEST_TITLE)
    # Headings of this level, and shallower ones, start a scene. So does each file.
    level = models.PositiveSmallIntegerField(_("Scenes"), default=2)
    # The keys of the library's entries that came with it, by kind. They travel in its ZIP.
    library_keys = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.title


class Part(GameRow):
    """A heading and the text under it. In order, the sources of a file's parts are that file."""

    is_game = False

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="+")
    file = models.TextField(_("File"), blank=True)  # Its path. Empty for a text typed or pasted.
    # Its order in the adventure. A new part takes a value between those of its neighbours.
    rank = models.FloatField(_("Position"), default=0)
    level = models.PositiveSmallIntegerField(_("Title"), default=0)  # 0 with no heading.
    title = models.TextField(_("Title"), blank=True)
    source = models.TextField(_("Text"), blank=True)
    is_bare = models.BooleanField(_("Text"), default=False)  # Nothing to read but its heading.
    # It goes into the ids of its blocks. Its own id would not do: an imported campaign gets others.
    salt = models.CharField(max_length=12, default=new_salt)
    # The ids that blocks kept when they were reworded or moved here. See `blocks`.
    kept_ids = models.JSONField(_("Text"), default=dict)

    def __str__(self) -> str:
        return self.title or self.file


class Attachment(GameRow):
    """A file that came with an adventure, or a picture that was uploaded for a place in it."""

    class Kind(models.TextChoices):
        PICTURE = "picture"
        MAP = "map"
        SOUND = "sound"
        NOTE = "note"  # As last imported, so that the next import can tell what was edited here.

    is_game = False

    # With none, it is a sound that the GM uploaded apart.
    adventure = models.ForeignKey(
        Adventure, models.CASCADE, null=True, blank=True, related_name="+"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    path = models.TextField()  # Its file's, or the web address that the text gives for it.
    digest = models.CharField(max_length=16, blank=True)  # A second import skips the same file.
    key = models.CharField(max_length=16, blank=True)  # Of a picture.
    map = models.ForeignKey("Map", models.SET_NULL, null=True, blank=True, related_name="+")
    content = models.BinaryField()  # Of a sound or a note.

    def __str__(self) -> str:
        return self.path


class NotePicture(GameRow):
    """A text names it by `key`, which unlike an id is the same on any installation."""

    is_game = False

    key = models.CharField(max_length=16)
    webp = models.BinaryField()
    small_webp = models.BinaryField()  # Empty if the picture is small already.
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
