"""The engine has no Django, so it only marks its words. Whoever shows one translates it."""


def gettext_noop(message: str) -> str:
    return message
