"""What one socket's page is showing, so that only what changed is sent to it."""

from dataclasses import dataclass, field

from games.matches.access import Lineup
from games.matches.announce import Snapshot
from games.web import frames


@dataclass
class Screen:
    lineup: Lineup
    seat: int | None
    shown: Snapshot | None = None
    digests: dict[str, int] = field(default_factory=dict)

    def is_behind(self, snapshot: Snapshot) -> bool:
        """An outage moves the deadline on without a new version."""
        return self.shown is None or _age(self.shown) < _age(snapshot)

    def update(self, snapshot: Snapshot) -> str:
        frame = frames.draw(snapshot, self.lineup, self.seat)
        changed = [
            fragment.html
            for name, fragment in frame.fragments.items()
            if self.digests.get(name) != fragment.digest
        ]
        self.shown = snapshot
        self.digests = {name: fragment.digest for name, fragment in frame.fragments.items()}
        return str(frames.stamp(snapshot, frame)) + "".join(changed)


def _age(snapshot: Snapshot) -> tuple[int, float]:
    return snapshot["version"], snapshot["due_at"] or 0
