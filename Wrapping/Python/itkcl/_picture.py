"""An image's middle slices as a PNG file, for notebooks. Only the slices are downloaded."""

import struct
import zlib
from collections.abc import Callable

import numpy as np

from ._layout import Array, Layout, Region

_LONGEST_SIDE = 320
_GAP = 6


def _png(pixels: Array) -> bytes:
    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def _slice(layout: Layout, fetch: Callable[[Region], Array], across: int, down: int, scale: float) -> Array:
    """In true proportion, with one channel or three."""
    size = [length if axis in (across, down) else 1 for axis, length in enumerate(layout.size)]
    start = [(whole - part + 1) // 2 for whole, part in zip(layout.size, size, strict=True)]
    channels = 3 if layout.components >= 3 else 1
    plane = fetch((start, size)).reshape(size[down], size[across], -1)[..., :channels]

    def samples(axis: int) -> Array:
        count = max(1, round(size[axis] * layout.spacing[axis] * scale))
        return (2 * np.arange(count) + 1) * size[axis] // (2 * count)

    values: Array = plane[np.ix_(samples(down), samples(across))].astype(float)
    # ITK's physical space has y towards the back and z towards the head.
    towards = np.reshape(layout.direction, (layout.dimension, -1))[:, down]
    return values[::-1] if (towards[2] if layout.dimension > 2 else 0) > towards[1] else values


def _window(slices: list[Array]) -> tuple[float, float]:
    values = np.concatenate([part[np.isfinite(part)] for part in slices])
    for outliers in (0.002, 0) if values.size else ():
        black, white = np.quantile(values, (outliers, 1 - outliers))
        if black < white:
            return black, white
    return 0, max(values.max(initial=0), 1e-30)


def draw(layout: Layout, fetch: Callable[[Region], Array], has_labels: bool) -> bytes | None:
    if layout.dimension < 2:
        return None
    planes = [(0, 1), (0, 2), (1, 2)] if layout.dimension > 2 and layout.size[2] > 1 else [(0, 1)]
    longest = max(layout.size[axis] * layout.spacing[axis] for plane in planes for axis in plane)
    slices = [_slice(layout, fetch, *plane, _LONGEST_SIDE / longest) for plane in planes]
    black, white = _window(slices)
    height = max(len(part) for part in slices)
    panels = []
    for part in slices:
        with np.errstate(all="ignore"):
            if has_labels:
                # Steps round the colour circle by the golden ratio, so that close labels look different.
                shades = (part != 0) * (150 + 105 * np.cos(2 * np.pi * (part % 1e6 * 0.6180339887 - np.arange(3) / 3)))
            else:
                shades = 255.5 * (part - black) / (white - black) * np.ones(3)
        panel = np.nan_to_num(shades).clip(0, 255).astype(np.uint8)
        panels.append(np.pad(panel, ((0, height - len(panel)), (0, _GAP), (0, 0)), constant_values=48))
    return _png(np.hstack(panels)[:, :-_GAP])
