"""A short, seeded cousin of the fuzzer: samples with a few words changed."""

import random
import re
from collections import Counter

import pytest

from tests.fuzzing.readers import readers

WORDS = (
    b"",
    b"null",
    b"[]",
    b"{}",
    b"true",
    b"-1",
    b"0",
    b"1e999",
    b"9" * 30,
    b'""',
    b"\0",
    b"\xff",
)
RUNS = {"dice": 1500, "imports": 600, "maps": 600, "adventures": 150, "exports": 60, "backups": 60}


def mutated(sample, chance):
    words = re.findall(rb'"[^"\n]*"|\w+|.', sample, re.DOTALL)
    for _change in range(chance.randint(1, 2)):
        words[chance.randrange(len(words))] = chance.choice([*WORDS, *chance.choices(words, k=8)])
    return b"".join(words)


@pytest.mark.parametrize("name", RUNS)
def test_a_reader_takes_or_refuses_and_never_crashes(name):
    reader, chance = readers()[name], random.Random(1)
    assert all(map(reader.read, reader.samples))
    taken = Counter(
        reader.read(mutated(chance.choice(reader.samples), chance)) for _run in range(RUNS[name])
    )
    assert taken.keys() == {True, False}
