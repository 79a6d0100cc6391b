"""Joins the modules that a script imports into one, so that a slow link pays for one request.

It reads only the plain forms that our scripts use: `import { a, b } from "./x.js";` on one line,
and `export` before a `const` or a function. Each module keeps a scope of its own.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from graphlib import TopologicalSorter

IMPORT = re.compile(r'(?m)^import \{([^}\n]*)\} from "([^"]+)";')
EXPORT = re.compile(r"(?m)^export ((?:const|function|async function) (\w+))")
ADDRESS = re.compile(r'(\bfrom |\bimport\()"(\.[^"]+)"')


def join(scripts: Mapping[str, str], entry: str, joined: str) -> dict[str, str]:
    """The scripts by path, with all that `entry` imports moved to `joined`, and imported from it.

    No copy of a moved module is left, since its state would then exist twice.
    """
    members = [name for name in _in_order(scripts, entry) if name != entry]
    exported = Counter(name for each in members for _, name in EXPORT.findall(scripts[each]))
    if twins := [name for name, count in exported.items() if count > 1]:
        raise ValueError(f"Two modules that {entry} imports both export {', '.join(twins)}")

    def relinked(text: str, written_at: str, served_at: str) -> str:
        def address(found: re.Match[str]) -> str:
            target = _resolve(written_at, found[2])
            path = posixpath.relpath(
                joined if target in members else target, posixpath.dirname(served_at)
            )
            return f'{found[1]}"{path if path.startswith(".") else "./" + path}"'

        return ADDRESS.sub(address, text)

    whole = "".join(relinked(_enclosed(name, scripts[name]), name, joined) for name in members)
    others = {it: relinked(text, it, it) for it, text in scripts.items() if it not in members}
    return others | {joined: whole}


def _resolve(importer: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))


def _in_order(scripts: Mapping[str, str], entry: str) -> list[str]:
    """Each after those that it imports. A cycle raises a ValueError."""
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        if name not in imports:
            imports[name] = [_resolve(name, path) for _, path in IMPORT.findall(scripts[name])]
            waiting += imports[name]
    return list(TopologicalSorter(imports).static_order())


def _enclosed(name: str, text: str) -> str:
    """Its imports are already in scope, under the names that they were exported by."""

    def aliases(found: re.Match[str]) -> str:
        pairs = re.findall(r"(\w+) as (\w+)", found[1])
        return "".join(f"const {alias} = {original};" for original, alias in pairs)

    names = ", ".join(each for _, each in EXPORT.findall(text))
    body = EXPORT.sub(r"\1", IMPORT.sub(aliases, text))
    if other := re.search(r"(?m)^(import|export) .*", body):
        raise ValueError(f"{name} cannot be joined, because of: {other[0]}")
    return f"export const {{ {names} }} = (() => {{\n{body}\nreturn {{ {names} }};\n}})();\n"
