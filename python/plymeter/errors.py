"""What goes wrong. A file that cannot be read or written raises Python's own `OSError`."""


class Error(Exception):
    """The base of plymeter's exceptions."""


class UsageError(Error, ValueError):
    """A keyword's value is wrong, contradicts another or passes a limit."""


class InputError(Error, ValueError):
    """The games are malformed, or cannot answer the question that was asked."""


class RunError(Error, RuntimeError):
    """An engine, a run folder or a cluster keeps a run from going on."""
