"""Examples of imports, for the test of every action."""

EXAMPLES = {
    "import_content": [
        lambda t: (t.gm, {"text": "1-3 Nothing\n4-6 1d6 wolves", "name": "Canary marsh"}),
    ],
}
