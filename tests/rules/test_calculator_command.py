"""`veillee rule`, as another program runs it."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from tests.daphne_server import ROOT

CASES = Path(__file__).with_name("cases.jsonl").read_bytes()
REST = b'{"rule": "rest", "dice": [6]}'


@pytest.fixture
def start(tmp_path):
    def started(language="en"):
        env = os.environ | {"LANGUAGE": language, "VEILLEE_DATA": str(tmp_path / "data")}
        command = [sys.executable, "-c", "from config.cli import main; main()", "rule"]
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT, env=env)

    yield started
    assert not (tmp_path / "data").exists()


def test_every_line_gets_one_answer_whatever_came_before(start):
    bad = [b"{", b"\xff\xfe", b"[" * 5000, b"x" * 1_000_000, b"null", b'{"rule": "fall"}']
    process = start()
    lines = b"\r\n".join([b"\xef\xbb\xbf" + REST, b"", *bad, CASES + REST])
    output, errors = process.communicate(lines, timeout=60)
    assert (process.returncode, errors) == (0, b"")

    first, *answers, last = map(json.loads, output.splitlines())
    assert first == last == {"healed": 3}
    assert [list(each) for each in answers[: len(bad)]] == [["error"]] * len(bad)
    for line, answer in zip(CASES.splitlines(), answers[len(bad) :], strict=True):
        for key, value in json.loads(line)["expect"].items():
            assert answer[key] == pytest.approx(value, abs=1e-6), key


def test_it_answers_at_once_in_the_terminals_language_and_stops_when_nobody_reads(start):
    with ThreadPoolExecutor() as pool, start("fr") as process:
        try:
            process.stdin.write(b'{"rule": "rest", "dice": [7]}\n')
            process.stdin.flush()
            answer = json.loads(pool.submit(process.stdout.readline).result(60))
            assert "ne peut pas" in answer["error"]

            process.stdout.close()
            process.stdin.write(REST + b"\n")
            process.stdin.flush()
            process.wait(60)
            assert b"Error" not in process.stderr.read()
        finally:
            process.kill()
