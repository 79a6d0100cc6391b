"""`veillee roll`, whose JSON other programs rely on."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation


def run(*arguments):
    output = StringIO()
    with translation.override("en"):
        call_command("roll", *arguments, stdout=output)
    return output.getvalue().strip()


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["3d1+2"], {"total": 5}),
        (["--odds", "--", "-1d4"], {"min": -4, "max": -1, "mean": -2.5}),
        (["--odds", "d6!"], {"min": 1, "max": None, "mean": 4.2}),
    ],
)
def test_json(arguments, answer):
    assert json.loads(run("--json", *arguments)) == answer


def test_readable_lines():
    assert run("2D1+3 Climb") == "2d1 + 3 → (1 + 1) + 3 = 5  # Climb"
    assert run("d6!", "--odds") == "1d6!: from 1 to ∞, mean 4.2"


def test_a_refusal_gives_its_cause():
    with pytest.raises(CommandError, match="every face explodes"):
        run("d1!")
