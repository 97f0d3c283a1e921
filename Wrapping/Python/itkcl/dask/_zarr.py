"""OME-Zarr, through ngff-zarr."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np

from .._layout import CHANNELS
from ._blocks import computed
from ._image import Image

_GEOMETRY = "itk.org/geometry"
"""The attribute that holds a direction, for which the format has no place."""

_LENGTHS = {
    **{"picometer": ("um", 1e-6), "angstrom": ("um", 1e-4), "nanometer": ("um", 1e-3), "micrometer": ("um", 1)},
    **{"millimeter": ("mm", 1), "centimeter": ("mm", 10), "inch": ("mm", 25.4), "meter": ("mm", 1000)},
}
_SECONDS = {"nanosecond": 1e-9, "microsecond": 1e-6, "millisecond": 1e-3, "second": 1, "minute": 60, "hour": 3600}


def _library() -> Any:
    try:
        import ngff_zarr
    except ImportError as error:
        raise ImportError('OME-Zarr needs the package ngff-zarr: pip install "itkcl[zarr]".') from error
    return ngff_zarr


def _factors(source: Any, axes: str) -> tuple[list[float], str | None]:
    """What turns each axis's numbers into seconds and into one unit of length; and that unit."""
    named = {axis: name for axis, name in (source.axes_units or {}).items() if name and axis in axes}
    for axis, name in named.items():
        if name not in (_SECONDS if axis == "t" else _LENGTHS):
            raise ValueError(f"The unit of the axis {axis}, {name!r}, is not supported.")
    lengths = {axis: _LENGTHS[name] for axis, name in named.items() if axis != "t"}
    unit = next((lengths[axis][0] for axis in "xyz" if axis in lengths), None)
    factors = {
        axis: factor * (1 if own == unit else 1e3 if own == "mm" else 1e-3) for axis, (own, factor) in lengths.items()
    }
    factors["t"] = _SECONDS[named.get("t", "second")]
    return [factors.get(axis, 1) for axis in axes], unit


class _Store:
    """A level's array, which any worker can open. The library's own handles cannot be pickled."""

    def __init__(self, folder: Path, name: str, like: Any) -> None:
        self._folder, self._name = folder, name
        self.shape, self.ndim, self.dtype = like.shape, like.ndim, like.dtype

    def __getitem__(self, box: Any) -> Any:
        return np.asarray(_library().open_array(self._folder, self._name)[box], self.dtype)

    def __setitem__(self, box: Any, values: Any) -> None:
        _library().open_array(self._folder, self._name)[box] = values


def _description(path: Path) -> tuple[Path, dict[str, Any]]:
    """The image's folder, which bioformats2raw puts one level down, and its entry of "multiscales"."""
    for file in (folder / name for folder in (path, path / "0") for name in ("zarr.json", ".zattrs")):
        about = json.loads(file.read_bytes()) if file.exists() else {}
        about = about.get("attributes", about)
        if pyramids := about.get("ome", about).get("multiscales"):
            return file.parent, pyramids[0]
    raise ValueError(f"{path} is no OME-Zarr image. For a plain Zarr array, use dask.array.from_zarr.")


def _placement(about: dict[str, Any], source: Any) -> tuple[dict[str, float], dict[str, float]]:
    """A level's scale and translation, followed by those of the whole pyramid, which the library drops."""
    scale = np.array([source.scale.get(axis, 1) for axis in source.dims], float)
    shift = np.array([source.translation.get(axis, 0) for axis in source.dims], float)
    for move in about.get("coordinateTransformations") or []:
        if "output" not in move:  # From version 0.6 on, such a one leads to a further space.
            scale, shift = scale * move.get("scale", 1), shift * move.get("scale", 1) + move.get("translation", 0)
    return dict(zip(source.dims, scale, strict=True)), dict(zip(source.dims, shift, strict=True))


def _direction(pyramid: Any, source: Any, axes: str) -> Any:
    if ours := (pyramid.root_attributes or {}).get(_GEOMETRY):
        return ours["direction"]
    direction = np.eye(len(axes))
    space, named = axes.rstrip("t"), source.axes_orientations or {}
    columns = [_library().anatomical_orientation_to_itk_direction(named[axis].value) for axis in space if axis in named]
    if len(columns) == len(space) and all(columns):
        direction[: len(space), : len(space)] = np.transpose(columns)[: len(space)]
    return direction if np.linalg.det(direction) else None


def read(path: str | os.PathLike[str], level: int = 0) -> Image:
    """Opens a folder of OME-Zarr, with its axes, scale, translation and units. No pixel is read yet.

    Parameters
    ----------
    level
        Of its pyramid. 0 is the finest.
    """
    os.listdir(path)
    folder, about = _description(Path(path).resolve())
    pyramid = _library().from_ome_zarr(os.fspath(path))
    if not -len(pyramid.images) <= level < len(pyramid.images):
        raise ValueError(f"level={level} is not valid. The image has {len(pyramid.images)}, which count from 0.")
    source = pyramid.images[level]
    if not {"x", "y"} <= set(source.dims) <= set("tczyx"):
        raise ValueError(f"The axes {tuple(source.dims)} are not supported. They must be x, y and any of z, t and c.")
    store = _Store(folder, about["datasets"][level]["path"], source.data)
    array = da.from_array(store, source.data.chunks, name=False, fancy=False, meta=np.empty(0, store.dtype))
    arranged = Image(array, axes="".join(source.dims))
    axes = arranged.axes.rstrip("c")[::-1]
    factors, unit = _factors(source, axes)
    scale, shift = _placement(about, source)
    image = Image(
        arranged,
        spacing=np.multiply([scale.get(axis, 1) for axis in axes], factors),
        origin=np.multiply([shift.get(axis, 0) for axis in axes], factors),
        direction=_direction(pyramid, source, axes),
        unit=unit,
    )
    image._layout = image._layout._replace(kind=CHANNELS) if image._layout.is_vector else image._layout
    return image


def _pyramid(image: Image) -> Any:
    """Of one level, with chunks of one size, as Zarr needs."""
    if "w" in image.axes or image.dtype.kind == "c":
        raise ValueError('OME-Zarr holds no complex pixels, and no fourth axis but time, which axes="tzyx" declares.')
    library, axes = _library(), image.axes.rstrip("c")[::-1]
    order = [axis for axis in "tczyx" if axis in image.axes]
    array = image.array.transpose([image.axes.index(axis) for axis in order]).astype(image._layout.dtype)
    length = {"um": "micrometer", "mm": "millimeter", None: None}[image.unit]
    source = library.to_ngff_image(
        array.rechunk(array.chunksize),
        dims=order,
        scale=dict(zip(axes, image.spacing, strict=True)),
        translation=dict(zip(axes, image.origin, strict=True)),
        axes_units={axis: "second" if axis == "t" else length for axis in axes if length or axis == "t"},
    )
    pyramid = library.to_multiscales(source, scale_factors=[], chunks=array.chunksize, cache=False)
    if not np.array_equal(image.direction, np.eye(len(axes))):
        pyramid.root_attributes = {_GEOMETRY: {"direction": image.direction.tolist()}}
    return pyramid


def write(image: Image, path: str | os.PathLike[str]) -> None:
    target = Path(path).resolve()
    if not os.path.normpath(path).lower().endswith(".zarr"):
        raise ValueError(f"Chunks are written to a folder named *.zarr. For {path}, write the result of compute().")
    if target.exists() and not any((target / name).exists() for name in ("zarr.json", ".zgroup", ".zarray")):
        raise FileExistsError(f"{path} exists, and is no Zarr store that could be replaced.")
    pyramid = _pyramid(image)
    folder = Path(tempfile.mkdtemp(prefix=f".{target.name}.", dir=target.parent))
    try:
        library = _library()
        library.to_ome_zarr(folder / "new", pyramid, version="0.5", metadata_only=True)
        # The library's own writer would compute a large array in parts, and the stages before it for each part.
        array = pyramid.images[0].data
        store = _Store(folder / "new", pyramid.metadata.datasets[0].path, array)
        computed(array.store(store, lock=False, compute=False))
        if target.exists():
            target.rename(folder / "old")
        (folder / "new").rename(target)
    finally:
        if (folder / "old").exists() and not target.exists():
            (folder / "old").rename(target)
        shutil.rmtree(folder)
