def gas(t):
    """It also catches the hidden Prowler 3."""
    targets = [t.id(name) for name in ("Ilan", "Prowler 1", "Prowler 3")]
    terms = {"harm": "2d6", "harm_type": "poison", "saving": "con", "difficulty": 13, "half": True}
    return t.gm, {"target": targets, "status": "dazed", "turns": 2, **terms}


EXAMPLES = {"make_effect": [gas]}
