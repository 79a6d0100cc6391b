"""Operations for migrations. Released migrations use them, so what they do must not change."""

from collections.abc import Sequence
from typing import Any

from django.db.migrations.operations.base import Operation


class Together(Operation):
    """Operations of which no two alter the same table.

    Django rebuilds every model after each operation, which takes seconds for a field that is
    added to all of them. This rebuilds them once.
    """

    def __init__(self, operations: Sequence[Operation]) -> None:
        self.operations = operations

    def state_forwards(self, app_label: str, state: Any) -> None:
        vars(state).pop("apps", None)  # The built models. They are built again when next needed.
        for operation in self.operations:
            operation.state_forwards(app_label, state)

    def database_forwards(self, *arguments: Any, **options: Any) -> None:
        for operation in self.operations:
            operation.database_forwards(*arguments, **options)

    def database_backwards(self, *arguments: Any, **options: Any) -> None:
        for operation in self.operations:
            operation.database_backwards(*arguments, **options)
