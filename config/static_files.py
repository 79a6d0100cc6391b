"""Static files, served ahead of Django.

`serve` publishes a compressed copy under /static/HASH/, cached for good. The hash is in the
folder's name rather than in each file's, so relative URLs in stylesheets and imports between
modules, circular ones included, carry it without being rewritten.
"""

import hashlib
import re
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

Application = Callable[[Any, Any, Any], Awaitable[None]]


def source_folder() -> Path:
    return Path(settings.BASE_DIR) / "static"


def with_source_files(application: Application) -> Application:
    """Also serve static/ as it is on disk at each request, for runserver and for debugging."""
    files = ServeStaticASGI(
        application, source_folder(), settings.STATIC_URL, autorefresh=True, max_age=0
    )

    async def route(scope: Any, receive: Any, send: Any) -> None:
        # Looking on disk costs a trip to a thread, which pages are spared.
        is_static = scope["path"].startswith(settings.STATIC_URL)
        await (files if is_static else application)(scope, receive, send)

    return route


def with_collected_files(application: Application, folder: Path) -> Application:
    """Also serve a folder that `collect` returned, and make {% static %} point to it."""
    url = f"{settings.STATIC_URL}{folder.name}/"
    staticfiles_storage.base_url = url  # type: ignore[attr-defined]
    files: Application = ServeStaticASGI(
        application, folder, url, immutable_file_test=lambda path, url: True
    )
    return files


def collect(source: Path, root: Path) -> Path:
    """The compressed copy of `source` under `root`, made only if the contents have changed."""
    names = sorted(path.relative_to(source) for path in source.rglob("*") if path.is_file())
    folder = root / _fingerprint(source, names)
    if folder.is_dir():
        return folder

    _remove_copies(root)
    # Named for its hash only once complete: a start cut short must not leave half a copy.
    draft = folder.with_suffix(".draft")
    draft.mkdir(parents=True)
    compressor = Compressor(use_zstd=False, quiet=True)
    for name in names:
        copy = draft / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        content = (source / name).read_bytes()
        # Comments are a fifth of the scripts that a phone fetches. Lines keep their numbers.
        copy.write_bytes(
            re.sub(rb"(?m)^ *//.*", b"", content) if name.parts[0] == "js" else content
        )
        if compressor.should_compress(copy.name):
            compressor.compress(str(copy))
    return draft.rename(folder)


def _fingerprint(source: Path, names: list[Path]) -> str:
    digest = hashlib.sha256()
    for name in names:
        digest.update(name.as_posix().encode())
        digest.update(hashlib.sha256((source / name).read_bytes()).digest())
    return digest.hexdigest()[:12]


def _remove_copies(root: Path) -> None:
    # By name, in case the data folder was pointed at a place with a static/ of its own.
    copy_name = "[0-9a-f]" * 12
    for old in [*root.glob(copy_name), *root.glob(f"{copy_name}.draft")]:
        with suppress(OSError):
            shutil.rmtree(old)
