"""A limit on a rate that lets a burst through."""


class Allowance:
    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._then = burst, now

    def spend(self, amount: float, now: float) -> bool:
        """Whether that much was still allowed."""
        self._left = min(self._burst, self._left + (now - self._then) * self._per_second) - amount
        self._then = now
        return self._left >= 0
