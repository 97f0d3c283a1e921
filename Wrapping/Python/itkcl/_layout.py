"""All about an image but its pixels."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]
Region: TypeAlias = tuple[Sequence[int], Sequence[int]]
"""An index and a size, x first."""

COLOUR, CHANNELS, COMPLEX = 1, 2, 4
"""Kinds of pixel in the extension module."""


def pixel_type(dtype: npt.DTypeLike) -> str:
    """The name of the type that holds values of this one on a device."""
    return _held_as(np.dtype(dtype))


@functools.cache
def _held_as(given: np.dtype[Any]) -> str:
    if given.name in ("complex64", "complex128"):
        return np.finfo(given).dtype.name
    if given.kind not in "biuf" or given.itemsize > 8:
        raise TypeError(f"There are no {given} pixels. Use integers of 8 to 64 bits, or reals of 32 or 64.")
    return {"bool": "uint8", "float16": "float32"}.get(given.name, given.name)


def output_type(dtype: npt.DTypeLike) -> str:
    if np.dtype(dtype).char == "e":
        raise TypeError("There are no float16 pixels. Use float32, and convert the array afterwards.")
    return pixel_type(dtype)


def arranged(array: Array, axes: str) -> Array:
    """A view whose axes are in the order t, z, y, x, c. Time is the fourth axis, so it brings a z with it."""
    given = axes.lower().replace("s", "c").replace("w", "t")
    if len(given) != array.ndim or len(set(given)) != len(given) or not {"x", "y"} <= set(given) <= set("tzyxc"):
        raise ValueError(
            f"axes={axes!r} is not valid for an array of shape {array.shape}. Name each axis, with x, y and any of "
            "z, t and c."
        )
    ordered = array.transpose([given.index(axis) for axis in "tzyxc" if axis in given])
    return ordered[:, None] if "t" in given and "z" not in given else ordered


def declared(
    array: Any, layout: Layout | None, is_vector: bool, axes: str | None, unit: str | None
) -> tuple[Any, Layout]:
    """An array of NumPy or Dask in an image's order, and its layout. That is the one given, if it has one."""
    if is_vector and layout is not None and not layout.is_vector:
        raise ValueError("is_vector is for arrays, but this is an image of scalars. Give numpy.asarray of it.")
    if axes is not None:
        array = arranged(array, axes)
        named = Layout.of(array.shape, array.dtype, bool({"c", "s"} & set(axes.lower())))
        if layout is not None and (tuple(layout.size), layout.components) != (named.size, named.components):
            raise ValueError(f"axes={axes!r} would rearrange an image that has a geometry. Give numpy.asarray of it.")
        layout = (layout or named)._replace(has_time="t" in axes.lower())
    if unit not in (None, "um", "mm"):
        raise ValueError(f'unit={unit!r} is not valid. It must be "um" or "mm".')
    layout = layout or Layout.of(array.shape, array.dtype, is_vector)
    return array, layout._replace(unit=unit or layout.unit)


class Provenance(NamedTuple):
    """What a file says of an image besides its layout. Only the extension module knows what the fields mean."""

    kind: int = 0
    of_values: bytes = b""
    of_grid: bytes = b""


class Layout(NamedTuple):
    """The axes are in ITK's order. The extension module takes and gives these fields as a tuple."""

    type: str
    components: int
    size: Sequence[int]
    spacing: Sequence[float]
    origin: Sequence[float]
    direction: Sequence[float]
    unit: str = ""
    has_time: bool = False
    kind: int = 0

    @classmethod
    def of(cls, shape: Sequence[int], dtype: npt.DTypeLike, is_vector: bool = False) -> Layout:
        """An array's, with unit spacing."""
        name = pixel_type(dtype)
        size = tuple(reversed(shape[:-1] if is_vector else shape))
        axes = len(size)
        if not 2 <= axes <= 4 or (is_vector and shape[-1] == 0):
            beside = ", and then one or more components" if is_vector else ""
            raise ValueError(f"An image has 2 to 4 axes{beside}, but the array has the shape {tuple(shape)}.")
        identity = ((1.0,) + (0.0,) * axes) * (axes - 1) + (1.0,)
        layout = cls(name, shape[-1] if is_vector else 1, size, (1.0,) * axes, (0.0,) * axes, identity)
        if np.dtype(dtype).kind != "c":
            return layout
        if is_vector:
            raise TypeError("A pixel cannot have several complex components.")
        return layout._replace(components=2, kind=COMPLEX)

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.promote_types(self.type, "complex64") if self.kind == COMPLEX else np.dtype(self.type)

    @property
    def is_vector(self) -> bool:
        """Whether its array has an axis for the components."""
        return self.components > 1 and self.kind != COMPLEX

    @property
    def axes(self) -> str:
        return ("tzyx" if self.has_time else "wzyx")[-self.dimension :] + ("c" if self.is_vector else "")

    @property
    def dimension(self) -> int:
        return len(self.size)

    @property
    def region(self) -> Region:
        return (0,) * self.dimension, self.size

    def shape(self, size: Sequence[int] | None = None) -> tuple[int, ...]:
        """Of an array with all the pixels, or with a part of this size."""
        return (*reversed(self.size if size is None else size), *([self.components] if self.is_vector else []))

    def _per_axis(self, name: str, values: npt.ArrayLike, old: Sequence[float]) -> tuple[float, ...]:
        """Time is left alone, unless there is a value for it."""
        numbers = np.asarray(values, dtype=float)
        counts = [self.dimension, *([3, 2] if self.size[2] == 1 else [3])] if self.has_time else [self.dimension]
        if numbers.shape not in [(), *((count,) for count in counts)] or not np.isfinite(numbers).all():
            raise ValueError(f"{name}={numbers.tolist()} is not valid. Give one finite number, or {self.dimension}.")
        given = numbers.tolist() if numbers.ndim else [float(numbers)] * (self.dimension - self.has_time)
        return (*given, *old[len(given) :])

    def placed(
        self,
        spacing: npt.ArrayLike | None = None,
        origin: npt.ArrayLike | None = None,
        direction: npt.ArrayLike | None = None,
    ) -> Layout:
        """With those parts of the geometry that are given."""
        layout, axes = self, self.dimension
        if spacing is not None:
            layout = layout._replace(spacing=self._per_axis("spacing", spacing, self.spacing))
            if min(layout.spacing) <= 0:
                raise ValueError(f"spacing={layout.spacing} is not valid. It must be above 0.")
        if origin is not None:
            layout = layout._replace(origin=self._per_axis("origin", origin, self.origin))
        if direction is not None:
            matrix = np.asarray(direction, dtype=float).ravel()
            if matrix.size != axes**2 or not np.isfinite(matrix).all() or np.linalg.det(matrix.reshape(axes, -1)) == 0:
                raise ValueError(f"direction={matrix.tolist()} is not an invertible {axes} by {axes} matrix.")
            layout = layout._replace(direction=tuple(matrix.tolist()))
        return layout

    def beside(self, shape: Sequence[int], dtype: npt.DTypeLike) -> Layout:
        """Of an array that has no geometry of its own, and shares this grid."""
        if self.has_time and tuple(reversed(shape)) == tuple(self.size[:3]):
            direction = np.reshape(self.direction, (4, 4))[:3, :3]
            return Layout.of(shape, dtype).placed(self.spacing[:3], self.origin[:3], direction)._replace(unit=self.unit)
        layout = Layout.of(shape, dtype, len(shape) == self.dimension + 1)
        if tuple(layout.size) != tuple(self.size):
            raise ValueError(f"An array of shape {tuple(shape)} does not match an image of shape {self.shape()}.")
        return self._replace(type=layout.type, components=layout.components, kind=layout.kind)

    def to_bytes(self, array: Array) -> npt.NDArray[np.uint8]:
        """The array's own memory, unless its strides, byte order or type need a copy."""
        if array.dtype == np.bool_:
            # Pillow's True is the byte 255.
            array = array.view(np.uint8)
            array = np.minimum(array, 1) if array.max(initial=0) > 1 else array
        return np.ascontiguousarray(array, dtype=self.dtype).reshape(-1).view(np.uint8)

    def from_bytes(self, data: Array, size: Sequence[int] | None = None) -> Array:
        return data.view(self.dtype).reshape(self.shape(size))


class Placed:
    """What an image says of its layout."""

    __slots__ = ()
    _layout: Layout

    @property
    def shape(self) -> tuple[int, ...]:
        """Of its array: z, y, x, and then the components if there are several."""
        return self._layout.shape()

    @property
    def ndim(self) -> int:
        """The axes of its array, with that of the components."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The values in its array."""
        return math.prod(self.shape)

    @property
    def spacing(self) -> tuple[float, ...]:
        """In the order x, y, z."""
        return tuple(self._layout.spacing)

    @property
    def origin(self) -> tuple[float, ...]:
        """The physical place of the first pixel, in the order x, y, z."""
        return tuple(self._layout.origin)

    @property
    def direction(self) -> npt.NDArray[np.float64]:
        """A matrix with a column for each axis, x first."""
        return np.array(self._layout.direction).reshape(self._layout.dimension, -1)

    @property
    def unit(self) -> str | None:
        """Of the spacing and the origin: "um", "mm", or None if nothing has said. Time is in seconds."""
        return self._layout.unit or None

    @property
    def axes(self) -> str:
        """A letter for each axis of its array, such as "tzyxc". A fourth axis that is not declared as time is w."""
        return self._layout.axes
