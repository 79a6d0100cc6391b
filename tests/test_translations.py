import gettext
import os

import pytest
from babel.messages.catalog import Catalog

from config import catalogs, translations
from tests.daphne_server import ROOT


def test_every_message_has_its_french():
    french = translations.read_catalog(translations.catalog_path(ROOT, "fr"), "fr")
    problems = list(translations.problems(french, translations.source_messages(ROOT)))
    assert not problems, "\n".join(["Run `python manage.py translations`, then mend:", *problems])


@pytest.fixture
def project(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "words.py").write_text(
        '_("plain"), gettext_lazy("lazy"), gettext_noop("noop")\n'
        'pgettext("dice", "roll"), pgettext_lazy("bread", "roll")\n'
        'ngettext("die", "dice", n), ngettext_lazy("foe", "foes", "n")\n'
        'npgettext_lazy("time", "watch", "watches", "n")\n'
    )
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "page.html").write_text(
        "    <p title='{% translate \"Night’s end\" %}'>\n"
        "  {% blocktranslate trimmed count n=2 %}\n One wound\n"
        "  {% plural %}{{ n }} wounds{% endblocktranslate %}\n"
        '{% translate "Rest" context "verb" %} {% include "x" with a=_("given") %}\n',
        encoding="utf-8",
    )
    return tmp_path


def test_every_way_to_mark_a_message_is_found(project):
    assert {(m.context, m.id) for m in translations.source_messages(project) if m.id} == {
        *((None, text) for text in ("plain", "lazy", "noop", "Night’s end", "given")),
        ("dice", "roll"),
        ("bread", "roll"),
        ("verb", "Rest"),
        (None, ("die", "dice")),
        (None, ("foe", "foes")),
        (None, ("One wound", "%(n)s wounds")),
        ("time", ("watch", "watches")),
    }


@pytest.mark.parametrize(
    ("english", "french", "flags", "fault"),
    [
        ("Hit %(name)s", "Touche %(name)s", [], None),
        ("Hit", "", [], "empty"),
        ("Hit", "Touche", ["fuzzy"], "fuzzy"),
        ("Hit %(name)s", "Touche %(nom)s", [], "mismatched placeholders"),
        ("Hit %(name)s", "Touche", [], "mismatched placeholders"),
        ("Hit {name}", "Touche {nom}", [], "mismatched placeholders"),
        ("%s of %d", "%d de %s", [], "mismatched placeholders"),
        ("%(n)s%%", "%(n)s %", [], "mismatched placeholders"),
        (("A die", "%(n)s dice"), ("%(n)s dé", "%(n)s dés"), [], None),
        (("A die", "%(n)s dice"), ("Un dé", ""), [], "empty"),
        (("A die", "%(n)s dice"), ("Un dé", "Des dés"), [], "mismatched placeholders"),
    ],
)
def test_faulty_entries_are_named(english, french, flags, fault):
    source, catalog = Catalog(), Catalog(locale="fr")
    source.add(english, locations=[("page.html", 0)])
    catalog.add(english, french, flags=flags)
    faults = [problem.partition(":")[0] for problem in translations.problems(catalog, source)]
    assert faults == ([fault] if fault else [])


def test_an_update_keeps_translations_and_drops_what_is_gone(project):
    path = translations.catalog_path(project, "fr")
    path.parent.mkdir(parents=True)
    path.write_text('msgid "plain"\nmsgstr "simple"\n\nmsgid "gone"\nmsgstr "parti"\n')
    source = translations.source_messages(project)

    def faults():
        found = translations.problems(translations.read_catalog(path, "fr"), source)
        return {problem.partition(":")[0] for problem in found}

    assert faults() == {"missing", "obsolete"}
    translations.update(path, "fr", source)
    assert faults() == {"empty"}
    first = path.read_bytes()
    assert b'#: rules/words.py\nmsgid "plain"\nmsgstr "simple"' in first
    translations.update(path, "fr", source)
    assert path.read_bytes() == first


def test_a_catalog_is_compiled_when_missing_or_stale(tmp_path):
    source = translations.catalog_path(tmp_path, "fr")
    source.parent.mkdir(parents=True)
    compiled = source.with_suffix(".mo")
    for french in ("soir", "nuit"):
        source.write_text(f'msgid "night"\nmsgstr "{french}"\n')
        catalogs.compile_stale(tmp_path / "locale")
        with compiled.open("rb") as file:
            assert gettext.GNUTranslations(file).gettext("night") == french
        os.utime(compiled, (0, 0))
    assert set(source.parent.iterdir()) == {source, compiled}
