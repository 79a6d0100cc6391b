"""The real settings, in a throwaway data folder that the tests' subprocesses inherit.

With DATABASE_URL and REDIS_URL, the tests use those servers, under names of their own.
"""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

_folder = Path(tempfile.mkdtemp(prefix="veillee-tests-"))
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["VEILLEE_DATA"] = str(_folder)
os.environ.pop("VEILLEE_DEBUG", None)
os.environ.pop("VEILLEE_PUBLIC_URL", None)
os.environ.pop("VEILLEE_TRUSTED_PROXIES", None)
# Otherwise each of the many processes that the tests start would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The URLs are taken out below, so pytest's workers get them under other names.
for _name in ("DATABASE_URL", "REDIS_URL"):
    if "PYTEST_XDIST_WORKER" in os.environ:
        os.environ[_name] = os.environ.pop(f"WORKERS_{_name}", "")
    else:
        os.environ[f"WORKERS_{_name}"] = os.environ.get(_name, "")

from config.settings import *  # noqa: E402, F403
from config.settings import CACHES, CHANNEL_LAYERS, DATABASES  # noqa: E402

_database: dict[str, Any] = DATABASES["default"]
_own_name = _folder.name.replace("-", "_")
# Taken out, so that no command started by a test touches the database that they name.
if os.environ.pop("DATABASE_URL", "").strip():
    _database["TEST"] = {"NAME": _own_name}
else:
    # A file, because threads cannot wait their turn on a database held in memory.
    _database["TEST"] = {"NAME": str(_folder / "test.sqlite3")}
# Its tables are made from the models. The tests that start a server run the migrations.
_database["TEST"]["MIGRATE"] = False
if os.environ.pop("REDIS_URL", "").strip():
    CACHES["default"]["KEY_PREFIX"] = CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = _own_name

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
