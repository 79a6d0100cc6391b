"""Examples for the test of every action."""

EXAMPLES = {
    "roll_healing": [
        lambda t: (t.gm, {"creatures": [t.id("Ilan"), t.id("Prowler 3")], "formula": "1d6"})
    ],
}
