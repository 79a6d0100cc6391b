"""How long an adventure takes to read, and whether any pattern can make the reader stall.

python -m benchmarks.adventure_reading [--short]
"""

import argparse
import sys
import time

from config.server import memory
from rules import adventure

MOST_SECONDS = 2.0  # For 100,000 words.
MOST_GROWTH = 12  # For ten times as many.
# A pattern that is four times as long takes 16 times as long if it stalls, and else 4.
STALLING = 8
LONGEST_PATTERN = 1_000_000
SCENE = """## The cellar, number {n}

> *Water drips from the vault of cellar {n}, and something has dragged the casks into a rough wall.
> Behind it a lantern gutters, though nobody has been down here since the flood.* %%It is a lure.%%

The miller hid here for {n} days before he fled to [[The ford]], and left most of what he owned. He
was a careful man, who counted his sacks twice and trusted nobody with the key, not even his son.
Anyone who takes the time to look at the floor sees that it was swept not long ago, and badly.

Three **giant rats** nest among the casks. A DC 13 Wisdom (Perception) check finds the wire. Whoever
trips it makes a DC 12 Dexterity saving throw, or takes 7 (2d6) piercing damage, half on a success.

- Le coffre (Force DD 15) contient {n} po et deux potions de soins, roulées dans un vieux manteau.
- Une lettre, que l’humidité a rendue presque illisible, parle d’une dette et d’un rendez-vous.

| d4 | Noise |
|---|---|
| 1-2 | A drip, and then another |
| 3-4 | Claws on the stair, {n} steps above |

"""
# Each is repeated, after the text before its tab if it has one.
PATTERNS = (
    *("!!! a\n", "!!! gm\n\t\n", "{% a %}", "{{< a ", "{/*", "a\n{: .boxed}\n\n", "[a]["),
    *("> *a\t* A. *a", "> *a*\t A.", "> *\t“a ", "DC 12, ", "Stealth 12: "),
    *(
        "*",
        "_",
        "*a ",
        "**a",
        "[",
        "]",
        "[[",
        "[a](",
        "![",
        "![[",
        "[[a|",
        "[[/a ",
        "[[/a [b] ",
        "(",
        "`",
    ),
    *(
        ">",
        "> ",
        "> a\n",
        "> *a*\n\n",
        "> [!secret]\n",
        "> [!quote] a\n>\n",
        "- ",
        "- a\n",
        "1. ",
        "#",
    ),
    *(
        "%%",
        "%%a%% ",
        "%%a%%\n\n",
        "<!--",
        "{{",
        "}}",
        "{{a ",
        "{{descriptive\n",
        "{{secret ",
        "{",
        '{{"',
    ),
    *(
        "{a,",
        ":::a\n",
        "```\n",
        "```a\n",
        "~~~a\n```\n",
        "<",
        "<a ",
        "<a b>",
        "<b ",
        "<b>",
        '<i "',
        "<li>",
    ),
    *(
        "<div>",
        "<div class='secret'>",
        "<table>",
        "<style>",
        "<script>",
        "<ul>",
        "<br>",
        "<h2>a",
        "@Abcd[",
    ),
    *(
        "1",
        "1 ",
        "1d6",
        "1d6+",
        "1d6 ",
        "1,000",
        "1 gp ",
        " ",
        "\t",
        "\n",
        "\u00a0",
        "a\t ",
        "a",
        "A",
        "a ",
    ),
    *(
        "a-",
        "A a\n",
        "|",
        "|a\n",
        "|-\n",
        "a|b\n-|-\n\n",
        "|DC|a|\n|-|-|\n\t|1|Stealth|\n",
        "=",
        "==a",
        "\\",
    ),
    *(
        "DC ",
        "DC 12 ",
        "DC 12 Stealth or ",
        "Stealth, ",
        "Stealth or ",
        "Str (",
        "DC to ",
        "test de ",
    ),
    *(
        "DC 9 Dex save or 1d6 damage ",
        "two ",
        "two wolves ",
        "**a** ",
        "a x2 ",
        "HP 1\n",
        "HP 1\n\n",
        "&",
    ),
    *(
        "Vex\nHP 1\nAC 1\n",
        "Read aloud: ",
        "read this ",
        "Read aloud:\n",
        "d4\n- a\n",
        "- d4\n",
        "# a\n",
    ),
    *(
        "# a\t ",
        "# [[/if a]]\t[[/if b]]",
        "[a](\t ",
        "![a](b\t ",
        "Uma - \ta ",
        "d4:\n\t1. a\n",
        "a: ",
        "^",
    ),
)


def seconds(text: str, *, drawn: bool = False) -> float:
    adventure.read.cache_clear()
    start = time.process_time()
    sections = adventure.cut(text)
    adventure.scene_level(sections)
    for blocks in adventure.survey(sections).blocks:
        for block in blocks if drawn else ():
            adventure.gm_html(block, phrase=repr, picture=repr, secret=lambda html, _tag: html)
            adventure.public_html(block.public)
    return time.process_time() - start


def book(words: int) -> str:
    return "".join(SCENE.format(n=n) for n in range(words // len(SCENE.split()) + 1))


def repeated(pattern: str, length: int) -> str:
    head, _tab, unit = pattern.rpartition("\t") if len(pattern) > 1 else ("", "", pattern)
    return f"{head}{unit * (length // len(unit))}z"


def grown(pattern: str, enough: float) -> tuple[int, float, float]:
    """Lengthens it until it takes long enough to tell. Gives its length, and its last two times."""
    length, times = 250, [0.0]
    while len(times) < 3 or (times[-1] < enough and length < LONGEST_PATTERN):
        length *= 4
        times.append(seconds(repeated(pattern, length), drawn=True))
    if times[-1] > STALLING * times[-2]:  # A busy machine may be the cause.
        times.append(min(times.pop(), seconds(repeated(pattern, length), drawn=True)))
    return length, times[-2], times[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="a tenth of the words")
    words, enough = (10_000, 0.03) if parser.parse_args().short else (100_000, 0.1)
    seconds(SCENE, drawn=True)
    memory.tune()  # As a server does.
    once, tenfold = min(seconds(book(words)) for _run in range(3)), seconds(book(10 * words))
    print(f"{words:,} words: {once:.2f} s. Ten times as many: {tenfold:.2f} s.")
    is_met = once * 100_000 / words <= MOST_SECONDS and tenfold <= MOST_GROWTH * once
    rates = {}
    for pattern in PATTERNS:
        length, short, long = grown(pattern, enough)
        rates[pattern] = long * 100_000 / length
        if long > enough and long > STALLING * short:
            print(
                f"{pattern!r} stalls: {short:.2f} s, then {long:.2f} s at {length:,}.", flush=True
            )
            is_met = False
    slowest = max(rates, key=rates.__getitem__)
    print(f"{len(rates)} patterns, read and drawn. The slowest is {slowest!r}:")
    print(f"{rates[slowest]:.1f} s for 100,000 characters.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
