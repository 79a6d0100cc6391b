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
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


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


def install(*lists: str) -> None:
    """Install the last list, which includes the others, unless none has changed since."""
    digest = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in lists)).hexdigest()
    receipt = VENV / f"{lists[-1]}.sha256"
    if receipt.exists() and receipt.read_text() == digest:
        return
    say("Installing libraries, which takes a minute...", "Installation des bibliothèques...")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(ROOT / lists[-1])]):
        refuse(
            "The installation failed (see above). Check the Internet connection and try again.",
            "L’installation a échoué (voir ci-dessus). Vérifiez la connexion et réessayez.",
        )
    receipt.write_text(digest)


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
        install("requirements.txt", "requirements-dev.txt")
        hand_over(*arguments)
    install("requirements.txt")
    hand_over("serve", "--demo", *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
