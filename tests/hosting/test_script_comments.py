from config import static_files


def test_scripts_are_served_without_their_lines_of_comment(tmp_path):
    (tmp_path / "source/js").mkdir(parents=True)
    (tmp_path / "source/js/a.js").write_bytes(b'// Why.\n  // How.\ngo("http://here"); // Kept.\n')
    folder = static_files.collect(tmp_path / "source", tmp_path / "root")
    assert (folder / "js/a.js").read_bytes() == b'\n\ngo("http://here"); // Kept.\n'


def test_no_script_has_a_text_of_several_lines_which_that_could_cut():
    for script in (static_files.source_folder() / "js").rglob("*.js"):
        for line in script.read_text("utf-8").splitlines():
            assert line.count("`") % 2 == 0, (script.name, line)
