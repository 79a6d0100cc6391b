"""start.py, copied beside empty lists of requirements and a manage.py that only echoes."""

import shutil
import subprocess
import sys

import pytest

from tests.daphne_server import ROOT
from tests.hosting.visitors import assert_refused


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    folder = tmp_path / "a folder"
    folder.mkdir()
    shutil.copy(ROOT / "start.py", folder)
    (folder / "requirements.txt").write_text("")
    (folder / "requirements-dev.txt").write_text("-r requirements.txt")
    (folder / "manage.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(7)")
    return folder


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


def test_it_installs_only_what_changed_and_passes_options_on(project):
    def start(*options):
        result = python(project / "start.py", *options)
        assert result.returncode == 7, result.stderr
        return result.stdout.strip(), "Installing" in result.stderr

    assert start("--port", "9000") == ("serve --demo --port 9000", True)
    assert start() == ("serve --demo", False)
    assert start("test", "-k", "dice") == ("test -k dice", True)

    (project / "requirements.txt").write_text("./no-such-folder")
    assert_refused(python(project / "start.py", "test"), "installation failed")


@pytest.mark.parametrize(
    ("pretence", "advice"),
    [
        ("sys.version_info = (3, 9, 0)", "3.11 or later"),
        ("sys.modules['ensurepip'] = None", "python3-venv"),
    ],
)
def test_an_unfit_python_is_told_what_it_lacks(project, pretence, advice):
    run = f"runpy.run_path({str(project / 'start.py')!r}, run_name='__main__')"
    assert_refused(python("-c", f"import runpy, sys; {pretence}; {run}"), advice)
    assert not (project / ".venv").exists()
