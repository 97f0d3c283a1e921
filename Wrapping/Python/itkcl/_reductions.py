"""NumPy's reductions of a whole image, from what the filter Statistics finds."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from . import _core, _image, _session


def _survey(image: _image.Image) -> dict[str, Any] | None:
    """Over all channels. None if a pixel is not finite, or the device cannot add such integers exactly."""
    is_wide = image.dtype.kind in "iu" and image.dtype.itemsize > 2
    if is_wide and not all(_core.devices()[index][4] for index in _session.chosen()):
        return None
    parts = {name: np.ravel(np.array(values, object)) for name, values in _results(image).items()}
    found = {"min": min(parts["minimum"]), "max": max(parts["maximum"])}
    found |= {"sum": sum(parts["sum"]), "squares": sum(parts["sum_of_squares"])}
    return found if math.isfinite(found["squares"]) else None


def _results(image: _image.Image) -> dict[str, Any]:
    return _image.apply("statistics", [image], {}).results


def _deviations(image: _image.Image, found: dict[str, Any]) -> float:
    """The sum of their squares."""
    mean = found["sum"] / image.size
    if found["squares"] - found["sum"] * mean < 1e-4 * found["squares"]:
        # The digits would cancel. Values that lie so close to their mean lose little or nothing by a subtraction.
        shifted = image - mean if image.dtype.kind == "f" else image.astype("int64") - round(mean)
        found = _survey(shifted) or found
    return float(max(found["squares"] - found["sum"] ** 2 / image.size, 0))


def _on_device(image: _image.Image, name: str, ddof: float) -> Any:
    if name in ("any", "all"):
        return np.bool_(_on_device(image != 0, "max" if name == "any" else "min", 0))
    found = _survey(image)
    if found is None or name in ("min", "max"):
        return found and image.dtype.type(found[name])
    is_real = image.dtype.kind == "f"
    largest = max(-found["min"], found["max"])
    if not is_real and largest * (image.size if name == "sum" else 1) >= 2**53:
        return None
    if name == "sum":
        return np.zeros(1, image.dtype).sum().dtype.type(found["sum"] if is_real else int(found["sum"]))
    value = found["sum"] / image.size if name == "mean" else _deviations(image, found) / (image.size - ddof)
    return (image.dtype.type if is_real else np.float64)(math.sqrt(value) if name == "std" else value)


def reduce(image: _image.Image, name: str, axis: Any, options: dict[str, Any]) -> Any:
    """What the device does not give, NumPy does."""
    ddof = options.get("ddof", 0) if name in ("std", "var") else 0
    is_plain = all(value is None or key == "ddof" for key, value in options.items())
    is_plain = is_plain and axis is None and image.size > max(ddof, 0) and image.dtype.kind != "c"
    # An image from a file needs no device for this.
    value = _on_device(image, name, ddof) if is_plain and image._host is None else None
    return getattr(np.asarray(image), name)(axis, **options) if value is None else value
