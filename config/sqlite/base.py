from pathlib import Path
from sqlite3 import Connection
from typing import Any

from django.db.backends.sqlite3 import base

from config import data_folder
from config.sqlite import checkpoints


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        # Made on first use, so that `manage.py migrate` works on a new machine while commands
        # that need no database leave nothing behind. SQLite's side files copy the permissions.
        database = Path(conn_params["database"])
        if not database.exists():
            data_folder.open_private(database).close()
        connection: Connection = super().get_new_connection(conn_params)
        connection.executescript(checkpoints.PRAGMAS)
        return connection

    def commit(self) -> None:
        super().commit()
        checkpoints.checkpoint_if_due(Path(self.settings_dict["NAME"]))
