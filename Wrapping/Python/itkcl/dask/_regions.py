"""The steps that follow connected regions across chunks. Each takes one channel at one time, as a Dask array."""

from collections.abc import Callable
from typing import Any

import dask.array as da
import numpy as np
from dask.delayed import delayed

from .._layout import Array
from ._blocks import computed
from ._label import labelled


def _connected_component(
    found: dict[str, Any],
    array: Any,
    mask: Any = None,
    *,
    mask_image: Any = None,
    dtype: Any,
    background_value: int = 0,
    fully_connected: bool = False,
) -> Any:
    """`mask_image` is only the layout of `mask`."""
    objects = array != 0 if mask is None else (array != 0) & (mask != 0)
    labels, count = labelled(objects, fully_connected, dtype, uses_files=True)
    found.setdefault("object_count", []).append(count)
    if background_value == 0:
        return labels
    # The labels then count from 0, and leave that value out.
    lowered = labels - ((labels <= background_value) | (background_value < 0)).astype(dtype)
    return da.where(labels == 0, np.dtype(dtype).type(background_value), lowered)


def _foreground(array: Any, named: Any) -> Any:
    if named is not None:
        return array.dtype.type(named)
    blocks = array.to_delayed().ravel()
    values = np.unique(np.concatenate(computed(*map(delayed(_two_values), blocks))))
    if len(values) > 1:
        raise ValueError("The input is no mask of 0 and one other value. Name the objects' value as foreground_value.")
    return values[0] if len(values) else array.dtype.type(1)


def _two_values(block: Array) -> Array:
    values = block[block != 0]
    return np.concatenate([values[:1], values[values != values[:1]][:1]])


def _enclosed(region: Any, fully_connected: bool) -> Any:
    """The parts of a region that do not reach the image's border."""
    labels, _ = labelled(region, fully_connected, "uint32" if region.size < 2**32 else "uint64", uses_files=True)
    faces = [labels[(slice(None),) * axis + (side,)] for axis in range(labels.ndim) for side in (0, -1)]
    blocks = [block for face in faces for block in face.to_delayed().ravel()]
    outer = np.unique(np.concatenate([[0], *computed(*map(delayed(np.unique), blocks))]))
    return labels.map_blocks(np.isin, delayed(outer), invert=True, dtype=bool, meta=region._meta)


def _binary_fillhole(
    _: dict[str, Any], array: Any, *, dtype: Any, foreground_value: Any = None, fully_connected: bool = False
) -> Any:
    value = _foreground(array, foreground_value)
    return da.where(_enclosed(array != value, fully_connected), value, array).astype(dtype)


def _binary_grind_peak(
    _: dict[str, Any],
    array: Any,
    *,
    dtype: Any,
    background_value: Any = 0,
    foreground_value: Any = None,
    fully_connected: bool = False,
) -> Any:
    peaks = _enclosed(array == _foreground(array, foreground_value), fully_connected)
    return da.where(peaks, array.dtype.type(background_value), array).astype(dtype)


STEPS: dict[str, Callable[..., Any]] = {
    "connected_component": _connected_component,
    "binary_fillhole": _binary_fillhole,
    "binary_grind_peak": _binary_grind_peak,
}
