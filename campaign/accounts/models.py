from django.contrib.auth.models import AbstractUser
from django.db import models


class Account(AbstractUser):
    """A GM. Players have a seat and no account."""

    language = models.CharField(max_length=10, blank=True)


class OneTimeLink(models.Model):
    """The hash of the link that `serve` prints."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link until {self.expires_at}"
