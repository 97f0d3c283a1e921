"""SimpleITK's images, and their pixels on the device.

A result is a SimpleITK.Image that is *pending*: it lacks `this`, the attribute through which SWIG reaches the C++
object. Whatever first asks for that downloads the pixels, and from then on the image is an ordinary one. So a chain
stays on the device, and no device copy can outlive a change.
"""

import functools
import math
import os
import threading
import time
import weakref
from typing import Any

import numpy as np

from .. import _core, _session
from .._catalogue import FILTERS
from .._layout import Array, Layout
from ._native import REAL, Constant, sitk
from ._report import Declined, note

_TYPES = {f"{kind}{bits}" for kind in ("Int", "UInt") for bits in (8, 16, 32, 64)} | {"Float32", "Float64"}
DTYPES = {getattr(sitk, f"sitk{kind}{name}"): np.dtype(name.lower()) for name in _TYPES for kind in ("", "Vector")}
DTYPES |= {sitk.sitkComplexFloat32: np.dtype("complex64"), sitk.sitkComplexFloat64: np.dtype("complex128")}
VECTORS = {getattr(sitk, f"sitkVector{name}") for name in _TYPES}

PENDING: dict[int, tuple[weakref.ref[Any], "Resident"]] = {}
"""By the image's id."""

_lock = threading.RLock()


@functools.cache
def _survey(configured: tuple[int, ...]) -> tuple[str, bool]:
    """Why the devices in use cannot serve, if so, and whether one is a CPU. The argument is only the cache's key."""
    try:
        devices = [device for device in _session.devices() if device["index"] in _session.chosen()]
        _session.current()
    except (RuntimeError, ValueError) as error:
        return str(error), False
    return "" if _session.has_double() else "the device has no fp64", any(device["type"] == "CPU" for device in devices)


def has_cpu() -> bool:
    return _survey(_session._configured)[1]


def session() -> _core.Session:
    if obstacle := _survey(_session._configured)[0]:
        raise Declined(obstacle)
    return _session.current()


def layout_of(image: Any) -> Layout:
    pixel, size = image.GetPixelID(), image.GetSize()
    if pixel not in DTYPES or len(size) > 4 or 0 in size:
        raise Declined(f"an image of {image.GetPixelIDTypeAsString()} has the size {size}")
    components = [image.GetNumberOfComponentsPerPixel()] if pixel in VECTORS else []
    layout = Layout.of([*size[::-1], *components], DTYPES[pixel], bool(components))
    return layout._replace(spacing=image.GetSpacing(), origin=image.GetOrigin(), direction=image.GetDirection())


def bytes_of(image: Any) -> Array:
    """A read-only view."""
    return np.frombuffer(REAL["_GetMemoryViewFromImage"](image), np.uint8)


class Resident:
    """Pixels on the device, which never change."""

    def __init__(self, session: _core.Session, pixels: _core.Pixels, pixel_id: int) -> None:
        self.session, self.pixels, self.pixel_id = session, pixels, pixel_id
        self.layout = Layout(*pixels.layout)
        if self.layout.dtype != DTYPES[pixel_id] or (self.layout.is_vector and pixel_id not in VECTORS):
            raise Declined("itkcl gives another type of pixel")

    @classmethod
    def of(cls, image: Any) -> "Resident":
        here = session()
        if (pending := PENDING.get(id(image))) and pending[1].session is here:
            return pending[1]
        return cls(here, here.take(layout_of(image), bytes_of(image)), image.GetPixelID())

    @functools.cached_property
    def range(self) -> tuple[float, float]:
        """Of scalar pixels. Both are NaN if any pixel is not finite."""
        results = dict(self.session.apply(FILTERS["statistics"].step({})[0], [self.pixels])[1])
        lowest, highest, total = (results[name][0] for name in ("Minimum", "Maximum", "Sum"))
        return (lowest, highest) if math.isfinite(total) else (math.nan, math.nan)  # type: ignore[arg-type,return-value]

    def download(self) -> Any:
        start, layout = time.perf_counter(), self.layout
        image = _allocate(layout, self.pixel_id)
        image.SetSpacing(layout.spacing)
        image.SetOrigin(layout.origin)
        image.SetDirection(layout.direction)
        _core.fetch_into(self.session, self.pixels, bytes_of(image))
        note("x".join(map(str, layout.size)) + f" {layout.dtype}", "download", start)
        return image

    def pending(self) -> Any:
        if "this" not in vars(sitk.Image):
            # It adds to the cost of each new image, so a program that never reaches the device is spared it.
            sitk.Image.this = _This()
        image, layout = sitk.Image.__new__(sitk.Image), self.layout
        size = tuple(layout.size)
        facts = {
            "GetPixelID": self.pixel_id,
            "GetPixelIDValue": self.pixel_id,
            "GetPixelIDTypeAsString": sitk.GetPixelIDValueAsString(self.pixel_id),
            "GetDimension": len(size),
            "GetSize": size,
            "GetWidth": size[0],
            "GetHeight": size[1],
            "GetDepth": size[2] if len(size) > 2 else 0,
            "GetNumberOfPixels": math.prod(size),
            "GetSpacing": tuple(layout.spacing),
            "GetOrigin": tuple(layout.origin),
            "GetDirection": tuple(layout.direction),
        }
        if layout.dtype.kind != "c":
            facts["GetNumberOfComponentsPerPixel"] = layout.components
        vars(image).update({name: Constant(value) for name, value in facts.items()})
        key = id(image)
        PENDING[key] = weakref.ref(image, lambda _, forget=PENDING.pop: forget(key, None)), self  # type: ignore[misc]
        return image


def _allocate(layout: Layout, pixel_id: int) -> Any:
    if pixel_id in VECTORS:
        return sitk.Image(layout.size, pixel_id, layout.components)
    if math.prod(layout.size) < 1 << 22 or layout.dimension > 3 or layout.dtype.kind == "c":
        return sitk.Image(layout.size, pixel_id)
    # Most of a download's time goes on first touching the memory. The constructor does that on one thread.
    seed = sitk.Image([1] * layout.dimension, pixel_id)
    return REAL["ConstantPad"](seed, [0] * layout.dimension, [length - 1 for length in layout.size])


def fetch(image: Any) -> None:
    """Makes a pending image an ordinary one."""
    with _lock:
        if pending := PENDING.get(id(image)):
            attributes = vars(image)
            attributes["this"] = pending[1].download().this
            del PENDING[id(image)]
            for name in [name for name, value in attributes.items() if isinstance(value, Constant)]:
                del attributes[name]


def fetch_all() -> None:
    for reference, _ in list(PENDING.values()):
        fetch(reference())


class _This:
    """An image's own `this` hides it."""

    def __get__(self, image: Any, owner: type) -> Any:
        if id(image) in PENDING:
            fetch(image)
        if image is None or "this" not in vars(image):
            raise AttributeError("this")
        return vars(image)["this"]


if hasattr(os, "register_at_fork"):
    # A child cannot reach the device.
    os.register_at_fork(before=fetch_all)
