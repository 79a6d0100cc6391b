"""A log of requests would hold invitations, and tell who asked for a pause."""

import re
from pathlib import Path

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"


def test_the_proxies_keep_no_log_of_requests():
    servers = re.split(r"(?m)^server \{", (DEPLOY / "nginx.conf").read_text())[1:]
    assert [re.findall(r"access_log (.*);", each) for each in servers] == [["off"], ["off"]]
    assert not re.search(r"(?m)^\s*log\b", (DEPLOY / "Caddyfile").read_text())
