"""Errors that a user can act on."""


class HolosignError(Exception):
    """Its message names the cause in a user's words, and is shown without a traceback."""
