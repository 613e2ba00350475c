"""The database itself refuses to change or remove a transfer.

SQLite drops a table's triggers when a migration rebuilds it. Such a migration has to run
`protect` again, and a test fails if it does not.
"""

from typing import Any

from django.db import migrations

REFUSAL = "A transfer cannot be changed or deleted."

PROTECT = {
    "sqlite": [
        f"CREATE TRIGGER transfer_no_{verb} BEFORE {verb} ON economy_transfer "
        f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for verb in ("update", "delete")
    ],
    "postgresql": [
        "CREATE FUNCTION transfer_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$",
        "CREATE TRIGGER transfer_immutable BEFORE UPDATE OR DELETE ON economy_transfer "
        "FOR EACH ROW EXECUTE FUNCTION transfer_refuse()",
    ],
}
UNPROTECT = {
    "sqlite": ["DROP TRIGGER transfer_no_update", "DROP TRIGGER transfer_no_delete"],
    "postgresql": ["DROP FUNCTION transfer_refuse() CASCADE"],
}


def protect(apps: Any, schema_editor: Any) -> None:
    for statement in PROTECT[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def unprotect(apps: Any, schema_editor: Any) -> None:
    for statement in UNPROTECT[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("economy", "0002_house_and_items")]
    operations = [migrations.RunPython(protect, unprotect)]
