"""Filters on Dask arrays, chunk by chunk, with exactly the result of a run in one piece.

The workers of a machine spread over its devices: those that ITKCL_DEVICE lists, or else all that are like the best.
"""

from ._image import Image
from ._label import label
from ._measure import measure
from ._steps import map_steps, statistics
from ._zarr import read

__all__ = ["Image", "label", "map_steps", "measure", "read", "statistics"]
