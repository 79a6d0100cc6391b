import re
import subprocess

import httpx
import pytest

from campaign.table import page_files
from config import joined_scripts, static_files
from tests.hosting.visitors import get, stylesheet_path


@pytest.mark.parametrize("encoding", ["br", "gzip"])
def test_static_files_are_hashed_compressed_and_cached_for_good(http, encoding):
    path = stylesheet_path(http.get("/"))
    assert re.match(r"/static/[0-9a-f]{12}/", path)
    response = http.get(path, headers={"Accept-Encoding": encoding})
    assert response.headers["Content-Encoding"] == encoding
    assert "immutable" in response.headers["Cache-Control"]


def test_modules_import_each_other_by_hashed_urls(http):
    prefix = re.match(r"/static/\w+/", stylesheet_path(http.get("/")))[0]
    source = static_files.source_folder()
    scripts = {
        path.relative_to(source).as_posix(): path.read_text("utf-8")
        for path in (source / "js").rglob("*.js")
    }
    served = joined_scripts.join(scripts, page_files.SCRIPT, page_files.JOINED_SCRIPT)
    assert "js/table/live.js" not in served
    for name, text in served.items():
        url = httpx.URL(prefix + name)
        imports = re.findall(r"""(?:from|import)\s*\(?["']([./][^"']+)""", text)
        for target in (url, *map(url.join, imports)):
            response = http.get(target)
            assert "javascript" in response.headers["Content-Type"], target
            assert "immutable" in response.headers["Cache-Control"], target


def test_stylesheets_are_joined_in_order_without_their_comments(tmp_path):
    (tmp_path / "source/css").mkdir(parents=True)
    (tmp_path / "source/css/a.css").write_text("/* Why,\nand how. */a { top: 0; }")
    (tmp_path / "source/css/b.css").write_text("b { top: 0; }")
    joined = {"css/all.css": ["css/b.css", "css/a.css"]}
    folder = static_files.collect(tmp_path / "source", tmp_path / "root", joined)
    assert (folder / "css/all.css").read_text() == "b { top: 0; }a { top: 0; }"


def test_a_stale_hash_is_not_answered_with_newer_contents(http):
    path = re.sub(r"[0-9a-f]{12}", "0" * 12, stylesheet_path(http.get("/")))
    assert http.get(path).status_code == 404


def test_files_are_collected_again_only_when_they_change(tmp_path):
    source, root = tmp_path / "source", tmp_path / "root"
    source.mkdir()
    (source / "a.js").write_text("// first\n" * 100)
    first = static_files.collect(source, root)
    (first / "untouched").touch()
    (root / "not-ours").mkdir()
    assert static_files.collect(source, root) == first
    assert (first / "untouched").exists()

    (source / "a.js").write_text("// second\n" * 100)
    second = static_files.collect(source, root)
    assert second != first
    assert set(root.iterdir()) == {second, root / "not-ours"}
    assert {path.name for path in second.iterdir()} == {"a.js", "a.js.br", "a.js.gz"}


def test_runserver_needs_only_migrate(unstarted):
    assert unstarted.run("migrate").returncode == 0
    command = [*unstarted.program, "runserver", "--noreload", f"127.0.0.1:{unstarted.port}"]
    with subprocess.Popen(command, env=unstarted.env) as process:
        try:
            unstarted.wait_until(unstarted.is_healthy, process)
            stylesheet = get(unstarted.url + stylesheet_path(get(unstarted.url)))
        finally:
            process.kill()
    assert stylesheet.status_code == 200
    assert "immutable" not in stylesheet.headers["Cache-Control"]
