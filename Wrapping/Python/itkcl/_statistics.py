"""`statistics` is the name both of ITK's filter and of the report on the work done."""

from __future__ import annotations

import inspect
from typing import Any, overload

import numpy.typing as npt

from . import _core, _filters, _session
from ._image import Image, ImageLike


@overload
def statistics(*, reset: bool = False) -> dict[str, Any]: ...
@overload
def statistics(
    image: ImageLike, *, dtype: npt.DTypeLike | None = None, spacing: npt.ArrayLike | None = None
) -> Image: ...
def statistics(image: ImageLike | None = None, **options: Any) -> dict[str, Any] | Image:
    """Without an image: what has been done since the start, or since a call with reset=True.

    The keys are those of `itkcl run --report`: device, pieces (the most tiles in one computation), steps (each filter's
    name, and its kernels' milliseconds), uploads, downloads, uploaded_bytes, downloaded_bytes, launches, builds and
    peak_device_bytes.

    With an image, it is ITK's filter, and the numbers are in the output's `results`.
    """
    return _report(**options) if image is None else _filters._statistics(image, **options)


def _report(*, reset: bool = False) -> dict[str, Any]:
    counts: dict[str, int] = {}
    times: dict[str, float] = {}
    for session in _session.all_sessions().values():
        steps, numbers = session.used(reset)
        for name, milliseconds in steps:
            times[name] = times.get(name, 0) + milliseconds
        for key, number in numbers:
            before = counts.get(key, 0)
            counts[key] = max(before, number) if key in ("pieces", "peak_device_bytes") else before + number
    devices = _core.devices()
    return {
        "device": ", ".join(devices[index][0] for index in _session.chosen()),
        "steps": [{"name": name, "milliseconds": milliseconds} for name, milliseconds in times.items()],
        **counts,
    }


statistics.__doc__ = f"{inspect.getdoc(statistics)}\n{_filters._statistics.__doc__}"
