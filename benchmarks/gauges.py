"""What a server's process has used, as Linux tells it."""

import os
import re
from pathlib import Path

from tests.daphne_server import Server


def busy_ms(server: Server) -> float:
    user, system = _read(server, "stat").rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def mebibytes(server: Server, measure: str = "VmRSS") -> float:
    return int(re.findall(rf"{measure}:\s*(\d+)", _read(server, "status"))[0]) / 1024


def peak_mebibytes(server: Server) -> float:
    return mebibytes(server, "VmHWM")


def _read(server: Server, name: str) -> str:
    assert server.process
    return Path(f"/proc/{server.process.pid}/{name}").read_text()
