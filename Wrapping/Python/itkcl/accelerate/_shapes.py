"""LabelShapeStatisticsImageFilter, from the table of itkcl.measure."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _core
from .._layout import Array
from . import _images
from ._filters import Substitute
from ._images import Resident
from ._native import Function
from ._observers import Observers
from ._report import Declined


class Shapes(Substitute):
    def execute(self, filter: Any, inputs: Sequence[Any], is_kept: bool = True) -> None:
        session, observers, settings = _images.session(), Observers(filter), self.settings_of(filter)
        self.output_of(inputs, settings)
        layout = _images.layout_of(inputs[0])
        if settings["BackgroundValue"] != 0 or settings["ComputeOrientedBoundingBox"]:
            raise Declined("there is no device path for oriented boxes, or for a background other than 0")
        axes = np.reshape(layout.direction, (layout.dimension, -1))
        if min(layout.size) == 1 or not np.allclose(axes.T @ axes, np.eye(layout.dimension), rtol=0, atol=1e-6):
            raise Declined("the grid is flat or sheared")
        columns = ["voxels", "volume", "centroid", "bbox_start", "bbox_size", "principal_moment"]
        columns += ["surface"] * settings["ComputePerimeter"] + ["feret"] * settings["ComputeFeretDiameter"]
        labels = Resident.of(inputs[0])

        observers.invoke("StartEvent")
        observers.advance(0.0)
        found = _core.measure(session, labels.pixels, None, None, columns, None, False)[0]
        table = {name: values.view(dtype) for name, dtype, values in found}
        observers.advance(1.0)
        observers.invoke("EndEvent")
        self.report(filter, {"Labels": table["label"].tolist()}, settings, [labels], _getters(table, labels))


def _getters(table: dict[str, Array], labels: Resident) -> dict[str, Function]:
    """The principal axes are not among them, because their signs are those that ITK's rounding happens to give."""

    def stacked(stem: str) -> Array:
        return np.column_stack([column for name, column in table.items() if name.startswith(stem)])

    def root(above: Array, below: Array) -> Array:
        return np.sqrt(np.divide(above, below, out=np.zeros(above.shape), where=below > 0))

    def box() -> Array:
        return np.hstack([stacked("bbox_start"), stacked("bbox_size")])

    axes, moments, volume = labels.layout.dimension, stacked("principal_moment"), table["volume"]
    radius = (volume * math.gamma(axes / 2 + 1) / math.pi ** (axes / 2)) ** (1 / axes)
    sphere, nothing = axes * volume / radius, np.zeros(len(volume))
    surface = table.get("surface", nothing)
    border = functools.cache(lambda: _on_border(labels, table["label"]))
    columns: dict[str, Function] = {
        "NumberOfPixels": lambda: table["voxels"],
        "PhysicalSize": lambda: volume,
        "Centroid": lambda: stacked("centroid"),
        "BoundingBox": box,
        "Region": box,
        "PrincipalMoments": lambda: moments,
        "Elongation": lambda: root(moments[:, -1], moments[:, -2]),
        "Flatness": lambda: root(moments[:, 1], moments[:, 0]),
        "EquivalentSphericalRadius": lambda: radius,
        "EquivalentSphericalPerimeter": lambda: sphere,
        "EquivalentEllipsoidDiameter": lambda: (
            2 * radius[:, None] * root(moments, moments.prod(axis=1, keepdims=True) ** (1 / axes))
        ),
        "Perimeter": lambda: surface,
        "Roundness": lambda: sphere / surface if "surface" in table else nothing,
        "FeretDiameter": lambda: table.get("feret", nothing),
        "NumberOfPixelsOnBorder": lambda: border()[0],
        "PerimeterOnBorder": lambda: border()[1],
        "PerimeterOnBorderRatio": lambda: border()[1] / surface if "surface" in table else nothing,
    }
    rows = {label: row for row, label in enumerate(table["label"].tolist())}

    def getter(column: Function) -> Function:
        listed = functools.cache(lambda: column().tolist())
        return lambda label: tuple(value) if isinstance(value := listed()[rows[label]], list) else value

    return {f"Get{name}": getter(column) for name, column in columns.items()}


def _on_border(image: Resident, labels: Array) -> tuple[Array, Array]:
    """Each label's pixels on the image's faces, and its area there."""
    layout = image.layout
    pixels, area = np.zeros(len(labels), int), np.zeros(len(labels))

    def count(values: Array) -> Array:
        return np.bincount(np.searchsorted(labels, values[values != 0].astype(labels.dtype)), minlength=len(labels))

    for axis, length in enumerate(layout.size):
        size = [1 if other == axis else each for other, each in enumerate(layout.size)]
        for end in (0, length - 1):
            start = [end * (other == axis) for other in range(layout.dimension)]
            face = layout.from_bytes(image.session.fetch(image.pixels, (start, size)), size)
            area += count(face) * math.prod(layout.spacing) / layout.spacing[axis]
            # The faces of the earlier axes have counted the edges.
            inner = (slice(None),) * (layout.dimension - axis) + (slice(1, -1),) * axis
            pixels += count(face[inner])
    return pixels, area
