EXAMPLES = {
    "set_emblem": [lambda t: (t.maelle, {"creature": t.id("Maëlle"), "emblem": "dwarf-face"})]
}
ANYONE = {"set_emblem"}
