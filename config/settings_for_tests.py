"""The real settings, in a throwaway data folder that the tests' subprocesses inherit."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

_folder = Path(tempfile.mkdtemp(prefix="veillee-tests-"))
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["VEILLEE_DATA"] = str(_folder)
os.environ.pop("VEILLEE_DEBUG", None)
os.environ.pop("VEILLEE_PUBLIC_URL", None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# A file, because threads cannot wait their turn on a database held in memory.
_database: dict[str, Any] = DATABASES["default"]
_database["TEST"] = {"NAME": str(_folder / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
