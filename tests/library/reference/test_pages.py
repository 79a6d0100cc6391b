import re
from dataclasses import fields

import pytest

from campaign.models import Entry
from rules.options import Options
from rules.packs.built_in import built_in_pack
from tests.daphne_server import ROOT
from tests.library.drafts import save
from tests.library.reference.reading import article, found, links, opened, rows, text, topics, words

PACK = built_in_pack()
GENERAL = {"checks", "attack", "turns", "health", "gear", "spells", "loot", "clock"}
JOURNEY = {"travel", "survival", "supplies", "light", "hazards", "wounds", "disease", "radiation"}
EVERY_TOPIC = {
    *GENERAL,
    *JOURNEY,
    *("effects", "duel", "damage-types", "statuses", "night"),
    *(f"type-{each.key}" for each in PACK.damage_types),
    *(f"status-{each.key}" for each in PACK.statuses),
    *(f"event-{each.key}" for each in PACK.night_events),
}
ONCE_USED = {"growth", "money", "saved-rolls"}  # Pages of features that this table has not.
# An option, another value for it, a core on which it matters, and what a page then says.
OPTIONS = [
    ("critical", "double_ten", "2d10", "attack", "both show 10"),
    ("critical", "nineteen", "2d10", "attack", "19 or 20"),
    ("critical", "gm", "2d10", "attack", "never make a critical"),
    ("ranged_riposte", False, "2d10", "attack", "Only melee"),
    ("at_zero", "dead", "2d10", "health", "player character dies"),
    ("or_dies", "zero", "2d6", "type-slashing", "a boss at 0 HP"),
    ("partial_saves", False, "2d6", "checks", "not enough"),
    ("d20_edge", "sum", "d20", "checks", "Steps add up"),
    ("loot", "player", "d20", "loot", "Each character rolls"),
    ("enemy_saves", "asked", "2d10", "checks", "wait for the GM"),
    ("successes", "pool", "d20", "survival", "Roll 8 d6"),
    ("survivors", "guide", "2d10", "survival", "The guide makes the test"),
    ("dim_light", "sight", "2d10", "light", "only the rolls that need sight"),
    ("meals", "by_hand", "2d10", "supplies", "until a meal is served"),
    ("fallout_unit", "day", "2d10", "radiation", "3 days"),
    ("rest", "full", "2d10", "night", "all lost hit points"),
    ("looting", "free", "2d10", "loot", "Looting is free"),
    ("grouped_turns", True, "2d10", "turns", "share one initiative"),
    ("damage_lines", False, "d20", "damage-types", "only names the damage"),
    ("dump_unit", "minute", "2d10", "radiation", "80 minutes"),
]
MODULES = {
    "damage_types": ("damage-types", "type-"),
    "statuses": ("statuses", *(f"status-{s.key}" for s in PACK.statuses if s.key != "airless")),
    "night": ("night", "event-"),
    "travel": ("travel",),
    "survival": ("survival",),
    "hunger": (),
    "thirst": (),
    "hazards": ("light", "hazards", "status-airless"),
    "disease": ("disease",),
    "radiation": ("radiation",),
}


def play_on(table, core):
    if core != Options().core:
        table.gm.does("change_core", core=core)


@pytest.mark.sweep
@pytest.mark.parametrize("core", ["2d10", "2d6", "d20"])
def test_every_topic_reads_in_both_languages_with_the_same_marks(table, core):
    play_on(table, core)
    assert topics(table.gm) == EVERY_TOPIC
    for topic in EVERY_TOPIC:
        english, french = (article(table.gm, topic, language) for language in ("en", "fr"))
        pairs = zip(english.select(".passage"), french.select(".passage"), strict=True)
        assert all(words(one) != words(other) for one, other in pairs)
        assert re.findall("[⚖⚙]", words(english)) == re.findall("[⚖⚙]", words(french))
        for page, names in ((english, "Ruling Table option"), (french, "Arbitrage Option de la")):
            assert set(links(page)) <= EVERY_TOPIC
            assert not re.search(r"%\(|None|<|&\w+;|\.\.", words(page))
            signs = page.select(".sign[role=img]")
            assert len(signs) == len(re.findall("[⚖⚙]", words(page)))
            assert all(each["aria-label"].split()[0] in names for each in signs)
            assert not page.select("[style], script")
            assert core == "2d10" or not re.search(r"ripost|\bRES\b", words(page))


@pytest.mark.parametrize(
    ("core", "check", "attack"),
    [
        ("2d10", "difficulty: 11", "Use STR in melee and AGI at range"),
        ("2d6", "compare each die", "deals 1d6 unless it has dice of its own. Bare hands deal 1d4"),
        ("d20", "difficulty: 10", "dodge is its DEX modifier"),
    ],
)
def test_it_follows_the_core(table, core, check, attack):
    play_on(table, core)
    assert check in text(table.ilan, "checks")
    assert attack in text(table.ilan, "attack")
    assert ("effect dice" in text(table.ilan, "damage-types")) == (core != "2d6")


@pytest.mark.parametrize(("name", "value", "core", "topic", "says"), OPTIONS)
def test_it_follows_each_option_and_marks_it(table, name, value, core, topic, says):
    play_on(table, core)
    assert says not in text(table.gm, topic)
    table.gm.does("set_options", **{name: value})
    marked = article(table.gm, topic).select(":is(p, td):has(.option)")
    assert any(says in words(each) for each in marked)


def test_no_option_is_forgotten():
    covered = {"core", "look", "shelter", *MODULES, *(each[0] for each in OPTIONS)}
    assert covered == {field.name for field in fields(Options)}


@pytest.mark.sweep
@pytest.mark.parametrize("module", MODULES)
def test_a_module_that_is_off_is_left_out(table, module):
    table.gm.does("set_options", **{module: False})
    left = {topic for topic in EVERY_TOPIC if not topic.startswith(MODULES[module])}
    assert topics(table.gm) == left
    assert all(set(links(article(table.gm, topic))) <= left for topic in left)


def test_with_statuses_off_a_line_promises_none(table):
    table.gm.does("set_options", statuses=False)
    assert [effect for _, effect in rows(table.gm, "type-flame")] == [
        f"Damage +{more}." for more in (6, 4, 2)
    ]
    assert [effect for _, effect in rows(table.gm, "type-frost")] == ["–"] * 3


def test_lines_are_read_from_the_data_with_their_rulings(table):
    assert rows(table.gm, "type-flame")[0] == [
        "Base Double 1",
        "Burning. Damage +6. Save (WIL) at disadvantage. On a failure: Panicked (⚖ 1 turn).",
    ]
    assert rows(table.gm, "type-slashing")[2][1].startswith("Save (⚖ CON) with advantage")
    assert rows(table.gm, "type-terror")[1][1].endswith("(⚖ Cowed), 3 turns.")
    assert [effect for _, effect in rows(table.gm, "type-bludgeoning")[:2]] == [
        "Knocked out (⚖ for the fight).",
        "Knocked out, 1d6 turns.",
    ]


def test_a_ruling_never_passes_for_the_written_rule(table):
    def mark(topic, says):
        [passage] = (p for p in article(table.gm, topic).select(".passage") if says in words(p))
        return words(passage)[0] if "marked" in passage["class"] else ""

    assert mark("attack", "strikes back") == mark("health", "gives back 1d6") == ""
    assert mark("status-burning", "puts it out") == mark("status-prone", "crawls") == "⚖"
    assert mark("attack", "parried") == mark("attack", "One throw") == "⚖"
    assert mark("travel", "allows Stealth") == mark("hazards", "land prone") == ""
    assert mark("travel", "a quarter") == mark("hazards", "no ceiling") == "⚖"
    assert mark("attack", "same face") == "⚙"
    assert mark("status-burning", "Loses 1 (⚖ hit point)") == ""


def test_tables_are_what_the_dice_give(table):
    assert [row[0] for row in rows(table.gm, "loot")] == ["1–2", "3–4", "5–6"]
    assert rows(table.gm, "night")[:3] == [
        ["1–4", "A quiet night"],
        ["5–6", "An event"],
        ["1–2", "1 HP"],
    ]
    table.gm.does("retire_event", event="hermit_crabs", retired=True)
    assert rows(table.gm, "night")[-2:] == [
        ["1–2", "The anemone hive"],
        ["3–4", "The echo-echo hunts"],
    ]
    for event in PACK.night_events:
        table.gm.does("retire_event", event=event.key, retired=True)
    assert rows(table.gm, "night")[-1] == ["5–6", "3 HP"]


def test_a_shared_page_goes_with_the_last_of_its_modules(table):
    table.gm.does("set_options", hunger=False, survival=False)
    assert rows(table.gm, "supplies")[-1] == ["Death", "3 days"]
    assert "Counting successes" in text(table.gm, "wounds")
    table.gm.does("set_options", thirst=False, disease=False, radiation=False)
    assert not {"supplies", "wounds"} & topics(table.gm)
    assert "radiation" not in text(table.gm, "clock")


@pytest.mark.parametrize(
    ("topic", "row"),
    [
        ("travel", ["Normal", "90 m", "4.5 km", "36 km"]),
        ("survival", ["Desert", "6"]),
        ("survival", ["Forest", "(⚖ 4)"]),
        ("survival", ["Toughness of 5 (⚖ CON modifier of +3 or more)", "−1"]),
        ("survival", ["Poor weather", "+1", "+2"]),
        ("supplies", ["Unable to act", "2 × N days", "2 days"]),
        ("hazards", ["Seconds", "30", "60", "120", "180", "240", "300"]),
        ("hazards", ["12 (+1)", "4 m", "1.3 m"]),
        ("wounds", ["Lesions", "+3"]),
        ("disease", ["No contact", "−2"]),
        ("disease", ["Damage", "3 (concussions)"]),
        ("radiation", ["A contaminated waste dump", "(⚙ 80 hours), unbroken"]),
        ("radiation", ["Plutonium dust, inhaled", "1 month (⚖ 30 days), unbroken"]),
        ("radiation", ["A reactor’s meltdown", "1 hour, for level 2"]),
        ("radiation", ["Between 2 and 3 (⚖ from 2.1)", "Lesions", "6"]),
        ("event-hermit_crabs", ["Climb out of reach", "AGI", "The danger stays."]),
        ("event-anemone_hive", ["Contamination", "Infects with: Lantern rot."]),
    ],
)
def test_the_journeys_figures_and_their_marks(table, topic, row):
    assert row in rows(table.gm, topic)


def test_the_journeys_source_is_credited_and_its_watches_are_timed(table):
    assert "Rôle’n Play" in text(table.ilan, "travel")
    assert "20:00–23:20, 23:20–02:40, 02:40–06:00" in text(table.ilan, "night")


def test_lack_of_air_kills_only_in_paralysis(table):
    assert "and dies" in text(table.gm, "status-paralysed")
    assert "does not itself kill" in text(table.gm, "status-airless")


def test_every_topic_that_play_names_exists(table):
    named = re.compile(
        r"""(?:topics=\[|topic(?:: str)? ?= ?|topic=)"?([a-z-]+)"[\],)\n ]"""
        r"""|presents_sentence\(\s*"\w+",\s*_\("[^"]+"\),\s*"([a-z-]+)"\s*\)"""
    )
    files = [path for top in ("campaign", "combat") for path in (ROOT / top).rglob("*.py")]
    sources = (path.read_text() for path in (*files, *(ROOT / "templates").rglob("*.html")))
    in_source = {"".join(match) for source in sources for match in named.findall(source)}
    assert {"checks", "turns", "gear", "duel"} <= in_source <= EVERY_TOPIC | ONCE_USED

    for status in PACK.statuses:
        table.afflict("Sacha", status.key)
    for kind in PACK.damage_types:
        trap = {"damage_type": kind.key, "target": [table.id("Ilan")], "power": 0}
        table.gm.does("spring_trap", **trap, faces=[6, 5, 1, 1])
    told = {topic for entry in Entry.objects.all() for topic in entry.topics.split()}
    assert {t for t in EVERY_TOPIC if t.startswith(("type-", "status-"))} <= told <= EVERY_TOPIC


def test_search_ignores_accents_and_case_and_puts_titles_first(table):
    assert found(table.gm, "ETOURDI", "fr")[0] == "status-dazed"
    assert found(table.gm, "degats metal", "fr") == ["type-lightning"]
    assert found(table.gm, "l'echo", "fr")[0] == "event-echo_echo"
    assert found(table.gm, "riposte")[0] == "attack"
    assert found(table.gm, "aria-label") == found(table.gm, "\0") == []


def test_a_result_keeps_its_mark_and_leads_back_to_the_search(table):
    results = opened(table.gm, search="is parried", typing=1)
    assert not results.select("input")
    assert words(results.select_one(".match .sum")).startswith("⚖ A total of exactly 10")
    assert words(opened(table.gm, search="only damaged").select_one(".match .sum"))[0] == "⚖"
    back = opened(table.gm, topic="attack", search="is parried").select_one("nav button")
    assert back["data-popup"] == "part/rules?search=is%20parried"


def test_what_people_type_stays_text(table):
    name, said = '<img src=x>"%(a)s', "<script>alert(1)</script> (⚙ 100%) &amp;"
    table.gm.does("invent_status", creature=table.id("Ilan"), name=name, text=said, value=-1)
    [topic] = topics(table.gm) - EVERY_TOPIC
    for query in ({}, {"topic": topic}, {"topic": "statuses"}, {"search": name}):
        page = opened(table.maelle, **query)
        assert name in words(page)
        assert not page.select("img, script")
    assert f"⚖{said} All rolls: −1." in text(table.maelle, topic)
    assert said in words(opened(table.maelle, search="<script>"))


@pytest.mark.parametrize("topic", ["clock", "night", "survival"])
def test_french_times_read_as_on_the_clock(table, topic):
    page = text(table.gm, topic, "fr")
    assert re.search(r"\d\d h 00", page)
    assert not re.search(r"\d\d:\d\d", page)


def test_what_the_gm_wrote_never_passes_for_the_written_rule(table):
    save(table, "terrains", key="plains", name="Plains", survival=7)
    save(table, "radiation_sources", key="sun", name="A black sun", after=2)
    save(table, "damage_types", key="void", name="Void")
    save(table, "night_events", key="owl", name="An owl", aloud="It hoots.")
    assert ["Plains", "(⚖ 7)"] in rows(table.gm, "survival")
    assert ["A black sun", "(⚖ 2 hours)"] in rows(table.gm, "radiation")
    for topic, is_own in [("type-void", 1), ("event-owl", 1), ("type-acid", 0)]:
        assert text(table.gm, topic).count("The GM wrote or changed this") == is_own
