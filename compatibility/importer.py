"""The import hook that finds a module by its old path, and adds old names as a module loads."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from compatibility import aliases
from compatibility.names import MOVED_MODULES


class MovedModuleLoader(Loader):
    """Puts today's module in the place of the old one, so that both paths give one object."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED_MODULES[module.__name__])


class AliasingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        aliases.add_to(module)


class OldNameFinder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED_MODULES:
            return ModuleSpec(name, MovedModuleLoader())
        if name in aliases.MODULES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = AliasingLoader(name, spec.origin)
            return spec
        return None


def install() -> None:
    sys.meta_path.insert(0, OldNameFinder())
    for name in aliases.MODULES & sys.modules.keys():
        aliases.add_to(sys.modules[name])
