"""A device's timestamps, made to rise."""

# A step outside these bounds, in seconds, is a restarted service or a corrupt timestamp.
LONGEST_STEP_BACK = 1.0
LONGEST_PAUSE = 600.0
PAUSE_AT_RESTART = 0.02
SHORTEST_STEP = 1e-4
# A longer step is believed only once the next frame goes on from there.
LONGEST_TRUSTED_STEP = 0.5


class DeviceClock:
    """Seconds since the first frame, or on from that frame's own stamp, carried across restarts of the device."""

    def __init__(self, from_zero: bool = True) -> None:
        self._from_zero = from_zero
        self._last_stamp: float | None = None
        self._doubted: float | None = None
        self._time = 0.0

    def place(self, stamp: float) -> float | None:
        """The time of the frame stamped `stamp` seconds, or None if it is repeated, late or suddenly far ahead."""
        if self._last_stamp is None:
            self._time = 0.0 if self._from_zero else stamp
        else:
            step, doubted, self._doubted = stamp - self._last_stamp, self._doubted, None
            if -LONGEST_STEP_BACK < step < SHORTEST_STEP:
                return None
            if step > LONGEST_TRUSTED_STEP and (doubted is None or stamp <= doubted):
                self._doubted = stamp
                return None
            self._time += step if 0 < step <= LONGEST_PAUSE else PAUSE_AT_RESTART
        self._last_stamp = stamp
        return self._time
