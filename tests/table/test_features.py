import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.table.cards import ENTRY_KINDS, presents_sentence


def test_a_name_that_is_taken_is_refused_and_keeps_its_owner():
    owner = ENTRY_KINDS["roll"]
    with pytest.raises(ImproperlyConfigured, match=r"“roll” is taken, by .*function free_roll"):
        presents_sentence("roll", "Another")
    assert ENTRY_KINDS["roll"] is owner
