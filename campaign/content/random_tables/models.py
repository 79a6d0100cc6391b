from django.db import models

from campaign.table.models import GameRow


class DrawnRow(GameRow):
    """A row that has left a table without repeats. One each, so that any draw is undone alone."""

    table = models.CharField(max_length=60)  # Its key.
    mark = models.CharField(max_length=16)  # See `rules.tables.marks_of`.

    def __str__(self) -> str:
        return self.table
