"""Coverage-guided fuzzing: `python -m tests.fuzzing READER -max_total_time=60`.

It needs `pip install atheris`. READER is dice, imports, maps, adventures, exports or backups, and
the options are libFuzzer's.
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris
import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
with atheris.instrument_imports(include=["campaign", "config", "rules"]):
    django.setup()
    from tests.fuzzing.readers import readers

reader = readers()[sys.argv[1]]
with tempfile.TemporaryDirectory() as corpus:
    for number, sample in enumerate(reader.samples):
        Path(corpus, str(number)).write_bytes(sample)
    atheris.Setup([sys.argv[0], "-timeout=10", *sys.argv[2:], corpus], reader.read)
    atheris.Fuzz()
