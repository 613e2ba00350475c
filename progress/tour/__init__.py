"""The Tour: a solo campaign against the roster, stage by stage."""
