"""A device's timestamps, made to rise."""

# A step outside these bounds, in seconds, is a restarted service or a corrupt timestamp.
LONGEST_STEP_BACK = 1.0
LONGEST_PAUSE = 600.0
PAUSE_AT_RESTART = 0.02
SHORTEST_STEP = 1e-4


class DeviceClock:
    """Seconds since the first frame, carried across restarts of the device's own clock."""

    def __init__(self) -> None:
        self._last_stamp: float | None = None
        self._elapsed = 0.0

    def place(self, stamp: float) -> float | None:
        """The time of the frame stamped `stamp` seconds, or None if it is repeated or comes late."""
        if self._last_stamp is not None:
            step = stamp - self._last_stamp
            if -LONGEST_STEP_BACK < step < SHORTEST_STEP:
                return None
            self._elapsed += step if 0 < step <= LONGEST_PAUSE else PAUSE_AT_RESTART
        self._last_stamp = stamp
        return self._elapsed
