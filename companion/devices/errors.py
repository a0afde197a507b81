"""A set-up that can't work. Each message is one line, with its remedy."""


class SetupError(Exception):
    pass
