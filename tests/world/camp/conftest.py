import pytest

from campaign.table import dice


class Lots:
    """The server's dice, which show this face, or else their highest."""

    face = 1

    def roll(self, count, sides, purpose):
        return [min(self.face, sides)] * count


@pytest.fixture(autouse=True)
def lots(monkeypatch):
    """By default an event comes in the first watch, and a draw falls on the first."""
    monkeypatch.setattr(dice, "SERVERS_DICE", Lots())
    return dice.SERVERS_DICE
