"""Which of a course's signs a recording passes for."""

from holosign.motion.clip import Clip
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import Candidate


def right_for(recogniser: Recogniser, clip: Clip, candidates: list[Candidate]) -> set[str]:
    """Only an accepted candidate can get "right", so the others need no verdict."""
    return {each.sign for each in candidates if each.accepted and recogniser.check(clip, each.sign).verdict == "right"}
