"""Measurements of labelled objects."""

from __future__ import annotations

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
    spacing: npt.ArrayLike | None = None,
) -> dict[str, Array]:
    """A table with a row for each label other than 0, as an array per column. pandas.DataFrame takes it.

    The columns are those of `itkcl measure`: label, voxels, volume, and per axis the physical centroid_x... and the
    indices bbox_start_x... and bbox_size_x...

    Parameters
    ----------
    image
        Adds the mean, sigma, minimum and maximum of its pixels.
    against
        Other labels. Adds dice and hausdorff.
    spacing
        The spacing of inputs that are NumPy arrays, in the order x, y, z.
    """
    inputs = as_images([labels, *(other for other in (image, against) if other is not None)], spacing, True)
    intensities = None if image is None else inputs[1]._pixels
    reference = None if against is None else inputs[-1]._pixels
    columns, unit = _core.measure(session_of(inputs), inputs[0]._pixels, intensities, reference)
    table = {name: values.view(dtype) for name, dtype, values in columns}
    return {**table, "unit": np.full(len(table["label"]), unit)} if unit == "um" else table
