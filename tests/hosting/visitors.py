"""What several of these tests do as a browser or as a host at the terminal."""

from urllib.parse import urlsplit

import httpx
from bs4 import BeautifulSoup

# Only ever sent in headers: every connection goes to 127.0.0.1.
PUBLIC_URL = "https://table.example"


def get(url, **options):
    return httpx.get(url, trust_env=False, timeout=60, **options)


def stylesheet_path(page):
    link = BeautifulSoup(page.text, "html.parser").select_one("link[rel=stylesheet]")
    return urlsplit(link["href"]).path


def assert_refused(result, *words):
    assert result.returncode != 0
    assert result.stdout == ""
    assert "Traceback" not in result.stderr
    for word in words:
        assert word in result.stderr
