"""What a backup holds. Every later release must read this: add to it, and change nothing."""

from pydantic import AwareDatetime, BaseModel, Field

FORMAT = "veillee-backup"
VERSION = 1  # Of this layout. A change to the models is a matter for the migrations.
MANIFEST = "backup.json"
SUFFIX = ".veillee-backup"

Migration = tuple[str, str]  # Its app and its name.


class Table(BaseModel, strict=True):
    columns: list[str]
    rows: int


class Manifest(BaseModel, strict=True):
    format: str
    version: int
    created_at: AwareDatetime
    secret_key: str = Field(min_length=1)
    migrations: list[Migration] = Field(min_length=1)
    tables: dict[str, Table]


def rows_path(table: str) -> str:
    return f"tables/{table}.jsonl"
