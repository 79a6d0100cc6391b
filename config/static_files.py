"""Static files, served ahead of Django.

`serve` publishes a compressed copy under /static/HASH/, cached for good. The hash is in the
folder's name rather than in each file's, so relative URLs in stylesheets and imports between
modules carry it by themselves.
"""

import hashlib
import re
import shutil
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from config import joined_scripts

Application = Callable[[Any, Any, Any], Awaitable[None]]
Joined = Mapping[str, Sequence[str]]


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


def collect(source: Path, root: Path, joined: Joined | None = None) -> Path:
    """The compressed copy of `source` under `root`, made only if the contents have changed.

    `joined` names files to add: a stylesheet made of those listed, or a script made of all that
    the one listed imports.
    """
    paths = sorted(path for path in source.rglob("*") if path.is_file())
    sources = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    files = _as_served(sources, joined or {})
    folder = root / _fingerprint(files)
    if folder.is_dir():
        return folder

    _remove_copies(root)
    # Named for its hash only once complete: a start cut short must not leave half a copy.
    draft = folder.with_suffix(".draft")
    draft.mkdir(parents=True)
    compressor = Compressor(use_zstd=False, quiet=True)
    for name, content in files.items():
        copy = draft / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        if compressor.should_compress(copy.name):
            compressor.compress(str(copy))
    return draft.rename(folder)


def _as_served(files: dict[str, bytes], joined: Joined) -> dict[str, bytes]:
    """Our scripts and styles lose their comments, which are a fifth of their weight."""

    def without(comment: str, folder: str) -> dict[str, str]:
        ours = [name for name in files if name.startswith(folder)]
        return {name: re.sub(comment, "", files.pop(name).decode()) for name in ours}

    scripts, styles = without(r"(?m)^ *//.*", "js/"), without(r"(?s)/\*.*?\*/", "css/")
    for name, parts in joined.items():
        if name.endswith(".js"):
            scripts = joined_scripts.join(scripts, parts[0], name)
        else:
            styles[name] = "".join(styles[part] for part in parts)
    return files | {name: text.encode() for name, text in (scripts | styles).items()}


def _fingerprint(files: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode())
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:12]


def _remove_copies(root: Path) -> None:
    # By name, in case the data folder was pointed at a place with a static/ of its own.
    copy_name = "[0-9a-f]" * 12
    for old in [*root.glob(copy_name), *root.glob(f"{copy_name}.draft")]:
        with suppress(OSError):
            shutil.rmtree(old)
