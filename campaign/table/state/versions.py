"""A campaign's version names one state of its rows and journal.

Whatever writes to them through the ORM gives the campaign a new version, in the same transaction.
So no process goes on with a state that a command, or another process, has made stale.
"""

import secrets
from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from django.apps import apps
from django.db import models, transaction

BITS = 63

Row = TypeVar("Row", bound="Versioned")


def new_version() -> int:
    return secrets.randbits(BITS)


def touch(campaign_ids: Iterable[Any]) -> None:
    campaigns = apps.get_model("campaign.Campaign")._base_manager
    campaigns.filter(pk__in=campaign_ids).update(version=new_version())


class VersionedQuerySet(models.QuerySet[Row]):
    @transaction.atomic
    def update(self, **values: Any) -> int:
        touch(self.values(self.model.campaign_path))
        return super().update(**values)

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        touch(self.values(self.model.campaign_path))
        return super().delete()

    @transaction.atomic
    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        created = super().bulk_create(objs, *args, **kwargs)
        touch({vars(row)["campaign_id"] for row in created})
        return created


class Versioned(models.Model):
    campaign_path: ClassVar[str] = "campaign"  # The lookup from a row to its campaign.

    objects = VersionedQuerySet.as_manager()

    class Meta:
        abstract = True

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self._touch()

    @transaction.atomic
    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self._touch()
        return super().delete(*args, **kwargs)

    def _touch(self) -> None:
        touch(type(self)._base_manager.filter(pk=self.pk).values(self.campaign_path))
