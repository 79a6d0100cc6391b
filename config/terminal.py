"""What the commands need to know about the terminal that they print to."""

import codecs
import ctypes
import io
import locale
import os
import subprocess
import sys
import unicodedata

from django.conf import settings

PLAIN_SIGNS = str.maketrans(
    {"’": "'", "×": "x", "→": "->", "∞": "inf"}
    | dict.fromkeys("«»“”", '"')
    | dict.fromkeys("−–—", "-")
)


def language() -> str:
    """The first of the user's languages that Veillée speaks."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), None) or _system_language()
    spoken = dict(settings.LANGUAGES)
    codes = (name[:2].lower() for name in wanted.split(":"))
    return next((code for code in codes if code in spoken), settings.LANGUAGE_CODE)


def _system_language() -> str:
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return ""


def tolerate_any_encoding() -> None:
    """Print the nearest character, rather than fail, where the console lacks the right one."""
    codecs.register_error("veillee.nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="veillee.nearest", line_buffering=True)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end].translate(PLAIN_SIGNS)
    letters = (c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode(), error.end


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True
