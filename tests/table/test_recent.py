from campaign.table.recent import Recent


def test_what_was_asked_for_longest_ago_makes_room():
    kept = Recent(5, weigh=len)
    for key in ("a", "b", "a", "c"):
        kept.get(key, lambda: "xx")
    assert [key in kept for key in "abc"] == [True, False, True]
    assert kept.get("a", lambda: "other") == "xx"


def test_a_value_too_heavy_to_keep_is_still_given():
    kept = Recent(5, weigh=len)
    assert (kept.get("a", lambda: "x" * 6), "a" in kept) == ("x" * 6, False)


def test_of_two_made_at_once_the_first_stored_wins():
    kept = Recent(5)

    def overtaken():
        kept.get("a", lambda: "first")
        return "second"

    assert kept.get("a", overtaken) == "first"
