"""Compiles translations with Babel, since most people who host a game have no gettext tools.

The wheel's build hook runs this file alone: it must import nothing from the project.
"""

import os
from pathlib import Path


def compile_catalog(source: Path, target: Path) -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with source.open("rb") as po:
        catalog = read_po(po)
    # Another process may be reading the target, or compiling it too.
    draft = target.with_name(f"{target.stem}.{os.getpid()}.mo")
    try:
        with draft.open("wb") as mo:
            write_mo(mo, catalog)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def compile_stale(locale_folder: Path) -> None:
    for source in locale_folder.glob("*/LC_MESSAGES/*.po"):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime_ns <= source.stat().st_mtime_ns:
            compile_catalog(source, target)
