"""Percentiles as numbers."""

from __future__ import annotations

import numpy as np
import numpy.typing as npt

from ._calls import call
from ._catalogue import FILTERS
from ._image import ImageLike


def percentile(
    image: ImageLike, q: npt.ArrayLike, *, mask_image: ImageLike | None = None
) -> np.float64 | npt.NDArray[np.float64]:
    """The exact percentiles of all the pixels, as numpy.nanpercentile gives them.

    Parameters
    ----------
    q
        A number from 0 to 100, or an array of them. The result has its shape, and a last axis for several channels.
    mask_image
        Only pixels where it is not 0 count.
    """
    percents = np.asarray(q, float)
    found = call(FILTERS["percentiles"], image, {"percents": percents.ravel(), "mask_image": mask_image})
    values = np.reshape(found.results["percentiles"], (-1, percents.size)).T
    return values.reshape(percents.shape + values.shape[1:] * (values.shape[1] > 1))[()]
