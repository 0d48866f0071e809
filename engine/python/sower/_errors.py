class SowerError(Exception):
    """The base of Sower's exceptions."""

    __module__ = "sower"


class InputError(SowerError, ValueError):
    """A position, a move or a setting was refused, and nothing has changed."""

    __module__ = "sower"


class EngineError(SowerError, RuntimeError):
    """The engine could not be started, has ended, or has stopped answering."""

    __module__ = "sower"
