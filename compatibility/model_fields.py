"""A model field's old name, which also works in queries and in the model's constructor."""

from typing import Any

from django.db import models


class FieldAlias(models.Field[Any, Any]):
    """A field with no column, which migrations do not see and queries read as today's field."""

    def __init__(self, field: "models.Field[Any, Any]") -> None:
        super().__init__(editable=False, blank=True, null=field.null, serialize=False)
        self.field = field

    def get_attname_column(self) -> tuple[str, None]:
        return self.name, None

    def get_col(self, alias: str, output_field: Any = None) -> Any:
        return self.field.get_col(alias)


def add_alias(model: type[models.Model], old: str, new: str) -> None:
    """Add the old name to the model's fields, if the new one is a field's."""
    for field in model._meta.concrete_fields:
        if field.name == new:
            FieldAlias(field).contribute_to_class(model, old, private_only=True)
