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


class AddFields(Operation):
    """Plain columns for one model. Like `Together`, it rebuilds the models only once."""

    def __init__(self, model_name: str, **fields: Any) -> None:
        self.model_name, self.fields = model_name, fields

    def state_forwards(self, app_label: str, state: Any) -> None:
        vars(state).pop("apps", None)
        for name, field in self.fields.items():
            state.add_field(app_label, self.model_name, name, field, True)

    def database_forwards(self, app_label: str, editor: Any, before: Any, after: Any) -> None:
        growing, whole = (it.apps.get_model(app_label, self.model_name) for it in (before, after))
        for name, field in self.fields.items():
            editor.add_field(growing, whole._meta.get_field(name))
            growing.add_to_class(name, field.clone())  # SQLite copies the table that it describes.

    def database_backwards(self, app_label: str, editor: Any, before: Any, after: Any) -> None:
        whole = before.apps.get_model(app_label, self.model_name)
        for name in self.fields:
            editor.remove_field(whole, whole._meta.get_field(name))
