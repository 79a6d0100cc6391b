from django.test import Client

from campaign.archive.demo import issue_demo_tokens
from campaign.models import Claim, Seat
from tests.cast import soup


def answer(table, how):
    return table.gm.does("answer_claim", claim=str(Claim.objects.get().pk), answer=how)


def held_by(person):
    return [sheet["name"] for sheet in person.section("sheets")]


def test_opening_the_invitation_claims_nothing_and_shows_no_enemy(table):
    seats = Seat.objects.count()
    page = table.visitor().page.text
    assert "Sacha" in page
    assert "Prowler" not in page
    assert Seat.objects.count() == seats


def test_one_tap_seats_a_player_for_good(table):
    visitor = table.visitor()
    response = visitor.taps("Sacha")
    assert response.url == visitor.person.home
    [cookie] = [each for name, each in response.cookies.items() if name.startswith("seat-")]
    assert cookie["httponly"]
    assert cookie["max-age"] == 400 * 24 * 3600
    assert visitor.client.get(table.campaign.invite_path).url == visitor.person.home
    assert table.campaign.name in visitor.client.get("/").content.decode()


def test_a_character_is_made_with_no_typing(table):
    visitor = table.visitor()
    visitor.taps()
    assert visitor.person.does("check", ability="str", faces=[5, 5])["entries"][0]["total"] == 11


def test_a_double_tap_is_one_seat_and_one_character(table):
    visitor, seats = table.visitor(), Seat.objects.count()
    visitor.taps(player="Inès", name="Lou")
    visitor.client.cookies.clear()  # The second request left before the first answer came.
    visitor.taps(player="Inès", name="Lou")
    assert (Seat.objects.count(), held_by(visitor.person)) == (seats + 1, ["Lou"])
    assert table.gm.heard == "Inès plays Lou"


def test_a_lost_cookie_gets_its_seat_back_in_one_tap(table):
    table.gm.does("say", text="Your old secret", to=table.ilan.id)
    phone = table.visitor()
    phone.taps("Ilan")
    assert phone.person.api("table").status_code == 401
    assert phone.client.get(table.ilan.home).status_code == 403
    assert b"Waiting for the GM" in (phone.client.get(table.campaign.invite_path).content)
    answer(table, "same_player")
    assert phone.person.id == table.ilan.id
    assert "Your old secret" in phone.person.get()
    assert table.ilan.api("table").status_code == 401


def test_another_player_gets_the_character_and_not_its_players_secrets(table):
    table.gm.does("say", text="Your old secret", to=table.ilan.id)
    phone = table.visitor()
    phone.taps("Ilan")
    answer(table, "hand_over")
    assert (held_by(phone.person), held_by(table.ilan)) == (["Ilan"], [])
    assert "Your old secret" not in phone.person.everything()
    assert "Who are you playing tonight?" in table.ilan.get()


def test_a_declined_guest_is_told_and_may_choose_again(table):
    phone = table.visitor()
    phone.taps("Ilan")
    answer(table, "decline")
    assert b"declined" in phone.client.get(table.campaign.invite_path).content
    phone.taps("Noé")
    assert (held_by(phone.person), held_by(table.ilan)) == (["Noé"], ["Ilan"])


def test_a_seat_plays_several_characters(table):
    table.gm.does("reseat", creature=table.id("Noé"), player=table.ilan.id)
    assert table.ilan.section("playing")["name"] == "Ilan"
    table.ilan.does("take_character", creature=table.id("Noé"))
    table.ilan.does("say", text="Hello")
    assert table.gm.heard == "Noé writes · Hello"


def test_a_locked_table_keeps_its_players_and_takes_no_more(table):
    visitor = table.visitor()
    table.gm.does("lock_table", locked=True)
    assert visitor.taps("Sacha").status_code == 403
    assert table.ilan.client.get(table.campaign.invite_path).url == table.ilan.home
    table.gm.does("lock_table", locked=False)
    assert visitor.taps("Sacha").status_code == 302


def test_renewing_ends_the_link_and_the_code_but_no_seat(table):
    old_path, old_code = table.campaign.invite_path, table.campaign.join_code
    typed = f" {old_code[:3].lower()}-{old_code[3:]}"
    assert Client().get("/join", {"code": typed}).url == old_path
    table.gm.does("renew_invitation")
    assert Client().get(old_path).status_code == 404
    refused = soup(Client().get("/join", {"code": old_code}).content)
    assert "No table has this code" in refused.text
    assert refused.select_one("[name=code]")["value"] == old_code
    assert held_by(table.ilan) == ["Ilan"]


def test_a_removed_player_is_out_and_their_character_is_free(table):
    table.gm.does("remove_player", player=table.ilan.id)
    assert table.ilan.client.get(table.ilan.home).status_code == 403
    assert table.ilan.tries("say", text="Hello?").status_code == 401
    assert held_by(table.joins("Ilan")) == ["Ilan"]


def test_the_gm_sees_a_players_screen_as_it_is(table):
    table.gm.does("say", text="For Ilan", to=table.ilan.id)
    watch = f"watch/{table.ilan.id}/"
    seen, own = soup(table.gm.get(watch)), soup(table.ilan.get())
    assert (seen.select(".panel, .entry")) == own.select(".panel, .entry")
    table.gm.get(f"{watch}poll")
    assert table.gm.section("online") == []
    for intruder in (table.maelle, table.stranger()):
        assert intruder.client.get(table.gm.home + watch).status_code in (302, 403)


def test_one_browser_holds_seats_at_several_tables(table):
    elsewhere = table.stranger().seat.campaign
    fields = {"ticket": "t" * 24}
    other_home = table.ilan.client.post(elsewhere.invite_path, fields).url
    assert table.ilan.client.get(other_home).status_code == 200
    assert "Ilan" in table.ilan.get()


def test_a_demo_token_makes_way_for_a_person(table):
    issue_demo_tokens(table.campaign)
    assert held_by(table.joins("Sacha")) == ["Sacha"]


def test_a_request_cannot_take_over_the_seat_of_a_later_holder(table):
    table.visitor().taps("Maëlle")
    table.gm.does("reseat", creature=table.id("Maëlle"), player=table.ilan.id)
    claim = str(Claim.objects.get().pk)
    assert "no seat to take" in table.gm.is_refused(
        "answer_claim", claim=claim, answer="same_player", player=table.ilan.id
    )
    [request] = table.gm.section("claims")
    assert [each["id"] for each in request["former_seats"]] == [table.maelle.id]


def test_at_a_locked_table_a_free_character_is_asked_for_too(table):
    table.gm.does("lock_table", locked=True)
    table.ilan.does("take_character", creature=table.id("Noé"))
    assert held_by(table.ilan) == ["Ilan"]
    answer(table, "hand_over")
    assert held_by(table.ilan) == ["Ilan", "Noé"]


def test_a_player_whose_character_is_lent_is_still_known_by_it(table):
    table.gm.does("reseat", creature=table.id("Maëlle"), player=table.ilan.id)
    [lender] = [each for each in table.gm.section("players") if each["id"] == table.maelle.id]
    assert lender["label"] == "Player 1 (played Maëlle)"


def test_a_player_with_two_characters_is_not_taken_for_the_lender(table):
    table.gm.does("reseat", creature=table.id("Maëlle"), player=table.ilan.id)
    [borrower] = [each for each in table.gm.section("players") if each["id"] == table.ilan.id]
    assert borrower["label"] == "Maëlle, Ilan"
