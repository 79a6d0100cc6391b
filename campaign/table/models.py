"""A campaign, its seats, and the journal of everything done there."""

import hashlib
import secrets
import uuid
from collections.abc import Sequence
from typing import Any, ClassVar, NoReturn, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from typing_extensions import TypedDict

from campaign.table.state.rows import Held, current
from campaign.table.state.versions import Versioned, new_version

# No 0/O or 1/I/L: the code is read aloud and typed on a phone.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6

Facts = dict[str, Any]  # JSON that has no one shape.
Moved = dict[str, list[Any]]  # For each field, its value before and after.
CREATED = [True, False]  # How `archived` moves when a row is made.


class Change(TypedDict):
    """What a step did to one row."""

    model: str
    id: str
    fields: Moved


def new_invite_token() -> str:
    return secrets.token_urlsafe(12)


def random_code(length: int) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def new_join_code() -> str:
    while True:
        code = random_code(CODE_LENGTH)
        if not Campaign.objects.filter(join_code=code).exists():
            return code


def json_safe(value: Any) -> Any:
    return str(value) if isinstance(value, uuid.UUID) else value


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Ordered(Held):
    """Rows that keep the order in which they were made, whatever the system's clock does.

    Those older than `serial` all have 0, so they come first, and by date.
    """

    serial = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering: ClassVar[Sequence[str]] = ("serial", "created_at")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            campaign_id = getattr(self, "campaign_id", None)
            same_campaign = {"campaign_id": campaign_id} if campaign_id else {}
            rows = type(self)._default_manager.filter(**same_campaign)
            self.serial = rows.aggregate(last=models.Max("serial", default=0))["last"] + 1
        super().save(*args, **kwargs)


class Campaign(Ordered):
    campaign_path = "pk"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=80)
    invite_token = models.CharField(max_length=32, unique=True, default=new_invite_token)
    join_code = models.CharField(max_length=CODE_LENGTH, unique=True)
    # The secret in the shared screen's link, while there is one.
    screen_code = models.CharField(max_length=32, unique=True, null=True, blank=True)
    locked = models.BooleanField(default=False)
    demo_language = models.CharField(max_length=10, blank=True)
    last_seq = models.PositiveBigIntegerField(default=0)
    entry_count = models.PositiveBigIntegerField(default=0)
    clock_offset = models.BigIntegerField(default=0)  # For `numbering`.
    last_row_serial = models.PositiveBigIntegerField(default=0)  # Of its game rows, of any model.
    version = models.PositiveBigIntegerField(default=new_version)  # See `state.versions`.
    marking = models.PositiveBigIntegerField(default=0)  # See `state.marking`.
    imported_at = models.DateTimeField(null=True, blank=True)
    # While it is set, no door opens, and the GM may still take the deletion back.
    deleted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def invite_path(self) -> str:
        return reverse("invitation", args=[self.invite_token])


class Role(models.TextChoices):
    GM = "gm"
    PLAYER = "player"
    SCREEN = "screen"  # A TV or a stream. It acts on nothing, and sees what every player does.
    GUEST = "guest"  # Has opened the invitation, and sees nothing of the table yet.
    GONE = "gone"


class Seat(Ordered):
    """One person's place at a table."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    role = models.CharField(max_length=10, choices=Role)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="seats"
    )
    name = models.CharField(max_length=40, blank=True)
    # Which of its characters is on screen, when it holds several.
    playing = models.UUIDField(null=True, blank=True)
    # A program's seat, which gives its character up to the first person who taps it.
    stand_in = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name or self.role

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_screen(self) -> bool:
        return self.role == Role.SCREEN

    def issue_token(self, token: str = "") -> str:
        token = token or secrets.token_urlsafe(32)
        SeatKey.objects.create(seat=self, digest=digest_of(token))
        return token


class SeatKey(Versioned):
    """The hash of a token that opens a seat, from a cookie or from the API."""

    campaign_path = "seat__campaign"

    digest = models.CharField(primary_key=True, max_length=64)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="keys")

    def __str__(self) -> str:
        return f"key of {self.seat_id}"


class Entry(Versioned):
    """One line of the journal. It stores facts, so each reader gets it in their language."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    seq = models.PositiveBigIntegerField()
    # A step is the entries of one action, known by its headline. A chain is a step and the answers
    # to its prompts, known by that first step.
    step = models.PositiveBigIntegerField()
    chain = models.PositiveBigIntegerField()
    revised = models.PositiveBigIntegerField()  # The seq at which its look last changed.
    version = models.PositiveSmallIntegerField(default=1)
    kind = models.CharField(max_length=40)
    author = models.ForeignKey(Seat, models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    # The GM reads everything; a player reads what is public or addressed to them.
    public = models.BooleanField(default=False)
    readers = models.TextField(blank=True)  # The ids of seats, between spaces.
    quiet = models.BooleanField(default=False)
    facts = models.JSONField(default=dict)
    gm_facts = models.JSONField(default=dict)
    words = models.TextField(blank=True)
    gm_words = models.TextField(blank=True)
    topics = models.TextField(blank=True)  # The rules that its readers have thereby met.

    # A headline carries what its step changed, its dice, and how to play it again: see `moves`.
    changes = models.JSONField(default=list)
    dice = models.JSONField(default=list)
    recording = models.TextField(blank=True)  # JSON, as text since it is seldom read.
    replay = models.JSONField(default=dict)  # For the form that corrects it.
    undoable = models.BooleanField(default=True)
    undone = models.BooleanField(default=False)
    undoes = models.PositiveBigIntegerField(null=True, blank=True)

    # The rewrite that told it, long after the other entries of its step.
    retold_by = models.PositiveBigIntegerField(null=True, blank=True)
    # One of those, which still happens with another result, and so stays in the feed.
    replaces = models.PositiveBigIntegerField(null=True, blank=True)
    folded = models.BooleanField(default=False)  # The feed has one card for its whole rewrite.
    news = models.JSONField(null=True, blank=True)  # On that card: `journal.News`, by reader.

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "seq"], name="entry_seq"),)
        indexes = (
            models.Index(fields=["campaign", "revised"], name="entry_revised"),
            models.Index(fields=["campaign", "chain"], name="entry_chain"),
        )

    def __str__(self) -> str:
        return f"{self.seq} {self.kind}"

    def __hash__(self) -> int:
        return hash(self.pk)  # Django refuses an entry that is held, which has no id.

    def facts_for(self, *, gm: bool) -> Facts:
        return {**self.facts, **self.gm_facts} if gm else dict(self.facts)


class Receipt(models.Model):
    """The answer that an idempotency key got, kept for a retry."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    request_digest = models.CharField(max_length=64)
    answer = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["seat", "key"], name="receipt_key"),)

    def __str__(self) -> str:
        return self.key


class GameRow(Ordered):
    """Game state. It changes only through `Play`, which is what makes every change undoable."""

    # False for what is typed or uploaded, not played: going back in the game leaves it as it is.
    is_game: ClassVar[bool] = True
    typed_fields: ClassVar[frozenset[str]] = frozenset()  # Likewise, in a row of the game.
    # Fields that count something, so that a change to one is a gain or a loss.
    amounts: ClassVar[frozenset[str]] = frozenset()
    # Besides its owners, what makes it the same row when the action that made it is played again.
    known_by: ClassVar[tuple[str, ...]] = ()

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    archived = models.BooleanField(default=False)

    class Meta(Ordered.Meta):
        abstract = True
        ordering: ClassVar[Sequence[str]] = (*Ordered.Meta.ordering, "id")

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Game rows are written with Play.create and Play.change.")

    def settled(self, values: Facts) -> Facts:
        """These new values, plus whatever must move with them for the row to stay valid."""
        return values

    def stored(self, field: str) -> Any:
        return json_safe(getattr(self, field))

    def copied(self, *but: str) -> Facts:
        """Its values, for a new row."""
        left_out = {"id", "campaign", "serial", "created_at", "archived", *but}
        fields = (field for field in self._meta.concrete_fields if field.name not in left_out)
        return {field.attname: getattr(self, field.attname) for field in fields}


class SoleRow(GameRow):
    """One per campaign. Until something changes, it is a row of defaults that is not stored."""

    class Meta(GameRow.Meta):
        abstract = True
        constraints = (models.UniqueConstraint(fields=["campaign"], name="one_%(class)s"),)

    @classmethod
    def current(cls) -> Self:
        row: Self = current.state.sole(cls)
        return row
