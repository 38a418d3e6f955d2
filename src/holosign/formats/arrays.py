"""NumPy files from anywhere, read without pickle and without trusting the size that they claim."""

import math
import tokenize
import zipfile
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from holosign.errors import HolosignError
from holosign.formats import limits

Arrays = dict[str, NDArray[Any]]

_MOST_ARRAYS = 64
_DAMAGE = (
    *(ValueError, TypeError, OverflowError, EOFError, OSError, RuntimeError, SyntaxError),
    *(tokenize.TokenError, zipfile.BadZipFile, zlib.error),
)


def load_arrays(source: Path | IO[bytes], max_bytes: int = limits.ARRAY_BYTES) -> Arrays:
    """The arrays of an `.npz` by name, or the one of an `.npy` as "arr_0"."""
    with ExitStack() as stack:
        file = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
        try:
            single = file.read(len(npy.MAGIC_PREFIX)) == npy.MAGIC_PREFIX
            file.seek(0)
            return {"arr_0": _read_array(file, max_bytes)} if single else _read_archive(file, max_bytes)
        except _DAMAGE as error:
            raise HolosignError(f"it is cut off, damaged or no NumPy file ({error})") from None


def _read_archive(file: IO[bytes], max_bytes: int) -> Arrays:
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        if len(members) > _MOST_ARRAYS:
            raise HolosignError(f"it holds more than {_MOST_ARRAYS} arrays")
        limits.check_size(sum(member.file_size for member in members), max_bytes)
        arrays = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise HolosignError("it is compressed in a way that NumPy does not write")
            with archive.open(member) as content:
                arrays[member.filename.removesuffix(".npy")] = _read_array(content, max_bytes)
        return arrays


def _read_array(file: IO[bytes], max_bytes: int) -> NDArray[Any]:
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise HolosignError("it holds pickled Python objects, which are never loaded: save an array of numbers")
    limits.check_size(math.prod(shape) * max(dtype.itemsize, 4), max_bytes)
    limits.check_frames(shape[0] if shape else 0)
    file.seek(0)
    return npy.read_array(file, allow_pickle=False)


def numbers(array: NDArray[Any], dtype: type[np.floating] = np.float32) -> NDArray[np.floating]:
    """A copy as floats, in which what is not finite is missing."""
    if array.dtype.kind not in "fiub":
        raise HolosignError(f"it holds {array.dtype.name} values, not numbers")
    with np.errstate(over="ignore", invalid="ignore"):
        values = array.astype(dtype)
    values[np.isinf(values)] = np.nan
    return values
