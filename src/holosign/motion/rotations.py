"""Quaternions and rotation matrices of any batch shape, with NaN for what was not seen."""

import numpy as np
from scipy.spatial.transform import Rotation

from holosign.motion.clip import Floats


def to_matrices(wxyz: Floats) -> Floats:
    """(..., 4) to (..., 3, 3). A quaternion of zeros, which trackers give for a lost device, becomes NaN."""
    known = np.linalg.norm(wxyz, axis=-1) > 1e-6
    matrices = np.full((*wxyz.shape[:-1], 3, 3), np.nan)
    if known.any():
        matrices[known] = Rotation.from_quat(wxyz[known], scalar_first=True).as_matrix()
    return matrices


def to_wxyz(matrices: Floats) -> Floats:
    """(frames, ..., 3, 3) to (frames, ..., 4), with no jump from q to -q between frames."""
    known = np.asarray(np.isfinite(matrices).all((-1, -2)))
    known[known] = np.linalg.det(matrices[known]) > 0.5  # a hand collapsed to a line has no rotation
    wxyz = np.full((*known.shape, 4), np.nan)
    if known.any():
        wxyz[known] = Rotation.from_matrix(matrices[known]).as_quat(canonical=True, scalar_first=True)
    for place in np.ndindex(known.shape[1:]):
        track, frames = wxyz[:, *place], np.flatnonzero(known[:, *place])
        agreement = (track[frames[1:]] * track[frames[:-1]]).sum(-1, keepdims=True)
        track[frames[1:]] *= np.cumprod(np.where(agreement < 0, -1, 1), 0)
    return wxyz


def rotate(matrices: Floats, vectors: Floats) -> Floats:
    """Apply (..., 3, 3) to (..., 3)."""
    return np.asarray((matrices @ vectors[..., None])[..., 0])


def about_vertical(angles: Floats) -> Floats:
    """Radians (...) to the rotations (..., 3, 3) about +y."""
    half, zero = np.asarray(angles) / 2, np.zeros_like(angles)
    return to_matrices(np.stack([np.cos(half), zero, np.sin(half), zero], -1))
