"""Examples of going from the library into play and back, for the test of every action."""

EXAMPLES = {
    "give_item": [lambda t: (t.gm, {"key": "bolas", "creature": t.id("Maëlle")})],
    "keep_creature": [lambda t: (t.gm, {"creature": t.id("Prowler 1")})],
    "keep_item": [lambda t: (t.gm, {"item": t.id("Lullaby")})],
    "place_creature": [lambda t: (t.gm, {"key": "shore_scavenger", "copies": 2})],
}
