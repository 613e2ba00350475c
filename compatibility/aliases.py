"""Gives a loaded module the old names that `names` lists for it."""

import inspect
import pkgutil
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

from compatibility.names import MOVED_MODULES, RENAMED, RENAMED_ARGUMENTS


def _by_module(table: dict[str, str]) -> dict[str, dict[str, str]]:
    """Group a table's old and new names under the path that their module has today."""
    grouped: dict[str, dict[str, str]] = {}
    for key, new in table.items():
        path, old = key.split(":")
        grouped.setdefault(MOVED_MODULES.get(path, path), {})[old] = new
    return grouped


_NAMES, _ARGUMENTS = _by_module(RENAMED), _by_module(RENAMED_ARGUMENTS)
MODULES = _NAMES.keys() | _ARGUMENTS.keys()


def add_to(module: ModuleType) -> None:
    renamed = _NAMES.get(module.__name__, {})
    vars(module)["__getattr__"] = _look_up_in(module, renamed)
    for path, new in renamed.items():
        owner, _dot, old = path.rpartition(".")
        if owner:
            _alias_attribute(getattr(module, owner), old, new)
    for old, new in _ARGUMENTS.get(module.__name__, {}).items():
        for name, function in inspect.getmembers(module, inspect.isfunction):
            own = function.__module__ == module.__name__ and not name.startswith("_")
            if own and new in inspect.signature(function).parameters:
                setattr(module, name, _accepting(function, old, new))


def _look_up_in(module: ModuleType, renamed: dict[str, str]) -> Callable[[str], Any]:
    """Make a module's `__getattr__`. It imports only when asked, so it causes no import cycle."""

    def look_up(name: str) -> Any:
        if name not in renamed:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        new = renamed[name]
        return pkgutil.resolve_name(new) if ":" in new else getattr(module, new)

    return look_up


def _alias_attribute(owner: type, old: str, new: str) -> None:
    if hasattr(owner, "_meta"):
        # Imported here, because the engine's old names must work without Django.
        from compatibility import model_fields

        model_fields.add_alias(owner, old, new)
    alias = property(lambda self: getattr(self, new), lambda self, value: setattr(self, new, value))
    setattr(owner, old, alias)


def _accepting(function: Callable[..., Any], old: str, new: str) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **keywords: Any) -> Any:
        renamed = {new: keywords.pop(old)} if old in keywords else {}
        return function(*args, **keywords, **renamed)

    return call
