import sys

from tests.daphne_server import ROOT


def patched(lines):
    """A `Server`'s program, with limits that a test can reach."""
    setup = f"import sys, django; sys.path.insert(0, {str(ROOT)!r}); django.setup()"
    return sys.executable, "-c", f"{setup}\n{lines}\nfrom config import cli; cli.main()"
