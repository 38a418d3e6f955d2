"""How much input is too much. Each limit lies well above real use."""

from holosign.errors import HolosignError

SIGN_SECONDS = 120.0
RECORDING_SECONDS = 4 * 3600.0
FRAMES = 1_000_000
FRAMES_A_SECOND = 1000
ARRAY_BYTES = 1024 * 2**20
TEXT_BYTES = 64 * 2**20
PIXELS = 120_000_000


def check_duration(seconds: float, longest: float) -> None:
    if seconds > longest:
        advice = ": cut it to one sign, or search it with 'holosign spot'" if longest == SIGN_SECONDS else ""
        raise HolosignError(f"it lasts more than the limit of {longest:g} seconds{advice}", "file-too-large")


def check_frames(count: int, longest: float = RECORDING_SECONDS) -> None:
    if count > (most := round(min(FRAMES, longest * FRAMES_A_SECOND))):
        raise HolosignError(f"it has more than the limit of {most:,} frames", "file-too-large")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HolosignError(f"it holds more than the limit of {limit / 2**20:g} MB", "file-too-large")
