#!/usr/bin/env python3
"""Install what Veillée needs into .venv, then run it.

    python3 start.py [options of serve]        start the server, with a demo campaign
    python3 start.py test [options of pytest]  run the tests

This runs before anything is installed, perhaps on too old a Python: it keeps to the standard
library and to old syntax, and says everything in both languages.
"""

import hashlib
import importlib.util
import os
import platform
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DRIVERS = {"DATABASE_URL": "requirements-postgresql.txt", "REDIS_URL": "requirements-redis.txt"}

SYSTEM = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
NO_WHEEL = (
    (
        f"The installation failed: the library named above is not published for this computer "
        f"({SYSTEM}). Install a 64-bit Python 3.13, delete the .venv folder and try again."
    ),
    (
        f"L’installation a échoué\u00a0: la bibliothèque nommée ci-dessus n’est pas publiée pour "
        f"cet ordinateur ({SYSTEM}). Installez Python 3.13 en 64 bits, supprimez le dossier .venv "
        f"et réessayez."
    ),
)
NO_CONNECTION = (
    (
        "The installation failed: the libraries could not be downloaded. "
        "Check the Internet connection and try again."
    ),
    (
        "L’installation a échoué\u00a0: impossible de télécharger les bibliothèques. "
        "Vérifiez la connexion à Internet et réessayez."
    ),
)
NO_SPACE = (
    "The installation failed: the disk is full.",
    "L’installation a échoué\u00a0: le disque est plein.",
)
UNKNOWN_CAUSE = (
    "The installation failed, for the reason given above.",
    "L’installation a échoué, pour la raison indiquée ci-dessus.",
)
# What pip prints for each cause. Offline, it also finds no version of anything, hence the order.
CAUSES = (
    (r"No space left|not enough space", NO_SPACE),
    (r"connection broken|Connection\w*Error|Timeout\w*Error|SSLError|ProxyError", NO_CONNECTION),
    (r"No matching distribution|ResolutionImpossible|subprocess-exited-with-error", NO_WHEEL),
)


def say(english: str, french: str) -> None:
    print(english, french, sep="\n", file=sys.stderr, flush=True)


def refuse(english: str, french: str) -> NoReturn:
    say(english, french)
    sys.exit(1)


def require_recent_python() -> None:
    if sys.version_info[:2] < OLDEST_PYTHON:
        found = sys.version.split()[0]
        refuse(
            f"Veillée needs Python 3.11 or later, not {found}: https://www.python.org/downloads/",
            f"Veillée demande Python 3.11 ou plus récent, et non {found}.",
        )


def venv_works() -> bool:
    """False too for one left half made, or whose Python has since been removed."""
    probe = f"import sys, pip; assert sys.version_info >= {OLDEST_PYTHON}"
    try:
        return subprocess.call([str(PYTHON), "-c", probe], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_venv() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        refuse(
            "Python’s venv module is missing. On Debian or Ubuntu: sudo apt install python3-venv",
            "Il manque le module venv de Python. "
            "Sur Debian ou Ubuntu\u00a0: sudo apt install python3-venv",
        )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        refuse(f"Could not create {VENV}.", f"Impossible de créer {VENV}.")


def configured_lists() -> "list[str]":
    drivers = [name for setting, name in DRIVERS.items() if os.environ.get(setting, "").strip()]
    return ["requirements.txt", *drivers]


def install(*lists: str) -> None:
    """Install these lists of requirements, unless none has changed since it was installed."""
    receipts = {
        VENV / f"{name}.sha256": hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        for name in lists
    }
    if all(path.exists() and path.read_text() == digest for path, digest in receipts.items()):
        return
    say("Installing libraries, which takes a minute...", "Installation des bibliothèques...")
    # Left to itself, pip would compile a library's latest version rather than take an older wheel.
    errors = pip_errors("--only-binary=:all:", lists)
    if errors and explain(errors) == NO_WHEEL:
        errors = pip_errors("--prefer-binary", lists)  # This computer may have a compiler.
    if errors:
        print(errors, file=sys.stderr)
        refuse(*explain(errors))
    for path, digest in receipts.items():
        path.write_text(digest)


def pip_errors(option: str, lists: "tuple[str, ...]") -> str:
    """What pip printed, if it failed."""
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", option]
    command = [*pip, *(f"--requirement={ROOT / name}" for name in lists)]
    result = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    return (result.stderr or f"pip: {result.returncode}") if result.returncode else ""


def explain(errors: str) -> "tuple[str, str]":
    return next((cause for sign, cause in CAUSES if re.search(sign, errors)), UNKNOWN_CAUSE)


def hand_over(*arguments: str) -> NoReturn:
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no real exec. Ctrl-C reaches the child too, and it is the child's to handle.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def main(*arguments: str) -> None:
    require_recent_python()
    if not venv_works():
        make_venv()
    if arguments[:1] == ("test",):
        install("requirements.txt", *DRIVERS.values(), "requirements-dev.txt")
        hand_over(*arguments)
    install(*configured_lists())
    hand_over("serve", "--demo", *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
