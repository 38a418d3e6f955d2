"""What differs between an attempt and its example."""

from holosign.motion.clip import Side
from holosign.recognition.hints import hint_text
from holosign.recognition.reading import Reading
from holosign.recognition.results import Hint


def hand_hint(code: str, side: Side, attempt: Reading) -> Hint:
    middle = float(attempt.times[len(attempt.times) // 2])
    return Hint("hands", side, code, round(middle, 3), tuple(range(21)), hint_text(code, side))


def hints_for(attempt: Reading, shown: Reading, evidence: float) -> tuple[Hint, ...]:
    return ()
