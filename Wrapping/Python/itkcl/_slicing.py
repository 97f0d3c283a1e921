"""NumPy's basic indexing, and what it does to a geometry."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ._layout import Array, Layout, Region


class Selection(NamedTuple):
    """What is taken along each of an array's axes. An axis that a number has taken is not kept."""

    ranges: list[range]
    kept: list[bool]

    @classmethod
    def of(cls, key: Any, shape: tuple[int, ...]) -> "Selection | None":
        """None for a key with more than numbers, slices and an ellipsis."""
        items = list(key) if isinstance(key, tuple) else [key]
        if any(isinstance(i, bool) or not (i is ... or isinstance(i, int | np.integer | slice)) for i in items):
            return None
        np.broadcast_to(0, shape)[tuple(items)]  # A wrong key gets NumPy's error.
        at = items.index(...) if ... in items else len(items)
        before, after = items[:at], items[at + 1 :]
        items = [*before, *[slice(None)] * (len(shape) - len(before) - len(after)), *after]
        taken = [range(length)[item] for length, item in zip(shape, items, strict=True)]
        ranges = [part if isinstance(part, range) else range(part, part + 1) for part in taken]
        return cls([part or range(0) for part in ranges], [isinstance(part, range) for part in taken])

    def take(self, fetch: Callable[[Region], Array], dimension: int) -> Any:
        """As an array or a number. It fetches only the region around it."""
        sides = [(min(p[0], p[-1]), abs(p[-1] - p[0]) + 1) if p else (0, 0) for p in self.ranges[:dimension]][::-1]
        array = fetch(([start for start, _ in sides], [size for _, size in sides]))
        array = array[tuple(slice(None, None, part.step) for part in self.ranges[:dimension])]
        for components in self.ranges[dimension:]:
            array = array[..., list(components)]
        return array[tuple(slice(None) if kept else 0 for kept in self.kept)]

    def maps(self, dimension: int) -> list[tuple[int, int, int]]:
        """For each of four output axes, x first: the input's axis, the first index and the step."""
        ranges = [*self.ranges[:dimension][::-1], *[range(1)] * (4 - dimension)]
        kept = [*self.kept[:dimension][::-1], *[False] * (4 - dimension)]
        order = sorted(range(4), key=lambda axis: not kept[axis])
        return [(axis, ranges[axis].start, ranges[axis].step if len(ranges[axis]) > 1 else 1) for axis in order]

    def layout(self, whole: Layout) -> Layout:
        """Every pixel stays where it is. The components are left alone."""
        ranges, kept = self.ranges[: whole.dimension][::-1], np.array(self.kept[: whole.dimension][::-1])
        steps = np.array([part.step for part in ranges])
        axes = np.reshape(whole.direction, (whole.dimension, -1))
        origin = whole.origin + axes @ (np.multiply(whole.spacing, [part.start for part in ranges]))
        axes = (axes * np.sign(steps))[:, kept] + 0.0
        if not kept.all():
            frame = _frame(axes)
            origin, axes = frame @ origin, frame @ axes
        return whole._replace(
            size=tuple(len(part) for part, keeps in zip(ranges, kept, strict=True) if keeps),
            spacing=tuple((whole.spacing * np.abs(steps))[kept].tolist()),
            origin=tuple(origin.tolist()),
            direction=tuple(axes.ravel().tolist()),
            has_time=whole.has_time and bool(kept.all()),
        )


def _frame(axes: Any) -> Any:
    """Unit vectors at right angles that span the same plane as these columns: the physical axes, if those do."""
    used = np.abs(axes).max(axis=1) > 1e-6
    if used.sum() == axes.shape[1]:
        return np.eye(len(axes))[used]
    frame, triangle = np.linalg.qr(axes)
    return (frame * np.sign(np.diag(triangle))).T
