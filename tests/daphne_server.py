"""The real `serve` command in a process of its own, for tests and benchmarks."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import IO, Any, Self

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE_SECONDS = 120
OURS = ("VEILLEE_", "DATABASE_URL", "REDIS_URL")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
    return port


class Server:
    """`options` go to `serve`; `program` stands in for manage.py."""

    def __init__(
        self,
        data_folder: Path | str,
        env: Mapping[str, str] | None = None,
        *,
        options: Sequence[str] = (),
        program: Sequence[str] = MANAGE,
    ) -> None:
        self.data_folder = Path(data_folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = program
        self.arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port), *options]
        self.env = {
            **{key: value for key, value in os.environ.items() if not key.startswith(OURS)},
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "VEILLEE_DATA": str(data_folder),
            "LANGUAGE": "en",
            "PYTHONIOENCODING": "utf-8",
            **(env or {}),
        }
        self.process: subprocess.Popen[bytes] | None = None
        self._output = bytearray()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> Self:
        assert self.process is None or self.process.poll() is not None, "already running"
        earlier_links = len(self.gm_links)
        self.process = subprocess.Popen(
            [*self.program, *self.arguments],
            env=self.env,
            cwd=tempfile.gettempdir(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._reader = threading.Thread(target=self._read, args=[self.process.stdout], daemon=True)
        self._reader.start()
        self.wait_until(
            lambda: len(self.gm_links) > earlier_links and self.is_healthy(), self.process
        )
        return self

    def wait_until(self, ready: Callable[[], bool], process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not ready():
            if process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.05)

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE_SECONDS)
            finally:
                self.kill()

    def kill(self) -> None:
        """Like a power cut. `start` then comes back on the same port."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self._reader.join()

    @property
    def log(self) -> str:
        return bytes(self._output).decode(errors="replace")

    @property
    def gm_link(self) -> str:
        """The one that the latest start printed."""
        return self.gm_links[-1]

    def demo(self, language: str = "en") -> dict[str, Any]:
        result = self.run("demo", "--json", "--language", language)
        assert result.returncode == 0, result.stderr
        answer: dict[str, Any] = json.loads(result.stdout)
        return answer

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run a command to its end, on the same data folder."""
        return subprocess.run(
            [*self.program, *arguments],
            env=self.env,
            cwd=tempfile.gettempdir(),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                self._output += line

    @property
    def gm_links(self) -> list[str]:
        return re.findall(r"\n\r?\n(?:GM|MJ)\b.*\n +(http\S+)", self.log)

    def is_healthy(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()
