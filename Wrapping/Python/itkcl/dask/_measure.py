"""Measurements of objects that may span chunks."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy.typing as npt

from .. import _core
from .._layout import Array
from . import _stages
from ._image import beside, contents


def _staged(has_image: bool, columns: list[str], session: _core.Session, *inputs: Any) -> _core.StagedStep:
    return _core.StagedStep.of_measure(session, has_image, columns, *inputs)


def measure(
    labels: Any,
    image: Any = None,
    *,
    against: Any = None,
    columns: str | Sequence[str] = "default",
    spacing: npt.ArrayLike | None = None,
) -> dict[str, Array]:
    """The table of itkcl.measure, to the last bit, with no image ever whole in one place.

    It reads the images once for the places and the intensities of each channel, the labels again for shapes, and both
    up to twice for each byte of a pixel for medians. It lacks feret and the distances to other labels: "all" and
    "default" leave those out, and naming one raises ValueError.

    Parameters
    ----------
    labels, image, against
        Dask arrays with any chunks, or instances of itkcl.dask.Image, whose grid the arrays beside them take.
    columns, spacing
        As for itkcl.measure.
    """
    given = [labels, *(other for other in (image, against) if other is not None)]
    grid = next((layout for _, layout in map(contents, given) if layout is not None), None)
    if grid is not None and spacing is not None:
        raise ValueError("spacing is for arrays, but an image has its own.")
    grid = grid or beside(labels, None, spacing)._layout
    names = columns.split(",") if isinstance(columns, str) else list(columns) or ["label"]
    make = functools.partial(_staged, image is not None, names)
    return _stages.apply("measure", make, [beside(each, grid, None) for each in given])[1]
