"""Images of nibabel, whose arrays have x first and whose space is RAS."""

import sys
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from ._layout import COLOUR, Array, Layout

_LENGTHS = {"meter": ("mm", 1000), "micron": ("um", 1)}
_SECONDS = {"msec": 1e-3, "usec": 1e-6}


def is_image(value: object) -> bool:
    return "nibabel" in sys.modules and isinstance(value, sys.modules["nibabel"].spatialimages.SpatialImage)


def view(image: Any) -> tuple[Array, Layout]:
    """With the axes and the geometry that itkcl.read gives its file."""
    header = image.header
    is_nifti = hasattr(header, "get_intent")
    if image.ndim > 5 or (is_nifti and header.get_intent()[0] in ("symmetric matrix", "displacement vector")):
        raise ValueError("The components of this image have an order or a space of their own. Use itkcl.read.")
    length, time = header.get_xyzt_units() if is_nifti else ("mm", "sec")
    unit, scale = _LENGTHS.get(length, ("mm", 1))
    affine = np.diag([-scale, -scale, scale]) @ (header.get_best_affine() if image.affine is None else image.affine)[:3]
    array = np.asanyarray(image.dataobj)
    if is_colour := array.dtype.names is not None:
        array = structured_to_unstructured(array.reshape((*array.shape, 1, 1, 1)[:4]))
    array = array.reshape((*array.shape, 1, 1, 1, 1)[:5]).transpose(3, 2, 1, 0, 4)
    has_time, is_vector = len(array) > 1, array.shape[-1] > 1
    spacing = np.linalg.norm(affine[:, :3], axis=0)
    may_be_flat = image.ndim == 2 or (image.ndim == 5 and array.shape[1] == 1 and spacing[2] == 1)
    axes = 4 if has_time else 2 if may_be_flat and not affine[2, [0, 1, 3]].any() else 3
    array = array.reshape(array.shape[4 - axes : 4 + is_vector])
    direction = np.eye(4)
    direction[:3, :3] = affine[:, :3] / np.where(spacing > 0, spacing, 1) + 0.0
    seconds = _SECONDS.get(time, 1e-3 if hasattr(header, "get_vox2ras") else 1)
    step = abs(float(header.get_zooms()[3])) * seconds if has_time else 0
    start = float(header["toffset"]) * seconds if is_nifti else 0
    layout = Layout.of(array.shape, array.dtype, is_vector).placed(
        [*spacing, step or 1][:axes], [*affine[:, 3] + 0.0, start][:axes], direction[:axes, :axes]
    )
    return array, layout._replace(unit=unit, has_time=has_time, kind=COLOUR if is_colour else layout.kind)
