"""The names inside an archive. docs/archives.md describes them."""

FORMAT = "veillee-campaign"
VERSION = 1  # Of this layout. A change to the models is a matter for `upgrades`.
MANIFEST = "veillee.json"
SUFFIX = ".veillee.zip"
JOURNAL = "campaign.entry"  # The one model whose rows are never all in memory.


def rows_path(label: str) -> str:
    return f"rows/{label}.json"
