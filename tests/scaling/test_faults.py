"""A short fault run, and that its verdict does find what it looks for."""

import asyncio
from types import SimpleNamespace

import pytest

from benchmarks.faults import verdict
from benchmarks.faults.moves import Move
from benchmarks.faults.run import Run
from benchmarks.installations import on_postgresql, on_sqlite


def expect_a_clean_run(installation, kinds_of_fault):
    report = asyncio.run(Run(installation, seed=1).play(actions=300, faults=kinds_of_fault))
    assert report.problems == []
    assert len(report.faults) == kinds_of_fault
    assert report.acknowledged.total() >= 300
    assert report.resent
    assert [server.log for server in installation.servers if "Traceback" in server.log] == []


@pytest.mark.slow
def test_on_sqlite():
    with on_sqlite() as installation:
        expect_a_clean_run(installation, 10)


def test_on_two_processes(with_services):
    with on_postgresql(2) as installation:
        expect_a_clean_run(installation, 14)


def rolls(*seqs):
    return [{"seq": seq, "kind": "roll", "text": "mark1x", "total": 7} for seq in seqs]


@pytest.mark.parametrize(
    ("journal", "answered", "is_sound"),
    [
        pytest.param(rolls(1), True, True, id="once"),
        pytest.param([], False, True, id="refused"),
        pytest.param([], True, False, id="lost"),
        pytest.param(rolls(1, 2), True, False, id="doubled"),
        pytest.param(rolls(1), False, False, id="refused yet stored"),
        pytest.param([rolls(1)[0] | {"total": 8}], True, False, id="rolled again"),
    ],
)
def test_the_verdict_on_an_action(journal, answered, is_sound):
    outcome = Move("roll", {}, "mark1x"), {"entries": rolls(1)} if answered else None
    assert (list(verdict.lost_or_doubled(journal, [outcome], 0)) == []) == is_sound


def test_the_verdict_on_secrets():
    seats = [SimpleNamespace(received=[text]) for text in ("Canary", "Psst1", "Psst1", "Canary")]
    assert list(verdict.leaks(seats)) == [
        "Seat 2 got a secret: Psst1",
        "Seat 3 got a secret: Canary",
    ]
