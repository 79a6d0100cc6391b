"""The editor's menu, and its list of mistakes."""

from campaign.story.steps.registry import STEPS
from tests.cast import soup


def mistakes(person, text):
    return person.client.post(f"{person.home}steps/check", text, content_type="text/plain")


def test_every_step_has_a_form_that_offers_what_the_campaign_has(table):
    table.gm.does(
        "save_content", kind="coins", data='{"key": "cr", "name": "Credit", "short": "cr"}'
    )
    kinds = [each["data-kind"] for each in soup(table.gm.get("part/steps")).select("[data-kind]")]
    assert sorted(kinds) == sorted([*STEPS, "if", "unless"])
    forms = {kind: soup(table.gm.get("part/steps", kind=kind)) for kind in kinds}
    assert all(form.select_one("[data-write]") for form in forms.values())
    assert forms["clock"].select_one("[aria-label=Segments]")["value"] == "6"
    assert "Ambush at the ford" in str(forms["fight"])
    assert "The echo-echo hunts" in str(forms["if"])
    selected = soup(table.gm.get("part/steps", kind="fight", words="2 prowlers"))
    assert selected.select_one("[data-value]")["value"] == "2 prowlers"


def test_mistakes_are_named_where_they_stand(table):
    text = (
        "[[/time 1 h|fine]] [[/r 1d6]] [[/fact The bell: it rang]] [[/if The bell]] [[/if Later]]\n"
        "| [[/dawn\\|fine]] | [[/tim 1 h]] [[/if The bel]] [[/if]] [[/dawn"
    )
    found = {
        each["written"]: each["message"] for each in mistakes(table.gm, text).json()["mistakes"]
    }
    assert list(found) == ["[[/tim 1 h]]", "[[/if The bel]]", "[[/if]]", "[[/dawn"]
    assert found["[[/if The bel]]"] == "Did you mean “The bell”?"


def test_a_player_gets_neither(table):
    assert mistakes(table.ilan, "[[/fight Holow]]").status_code == 404
    assert table.ilan.client.get(f"{table.ilan.home}part/steps").status_code == 404
