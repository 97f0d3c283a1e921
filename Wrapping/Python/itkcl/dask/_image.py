"""A Dask array with a geometry."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any

import dask.array as da
import numpy as np
import numpy.typing as npt

from .. import _foreign, _image
from .._layout import Array, Layout, Placed, declared
from ._blocks import as_dask, computed


class Image(Placed):
    """A Dask array in physical space. The functions of itkcl.dask give one for one, with the result's geometry.

    Parameters
    ----------
    data
        A Dask array, or anything that makes an itkcl.Image.
    spacing, origin, direction, is_vector, axes, unit
        As for itkcl.Image.
    """

    __module__ = "itkcl.dask"

    def __init__(
        self,
        data: Any,
        *,
        spacing: npt.ArrayLike | None = None,
        origin: npt.ArrayLike | None = None,
        direction: npt.ArrayLike | None = None,
        is_vector: bool = False,
        axes: str | None = None,
        unit: str | None = None,
    ) -> None:
        array, layout = declared(*contents(data), is_vector, axes, unit)
        self._layout = layout.placed(spacing, origin, direction)
        self._array = array.reshape(layout.shape())

    @property
    def array(self) -> da.Array:
        """Its axes are in the order t, z, y, x, c."""
        return self._array  # type: ignore[no-any-return]

    @property
    def dtype(self) -> np.dtype[Any]:
        dtype: np.dtype[Any] = self._array.dtype
        return dtype

    def compute(self) -> _image.Image:
        """The whole image, in this process."""
        is_mask = self.dtype == np.bool_
        pixels = self._layout.from_bytes(self._layout.to_bytes(np.asarray(self)))
        return _image.on_host(pixels, self._layout, is_mask)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes OME-Zarr 0.5, chunk by chunk. The folder takes its name only when it is complete."""
        from ._zarr import write  # That module needs this one.

        write(self, path)

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.asarray(computed(self._array)[0], dtype)

    def __repr__(self) -> str:
        return f"<itkcl.dask.Image shape={self.shape} dtype={self.dtype} axes={self.axes} spacing={self.spacing}>"


def placed(array: Any, layout: Layout) -> Image:
    image = Image.__new__(Image)
    image._array = array.reshape(layout.shape())
    image._layout = layout._replace(type=Layout.of((1, 1), array.dtype).type)
    return image


def contents(data: Any) -> tuple[Any, Layout | None]:
    """A Dask array, and the layout if the data has a geometry."""
    if isinstance(data, Image):
        return data._array, data._layout
    if isinstance(data, _image.Image) or _foreign.is_image(data):
        array, layout = _image.contents(data)
        return as_dask(array), layout
    return as_dask(data), None


def beside(data: Any, grid: Layout | None, spacing: npt.ArrayLike | None) -> Image:
    """A further input. An array takes the grid, or else the spacing."""
    array, layout = contents(data)
    if layout is None and grid is not None:
        layout = grid.beside(array.shape, array.dtype)
    return placed(array, layout or Layout.of(array.shape, array.dtype).placed(spacing))


def part_by_part(images: Sequence[Image], function: Callable[..., Any]) -> Image:
    """Applies a function of Dask arrays to each time point and channel, as the filters do."""
    layouts = [image._layout for image in images]
    whole = next((layout for layout in layouts if layout.has_time), layouts[0])
    channels = max(layout.components for layout in layouts)
    is_flat = whole.has_time and whole.size[2] == 1

    def part(image: Image, time: int, channel: int) -> Any:
        array = image._array[..., channel] if image._layout.is_vector else image._array
        array = array[time] if whole.has_time and image._layout.dimension == 4 else array
        return array[0] if is_flat else array

    points = [
        da.stack([function(*(part(image, time, channel) for image in images)) for channel in range(channels)], -1)
        for time in range(whole.size[3] if whole.has_time else 1)
    ]
    array = da.stack(points) if whole.has_time else points[0]
    array = array[:, None] if is_flat else array
    return placed(array.rechunk({-1: -1}) if channels > 1 else array[..., 0], whole._replace(components=channels))
