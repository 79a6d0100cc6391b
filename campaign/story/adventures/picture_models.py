from django.db import models

from campaign.table.models import GameRow


class NotePicture(GameRow):
    """A note's text names it by `key`, which unlike an id is the same on any installation."""

    is_game = False

    key = models.CharField(max_length=16)
    webp = models.BinaryField()
    small_webp = models.BinaryField()  # Empty if the picture is small already.
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
