"""Why the rules turn a move down. Malformed and illegal are different faults."""


class RuleError(Exception):
    code: str

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class Malformed(RuleError):
    """Not a move in any position."""

    code = "malformed"


class Illegal(RuleError):
    """A move, but not one that this position allows."""

    code = "illegal_move"


class NotYourTurn(Illegal):
    code = "not_your_turn"


class ZeroUnconfirmed(Illegal):
    code = "zero_unconfirmed"


class LimitReached(Illegal):
    code = "limit_reached"
