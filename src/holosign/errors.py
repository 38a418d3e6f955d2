"""Errors that a user can act on."""


class HolosignError(Exception):
    """Its message names the cause in a user's words, and is shown without a traceback."""


def explain(error: Exception) -> str:
    """One line for a user, whatever went wrong."""
    if isinstance(error, HolosignError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error}"
