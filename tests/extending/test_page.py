"""Follows docs/extending.md in a copy of the project, then plays what it has added."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COPIED = ("campaign", "combat", "config", "locale", "rules", "static", "templates", "tests")
# A block of code, after the path that it goes to.
STEP = re.compile(r"`([\w/]+\.\w+)`:\n\n```\w+\n(.*?)```", re.DOTALL)


def follow_the_page(copy):
    for name, code in STEP.findall((ROOT / "docs/extending.md").read_text("utf-8")):
        path = copy / name
        if path.suffix == ".json":
            pack = json.loads(path.read_text("utf-8"))
            pack["statuses"].append(json.loads(code))
            code = json.dumps(pack)
        else:
            assert not path.exists()
        path.write_text(code, "utf-8")


@pytest.mark.slow
def test_its_steps_are_enough(tmp_path):
    for folder in COPIED:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    follow_the_page(tmp_path)

    example = "tests/table/test_every_action.py::test_action[toughen-0]"
    # One process, whatever PYTEST_ADDOPTS asks for.
    command = [sys.executable, "-m", "pytest", "-n0", "tests/extending/played.py", example]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
