"""The names inside an archive, and its limits. docs/archives.md describes both."""

FORMAT = "veillee-campaign"
VERSION = 1  # Of this layout. A change to the models is a matter for `upgrades`.
MANIFEST = "veillee.json"
SUFFIX = ".veillee.zip"

MEBIBYTE = 2**20
MAX_SIZE = 2048 * MEBIBYTE  # Packed or unpacked.
MAX_JSON_SIZE = 512 * MEBIBYTE
MAX_MEMBERS = 20_000
MAX_ROWS = 300_000
MAX_VALUES = 30_000_000
MAX_NESTING = 200  # That of the JSON parser.
MAX_MEGAPIXELS = 64
MAX_TOTAL_MEGAPIXELS = 10_000


def rows_path(label: str) -> str:
    return f"rows/{label}.json"
