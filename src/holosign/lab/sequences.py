"""What kind of sequences a data set holds, for the recipes that take any channels."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from holosign import jobs
from holosign.classifiers.model_inputs import MOST_CHANNELS, Source, sequence_of_clip
from holosign.errors import HolosignError
from holosign.formats.clips import NO_HANDS, array_layout, clip_of, read_channels, read_each
from holosign.formats.entry import Entry

_LOOKED_AT = 15


def usual_sequence(entries: Sequence[Entry], source: Source | None = None) -> tuple[Source, int]:
    """The source and number of channels that most recordings have, so that one odd file decides nothing."""
    spread = entries[:: max(1, len(entries) // _LOOKED_AT)]
    found = [outcome for _, outcome in read_each(partial(_form, source), spread, None)]
    forms = Counter(form[:2] for form in found if not isinstance(form, jobs.Failure))
    if not forms:
        assert isinstance(found[0], jobs.Failure)
        raise HolosignError(f"the recordings cannot be read, such as {spread[0].path}: {found[0].message}")
    return forms.most_common(1)[0][0]


def longest_sequence(entries: Sequence[Entry], source: Source) -> int:
    found = (outcome for _, outcome in read_each(partial(_form, source), entries, "Measuring"))
    return max(form[2] for form in found if not isinstance(form, jobs.Failure))


def _form(source: Source | None, entry: Entry) -> tuple[Source, int, int]:
    """A recording's source, channels and frames."""
    if source == "channels" or (source is None and array_layout(entry) == "channels"):
        source, values = "channels", read_channels(entry)
        if values.shape[1] > MOST_CHANNELS:
            raise HolosignError(f"it has more than the limit of {MOST_CHANNELS:,} channels")
    else:
        clip = clip_of(entry)
        if not clip.seen.any():
            raise HolosignError(NO_HANDS)
        source = source or ("joints" if clip.observed.fingers else "controllers")
        values = sequence_of_clip(clip, source)
    return source, values.shape[1], len(values)
