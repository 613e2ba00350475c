"""`make translations`: refresh and compile each catalogue, and list what it still needs."""

import sys

from translations import catalogue, extraction, sources

marked, faults = extraction.everything(), []
for path in catalogue.paths():
    catalogue.refresh(path, marked)
    name = path.relative_to(sources.ROOT)
    faults += [f"{name}: {fault}" for fault in catalogue.faults(path, marked)]
sys.exit("\n".join(faults) or None)
