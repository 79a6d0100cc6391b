"""A private PostgreSQL and Redis, on free loopback ports and in throwaway folders.

    python3 -m tests.services COMMAND...    runs it with DATABASE_URL and REDIS_URL set to them

Only the standard library is used, so that this can come before `start.py`.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

from tests.daphne_server import PATIENCE_SECONDS, free_port


class Service:
    """`stop` or `kill`, then `start`, brings it back on the same port."""

    program: str
    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.password = secrets.token_hex(8)
        self.folder = Path(tempfile.mkdtemp(prefix=f"veillee-{self.program}-"))
        self.process: subprocess.Popen[bytes] | None = None
        self.as_user: dict[str, Any] = {}

    @classmethod
    def find(cls, program: str) -> str | None:
        return shutil.which(program)

    @classmethod
    def is_installed(cls) -> bool:
        return os.name == "posix" and cls.find(cls.program) is not None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def arguments(self) -> list[str]:
        raise NotImplementedError

    def is_ready(self) -> bool:
        raise NotImplementedError

    def start(self) -> Self:
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                [str(self.find(self.program)), *self.arguments()],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **self.as_user,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{self.program} did not start:\n{log.read_text()}")
            time.sleep(0.05)
        return self

    def stop(self) -> None:
        self._end(self.stop_signal)

    def kill(self) -> None:
        self._end(signal.SIGKILL)

    def freeze(self) -> None:
        """It keeps its connections and answers nothing, as behind a broken network."""
        assert self.process
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        assert self.process
        self.process.send_signal(signal.SIGCONT)

    def _end(self, how: int) -> None:
        if self.process:
            self.process.send_signal(how)
            self.thaw()
            self.process.wait(PATIENCE_SECONDS)


class Redis(Service):
    program = "redis-server"

    @property
    def url(self) -> str:
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def arguments(self) -> list[str]:
        listening = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [*listening, "--save", "", "--requirepass", self.password]

    def is_ready(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS) as link:
                link.sendall(f"AUTH {self.password}\r\n".encode())
                return link.recv(16).startswith(b"+OK")
        except OSError:
            return False


class PostgreSQL(Service):
    """Unless `durable`, it does not wait for the disk, which a measurement must."""

    program = "postgres"
    stop_signal = signal.SIGINT  # SIGTERM would wait for its clients to leave.

    def __init__(self, *, durable: bool = False) -> None:
        super().__init__()
        self.durable = durable
        secret = self.folder / "password"
        secret.write_text(self.password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.as_user = {"user": "nobody", "extra_groups": []}
            shutil.chown(self.folder, "nobody")
            shutil.chown(secret, "nobody")
        options = ["--username=veillee", "--auth=scram-sha-256", f"--pwfile={secret}"]
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", *options, "data")

    @classmethod
    def find(cls, program: str) -> str | None:
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"))
        folder = debian[-1].parent if debian else None
        return shutil.which(program, path=folder)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://veillee:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, *options: str) -> str:
        name = f"veillee_{secrets.token_hex(4)}"
        self._run("createdb", f"--maintenance-db={self.url()}", *options, name)
        return self.url(name)

    def arguments(self) -> list[str]:
        fsync = "on" if self.durable else "off"
        listening = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return ["-D", "data", *listening, "-c", f"fsync={fsync}", "-c", f"full_page_writes={fsync}"]

    def is_ready(self) -> bool:
        return self._run("pg_isready", "-d", self.url(), check=False) == 0

    def kill(self) -> None:
        """Every process quits at once with no checkpoint, so the next start replays the log."""
        self._end(signal.SIGQUIT)

    def _run(self, program: str, *arguments: str, check: bool = True) -> int:
        command = [str(self.find(program)), *arguments]
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False, **self.as_user
        )
        if check and result.returncode:
            raise RuntimeError(f"{program} failed:\n{result.stderr}")
        return result.returncode


def main(*command: str) -> int:
    if not (command and PostgreSQL.is_installed() and Redis.is_installed()):
        sys.exit(f"{__doc__}\nPostgreSQL and Redis must be installed.")
    with PostgreSQL() as postgresql, Redis() as redis:
        urls = {"DATABASE_URL": postgresql.url(), "REDIS_URL": redis.url}
        return subprocess.call(command, env={**os.environ, **urls, "TESTS_HAVE_SERVICES": "1"})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
