"""ITK's image filters on OpenCL devices.

Whatever has a value per axis (radius, spacing, seeds...) is in ITK's order, x, y, z. NumPy's order is z, y, x.

>>> smooth = itkcl.discrete_gaussian(itkcl.median(scan, radius=1), variance=4, dtype="float32")
>>> labels = numpy.asarray(itkcl.connected_component(smooth > 150))
"""

import importlib as _importlib
import typing as _typing

from . import _core
from ._batch import batch as batch
from ._filters import *  # noqa: F403
from ._image import Image as Image
from ._image import read as read
from ._measure import measure as measure
from ._measure import touching_pairs as touching_pairs
from ._measure import write_csv as write_csv
from ._percentile import percentile as percentile
from ._register import Registration as Registration
from ._register import register as register
from ._session import configure as configure
from ._session import devices as devices
from ._statistics import statistics as statistics
from ._transform import Transform as Transform

__version__: str = _core.version

if _typing.TYPE_CHECKING:
    from . import accelerate as accelerate
    from . import dask as dask
else:

    def __getattr__(name: str) -> object:
        # These need packages that are optional, and slow to import.
        if name in ("accelerate", "dask"):
            return _importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module 'itkcl' has no attribute {name!r}")
