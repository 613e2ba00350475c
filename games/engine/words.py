"""The engine has no Django, so it only marks its words. Whoever shows one translates it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


def gettext_noop(message: str) -> str:
    return message


@dataclass(frozen=True)
class Phrase:
    """Marked words with their blanks filled, for use as a value inside other marked words."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.translated(gettext_noop)

    def translated(self, translate: Callable[[str], str]) -> str:
        return translate(self.template) % {
            name: value.translated(translate) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
