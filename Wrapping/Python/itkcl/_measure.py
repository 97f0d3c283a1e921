"""Measurements of labelled objects."""

from __future__ import annotations

import csv
import os
from collections.abc import Mapping, Sequence

import numpy as np
import numpy.typing as npt

from . import _core
from ._image import ImageLike, as_images, session_of
from ._layout import Array


def measure(
    labels: ImageLike,
    image: ImageLike | None = None,
    *,
    against: ImageLike | None = None,
    columns: str | Sequence[str] = "default",
    tolerance: float | None = None,
    spacing: npt.ArrayLike | None = None,
) -> dict[str, Array]:
    """A table with a row for each label other than 0, as an array per column. pandas.DataFrame takes it.

    The columns are those of `itkcl measure`: label, voxels, volume, centroid_x..., bbox_start_x..., bbox_size_x...,
    surface, sphericity, principal_moment_1..., principal_length_1..., principal_axis_1_x..., elongation, flatness,
    feret, euler and on_border.

    Parameters
    ----------
    image
        Adds the mean, sigma, minimum, maximum, median and sum of its pixels. With channels they are mean_0, mean_1...
    against
        Other labels. Adds dice, hausdorff, hd95, mean_surface_distance and surface_dice.
    columns
        Names, or their stems such as "centroid", or "all". "default" is all but median and feret, which are costly.
    tolerance
        The physical distance within which surfaces agree, for surface_dice. By default the largest spacing.
    spacing
        The spacing of inputs that are NumPy arrays, in the order x, y, z.
    """
    inputs = as_images([labels, *(other for other in (image, against) if other is not None)], spacing, True)
    names = columns.split(",") if isinstance(columns, str) else list(columns) or ["label"]
    intensities = None if image is None else inputs[1]._pixels
    reference = None if against is None else inputs[-1]._pixels
    found = _core.measure(session_of(inputs), inputs[0]._pixels, intensities, reference, names, tolerance, False)
    return _table(*found)


def touching_pairs(labels: ImageLike, *, spacing: npt.ArrayLike | None = None) -> dict[str, Array]:
    """A table with a row for each two labels other than 0 that share faces of pixels.

    The columns are label, the higher label as neighbor, the number of faces, and their physical area.
    """
    inputs = as_images([labels], spacing, True)
    return _table(*_core.measure(session_of(inputs), inputs[0]._pixels, None, None, [], None, True))


def write_csv(table: Mapping[str, npt.ArrayLike], path: str | os.PathLike[str]) -> None:
    """Writes a table such as measure() gives, with a header line. Its numbers read back exactly."""
    rows = list(zip(*(np.asarray(column).tolist() for column in table.values()), strict=True))
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([list(table), *rows])


def _table(columns: Sequence[tuple[str, str, Array]], unit: str) -> dict[str, Array]:
    table = {name: values.view(dtype) for name, dtype, values in columns}
    return {**table, "unit": np.full(len(table["label"]), unit)} if unit == "um" else table
