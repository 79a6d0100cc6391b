import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.table.cards import PRESENTERS, presents_sentence


def test_a_name_that_is_taken_is_refused_and_keeps_its_owner():
    owner = PRESENTERS["roll"]
    with pytest.raises(ImproperlyConfigured, match=r"“roll” is taken, by .*roll_card"):
        presents_sentence("roll", "Another")
    assert PRESENTERS["roll"] is owner
