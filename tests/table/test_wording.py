import pytest

from campaign.table.wording import name_list


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("Ana", "Ana"),
        ("Rat 1,Rat 2", "Rat 1 and Rat 2"),
        ("Rat 1,Rat 8,Rat 9,Rat 10,Bat 11,Ana", "Rat 1, Rat 8 to 10, Bat 11 and Ana"),
    ],
)
def test_numbered_names_in_a_row_are_one_run(names, words):
    assert name_list(names.split(",")) == words
