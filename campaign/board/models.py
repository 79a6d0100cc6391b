"""Lengths are in a map's own units, from its top left, so a grid can be realigned under them."""

import uuid

from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from campaign.table.clock import LIGHTS
from campaign.table.models import Campaign, GameRow, Ordered, SoleRow


class MapPicture(Ordered):
    """Never changed, so that an undo finds the former one. It is stretched over its map."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    levels = models.PositiveSmallIntegerField()  # Level 0 is the finest; each next one halves it.

    def __str__(self) -> str:
        return str(self.id)


class Tile(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    picture = models.ForeignKey(MapPicture, models.CASCADE, related_name="tiles")
    level = models.PositiveSmallIntegerField()
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    webp = models.BinaryField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["picture", "level", "column", "row"], name="one_tile"),
        )

    def __str__(self) -> str:
        return f"{self.level}/{self.column}/{self.row}"


class Map(GameRow):
    class Grid(models.TextChoices):
        SQUARE = "square", _("Squares")
        HEX_ROWS = "hex_rows", _("Hexagons in rows")
        HEX_COLUMNS = "hex_columns", _("Hexagons in columns")
        NONE = "none", _("No grid")

    class Fog(models.TextChoices):
        NONE = "none", _("No fog")
        PAINTED = "painted", _("Fog that I paint")
        SIGHT = "sight", _("What the characters see")

    name = models.CharField(_("Name"), max_length=60)
    width = models.FloatField()
    height = models.FloatField()
    picture = models.ForeignKey(
        MapPicture, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    grid = models.CharField(_("Grid"), max_length=12, choices=Grid, default=Grid.SQUARE)
    cell = models.FloatField(_("Size of a cell"), default=100)  # From one centre to the next.
    offset_x = models.FloatField(_("Horizontal shift"), default=0)
    offset_y = models.FloatField(_("Vertical shift"), default=0)
    metres = models.FloatField(_("Metres per cell"), default=1.5)
    grid_drawn = models.BooleanField(_("Draw the grid"), default=True)
    fog = models.CharField(_("Fog"), max_length=10, choices=Fog, default=Fog.NONE)
    shared_sight = models.BooleanField(_("The party shares what it sees"), default=True)
    # Where no source reaches. With none, the table's light.
    light = models.CharField(_("Light"), max_length=10, choices=LIGHTS, blank=True)
    # What the GM has painted, as masks.
    revealed = models.TextField(_("Fog"), blank=True)
    covered = models.TextField(_("Fog"), blank=True)
    difficult = models.TextField(_("Difficult terrain"), blank=True)
    route = models.JSONField(_("Route"), default=list)  # The points of the journey's route.

    def __str__(self) -> str:
        return self.name


class Tabletop(SoleRow):
    shown = models.ForeignKey(
        Map, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("Shown")
    )
    # The one on the GM's screen. With none, the one shown.
    opened = models.ForeignKey(
        Map, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("Map")
    )

    def __str__(self) -> str:
        return gettext("Map")


class OnMap(GameRow):
    map = models.ForeignKey(Map, models.CASCADE, related_name="+")

    class Meta(GameRow.Meta):
        abstract = True


class Walls(OnMap):
    """One stroke, or a part of an imported plan."""

    segments = models.JSONField(_("Walls"), default=list)  # Each is [x1, y1, x2, y2].

    def __str__(self) -> str:
        return gettext("Walls")


class Lamp(OnMap):
    x = models.FloatField()
    y = models.FloatField()
    # In metres. Dim light reaches as far as `dim` from the lamp.
    bright = models.FloatField(_("Bright light (m)"), default=6)
    dim = models.FloatField(_("Dim light (m)"), default=12)
    lit = models.BooleanField(_("Lit"), default=True)

    def __str__(self) -> str:
        return gettext("Light source")


class Door(OnMap):
    ends = models.JSONField(default=list)  # [x1, y1, x2, y2]
    is_open = models.BooleanField(pgettext_lazy("door", "Open"), default=False)
    locked = models.BooleanField(pgettext_lazy("door", "Locked"), default=False)
    secret = models.BooleanField(pgettext_lazy("door", "Secret"), default=False)
    # Always open to sight and light, and never to a walker.
    window = models.BooleanField(_("Window"), default=False)

    def __str__(self) -> str:
        return gettext("Window") if self.window else gettext("Door")


class Link(OnMap):
    """Stairs or a door, with one end on its map and the far one on another, or on the same."""

    class Kind(models.TextChoices):
        STAIRS = "stairs", _("Stairs")
        DOOR = "door", _("Door")

    kind = models.CharField(_("Kind"), max_length=10, choices=Kind, default=Kind.STAIRS)
    x = models.FloatField(_("Position"))
    y = models.FloatField(_("Position"))
    secret = models.BooleanField(pgettext_lazy("link", "Secret"), default=False)
    far_map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    far_x = models.FloatField(_("Position"))
    far_y = models.FloatField(_("Position"))
    far_secret = models.BooleanField(pgettext_lazy("link", "Secret"), default=False)
    locked = models.BooleanField(pgettext_lazy("link", "Locked"), default=False)
    # In play. It stays secret in a download of the adventure.
    found = models.BooleanField(pgettext_lazy("link", "Found"), default=False)

    def __str__(self) -> str:
        return str(self.Kind(self.kind).label)


class Pin(OnMap):
    """The place that a passage of an adventure describes. The story reads and writes it."""

    is_game = False

    x = models.FloatField(_("Position"))
    y = models.FloatField(_("Position"))
    part = models.UUIDField()
    anchors = models.JSONField(default=list)  # The ids of that part's first blocks.

    def __str__(self) -> str:
        return gettext("Pin")


class Spot(OnMap):
    """Where a light source was last dropped. It counts while that item is on the ground."""

    holds_archived = True  # A removed one is used again, so that no undo leaves an item with two.

    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    x = models.FloatField(_("Position"))
    y = models.FloatField(_("Position"))

    def __str__(self) -> str:
        return str(self.item)


class Token(OnMap):
    holds_archived = True  # As for `Spot`: a creature never has two on a map.

    creature = models.ForeignKey(Creature, models.CASCADE, related_name="+")
    x = models.FloatField(_("Position"))  # Of its centre.
    y = models.FloatField(_("Position"))
    size = models.PositiveSmallIntegerField(_("Size (cells)"), default=1)
    # Its hidden creature is revealed once a character sees it.
    appears = models.BooleanField(_("Appears when seen"), default=False)
    walked = models.FloatField(_("Movement"), default=0)  # Metres, in the turn named below.
    walked_in = models.CharField(_("Turn"), max_length=60, blank=True)
    apart = models.BooleanField(default=False)  # Its creature is here, and not on the shown map.

    def __str__(self) -> str:
        return str(self.creature)

    @property
    def place(self) -> tuple[float, float]:
        return self.x, self.y


class Glimpse(OnMap):
    """What a character saw for the first time. A row each, so that undoing one spares the rest."""

    creature = models.ForeignKey(Creature, models.CASCADE, related_name="+")
    mask = models.TextField()

    def __str__(self) -> str:
        return str(self.creature)


class Mark(OnMap):
    """A freehand line, or an area template."""

    shape = models.CharField(max_length=10)
    points = models.JSONField(default=list)
    colour = models.CharField(_("Colour"), max_length=10, blank=True)
    secret = models.BooleanField(_("Secret"), default=False)
    # Whose player drew it. With none, the GM.
    creature = models.ForeignKey(Creature, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return gettext("Drawing")
