import pytest

from rules.effects import chances_of, damage_chances


def test_two_huge_damages_are_worked_out_from_few_totals():
    """Taken pair by pair, their 4,951 totals each would hold up every rehearsal for minutes."""
    assert len(chances_of("50d100")) <= 200
    chances = damage_chances((("50d100", ""), ("50d100", "resistant")), "full")
    assert sum(amount * chance for amount, chance in chances) == pytest.approx(2525 * 1.5, abs=1)
