"""start.py, copied beside empty lists of requirements and a manage.py that only echoes."""

import importlib.util
import shutil
import subprocess
import sys

import pytest

from tests.daphne_server import ROOT, free_port
from tests.hosting.visitors import assert_refused


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    folder = tmp_path / "a folder"
    folder.mkdir()
    shutil.copy(ROOT / "start.py", folder)
    for requirements in ROOT.glob("requirements*.txt"):
        (folder / requirements.name).write_text("")
    (folder / "manage.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(7)")
    return folder


@pytest.fixture
def script(project):
    """Its functions, with this Python's pip in place of a new environment's."""
    spec = importlib.util.spec_from_file_location("start", project / "start.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.VENV, script.PYTHON = project, sys.executable
    return script


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_it_installs_only_what_changed_and_passes_options_on(project, monkeypatch):
    def start(*options):
        result = python(project / "start.py", *options)
        assert result.returncode == 7, result.stderr
        return result.stdout.strip(), "Installing" in result.stderr

    assert start("--port", "9000") == ("serve --demo --port 9000", True)
    assert start() == ("serve --demo", False)
    monkeypatch.setenv("REDIS_URL", "redis://localhost")
    assert start() == ("serve --demo", True)
    assert start("test", "-k", "dice") == ("test -k dice", True)

    (project / "requirements.txt").write_text("./no-such-folder")
    assert_refused(python(project / "start.py", "test"), "installation failed")


def test_a_driver_is_wanted_only_once_its_server_is_named(script, monkeypatch):
    monkeypatch.setenv("REDIS_URL", " ")
    assert script.configured_lists() == ["requirements.txt"]
    monkeypatch.setenv("DATABASE_URL", "postgresql://localhost/veillee")
    assert script.configured_lists() == ["requirements.txt", "requirements-postgresql.txt"]


@pytest.mark.parametrize(
    ("offline", "cause", "wrong_cause"),
    [(False, "not published for this computer", "Internet"), (True, "Internet", "published")],
)
def test_a_failed_installation_names_its_real_cause(
    script, project, monkeypatch, capsys, offline, cause, wrong_cause
):
    (project / "requirements.txt").write_text("a-library-with-no-wheel")
    if offline:
        closed = f"http://127.0.0.1:{free_port()}/"
        monkeypatch.setenv("PIP_FIND_LINKS", closed)
        monkeypatch.setenv("PIP_RETRIES", "1")
    with pytest.raises(SystemExit):
        script.install("requirements.txt")
    said = capsys.readouterr().err
    assert "a-library-with-no-wheel" in said
    assert cause in said
    assert wrong_cause not in said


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
