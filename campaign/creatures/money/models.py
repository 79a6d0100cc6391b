from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.table.models import SoleRow


class PartyPurse(SoleRow):
    amounts = frozenset({"money"})

    money = models.BigIntegerField(_("Purse"), default=0)  # In the smallest coin.

    def __str__(self) -> str:
        return str(_("The party’s purse"))
