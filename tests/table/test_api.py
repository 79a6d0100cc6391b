import pytest
from django.test import Client

from campaign.table import journal


def post(person, body, action="say"):
    headers = {"Authorization": f"Bearer {person.token}"}
    return Client().post(f"/api/v1/actions/{action}", body, "application/json", headers=headers)


@pytest.mark.parametrize("authorization", ["", "Bearer ", "Bearer nope", "Basic é"])
@pytest.mark.parametrize("route", ["table", "journal", "actions", "actions/say"])
def test_a_token_is_needed(db, client, route, authorization):
    response = client.get(f"/api/v1/{route}", headers={"Authorization": authorization})
    assert (response.status_code, list(response.json())) == (401, ["error"])


def test_a_cookie_does_not_open_the_api(table):
    assert table.gm.client.get("/api/v1/table").status_code == 401


def test_the_journal_comes_oldest_first_in_pages(table, monkeypatch):
    monkeypatch.setattr(journal, "API_PAGE", 2)
    start = table.ilan.view["seq"]
    for text in "abc":
        table.maelle.does("say", text=text)
    first = table.ilan.api(f"journal?after={start}").json()
    second = table.ilan.api(f"journal?after={first['entries'][-1]['seq']}").json()
    assert [entry["text"][-1] for entry in first["entries"] + second["entries"]] == ["a", "b", "c"]
    assert (first["more"], second["more"]) == (True, False)
    for after in ("-1", "x", "9" * 30):
        assert table.ilan.api(f"journal?after={after}").status_code == 400


def test_actions_are_listed_with_their_fields(table):
    listed = {each["name"]: each["fields"] for each in table.ilan.api("actions").json()["actions"]}
    assert "undo" not in listed
    assert [
        (field["name"], field["required"], field.get("choices")) for field in listed["say"]
    ] == [
        ("text", True, None),
        ("audience", False, ["all", "gm", "blind"]),
    ]


def test_a_key_belongs_to_one_seat_and_one_body(table):
    first = table.ilan.does("roll", once="k", expression="d1000")
    assert table.ilan.does("roll", once="k", expression="d1000") == first
    assert table.ilan.tries("roll", once="k", expression="d6").status_code == 409
    hers = table.maelle.does("roll", once="k", expression="d1000")
    assert table.gm.api(f"journal?after={first['seq']}").json()["entries"] == hers["entries"]


def test_a_refusal_does_not_spend_its_key(table):
    table.ilan.is_refused("roll", once="k", expression="d")
    assert table.ilan.does("roll", once="k", expression="2")["entries"][0]["total"] == 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xff", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"text": "\\ud800"}', "not valid JSON"),
        (b"[]", "must be a JSON object"),
        (b"{}", "Message: This field is required"),
        (b'{"text": {"a": 1}}', "takes text"),
        (b'{"text": ["a", "b"]}', "takes one value"),
        (b'{"text": "a", "audience": []}', "takes one value"),
        (b'{"text": "a\\u0000"}', "Null characters"),
        (b'{"text": "a", "audiance": "gm"}', "no field “audiance”"),
        (b'{"text": "a", "audience": "GM"}', "Select a valid choice"),
        (b'{"text": "%s"}' % (b"a" * 4001), "at most 4000"),
    ],
    ids=range(13),
)
def test_bad_input_names_its_cause(table, body, cause):
    response = post(table.ilan, body)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_unknown_routes_and_methods_answer_in_json_and_in_french(table):
    assert post(table.ilan, {}, "fly").status_code == 404
    assert table.ilan.api("actions/say").status_code == 405
    answer = table.ilan.api("nothing", **{"Accept-Language": "fr"}).json()
    assert answer == {"error": "Cette route n’existe pas dans l’API."}


@pytest.mark.sweep
@pytest.mark.parametrize("junk", ["", "é\u0000", -1, 2**70, 1.5, True, None, [], ["x", 1]])
def test_no_field_of_any_action_crashes_on_junk(table, junk):
    for action in table.gm.api("actions").json()["actions"]:
        fields = action["fields"]
        sound = {field["name"]: field["choices"][0] for field in fields if field.get("choices")}
        for field in fields:
            assert table.gm.tries(action["name"], **sound | {field["name"]: junk}).status_code < 500


@pytest.mark.parametrize("value", [0, "no", "off"])
def test_only_true_and_false_are_booleans(table, value):
    assert "is true or false" in table.gm.is_refused("lock_table", locked=value)
