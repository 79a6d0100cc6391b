import pytest

from config.joined_scripts import join

SCRIPTS = {
    "page/main.js": 'import { tell } from "./voice.js";\ntell();',
    "page/voice.js": 'import { count as bump } from "../lib/sum.js";\nexport function tell() {}',
    "lib/sum.js": 'let total;\nexport const count = () => import("./late.js");',
    "lib/late.js": 'import { count } from "./sum.js";\nimport("./later.js");',
}


def joined(**changes):
    return join(SCRIPTS | changes, "page/main.js", "page/all.js")


def test_each_module_follows_its_imports_and_exists_once():
    assert joined() == {
        "page/main.js": 'import { tell } from "./all.js";\ntell();',
        "lib/late.js": 'import { count } from "../page/all.js";\nimport("./later.js");',
        "page/all.js": (
            "export const { count } = (() => {\n"
            'let total;\nconst count = () => import("../lib/late.js");\n'
            "return { count };\n})();\n"
            "export const { tell } = (() => {\n"
            "const bump = count;\nfunction tell() {}\n"
            "return { tell };\n})();\n"
        ),
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("export const tell = 1;", "both export tell"),
        ("export let count;", "lib/sum.js cannot be joined, because of: export let count"),
        ('import { tell } from "../page/voice.js";', "cycle"),
    ],
)
def test_what_would_change_meaning_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        joined(**{"lib/sum.js": text})
