"""Transforms, and their exchange with files, itk and SimpleITK."""

from __future__ import annotations

import importlib
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
import numpy.typing as npt

from . import _core, _foreign, _session

_Numbers: TypeAlias = npt.NDArray[np.float64]

# As in a file: a class's name, its fixed parameters and its parameters. A composite's members follow it.
_Part: TypeAlias = tuple[str, _Numbers, _Numbers]


class _ForeignTransform(Protocol):
    def GetFixedParameters(self) -> Any: ...


class _Result(Protocol):
    @property
    def transform(self) -> Transform: ...


class Transform:
    """An immutable spatial transform. As in ITK, resampling uses it to map the output's points to the input's.

    Parameters
    ----------
    source
        The path of a transform file of ITK, ANTs or elastix, or of a displacement field (.mha, .nii, .nrrd); an image
        of displacements; a transform of SimpleITK or itk; the result of itkcl.register; or a homogeneous matrix for
        physical points (x, y, z, 1). Points go through a list of these in its order, as in ANTs.
    """

    __module__ = "itkcl"
    __slots__ = ("_held",)

    # So that `matrix @ transform` comes here.
    __array_ufunc__ = None

    def __init__(self, source: TransformLike) -> None:
        self._held: _core.Transform = _convert(source)

    @property
    def matrix(self) -> _Numbers:
        """The homogeneous matrix. A transform that is not linear raises ValueError."""
        if not (points := self._held.unit_points()):
            raise ValueError(f"{self._held.name} is not linear, and so has no matrix.")
        matrix = np.eye(len(points))
        matrix[:-1] = np.transpose(points)
        matrix[:-1, :-1] -= matrix[:-1, -1:]
        return matrix

    def inverse(self) -> Transform:
        """The transform that takes points back. For a B-spline or a field it is a field, which the device computes."""
        return Transform(self._held.inverse(None if self._held.unit_points() else _session.current()))

    def apply(self, points: npt.ArrayLike) -> _Numbers:
        """Maps physical points: an array whose last axis is x, y, z. A point that is not finite gives NaN."""
        mapped = np.array(points, np.float64, order="C")
        if mapped.shape[-1:] != (dimension := self._held.dimension,):
            raise ValueError(f"The points have the shape {mapped.shape}, but its last number must be {dimension}.")
        self._held.map(mapped.reshape(-1, dimension))
        return mapped

    def __matmul__(self, first: TransformLike) -> Transform:
        """As with matrices, `a @ b` takes points through b and then through a."""
        return Transform([Transform(first), self])

    def __rmatmul__(self, second: TransformLike) -> Transform:
        return Transform([self, Transform(second)])

    def write(self, path: str | os.PathLike[str]) -> None:
        """Writes one of ITK's transform files: .tfm, .txt, .mat or .h5.

        For an image of displacements, write the result of itkcl.transform_to_displacement_field.
        """
        self._held.write(os.fspath(path))

    def to_sitk(self) -> Any:
        """A new transform of SimpleITK."""
        with tempfile.TemporaryDirectory() as folder:
            self.write(path := Path(folder, "transform.h5"))
            return importlib.import_module("SimpleITK").ReadTransform(str(path)).Downcast()

    def to_itk(self) -> Any:
        """A new transform of itk."""
        whole, *members = [_to_itk(part) for part in self._held.parts()]
        for member in members:
            whole.AddTransform(member)
        return whole

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._held.parts(),)

    def __repr__(self) -> str:
        return f"<itkcl.Transform {self._held.name}>"


_Single: TypeAlias = Transform | _Result | _ForeignTransform | os.PathLike[str] | npt.ArrayLike | _core.Transform
TransformLike: TypeAlias = _Single | Sequence[_Single]


def _restore(parts: list[_Part]) -> Transform:
    return Transform(_core.Transform.from_parts(parts))


def _to_itk(part: _Part) -> Any:
    itk = importlib.import_module("itk")
    name, fixed, parameters = part
    instances = (variant.New() for variant in getattr(itk, name.partition("_")[0]).values())
    transform = next((instance for instance in instances if instance.GetTransformTypeAsString() == name), None)
    if transform is None:
        raise ValueError(f"The package itk has no {name}.")
    for setter, numbers in ((transform.SetFixedParameters, fixed), (transform.SetParametersByValue, parameters)):
        if numbers.size:
            values = itk.OptimizerParameters[itk.D](numbers.size)
            values.update(itk.vnl_vector_from_array(numbers))
            setter(values)
    return transform


def _itk_parts(transform: Any) -> list[_Part]:
    """Composites are flattened."""
    itk = sys.modules["itk"]
    name = transform.GetTransformTypeAsString().replace("_float_", "_double_")
    if not name.startswith("CompositeTransform"):
        fixed, parameters = (
            np.array(itk.array_from_vnl_vector(values) if values.size() else [], float)
            for values in (transform.GetFixedParameters(), transform.GetParameters())
        )
        return [(name, fixed, parameters)]
    composite = itk.down_cast(transform)
    members = [
        part for i in range(composite.GetNumberOfTransforms()) for part in _itk_parts(composite.GetNthTransform(i))
    ]
    return [(name, np.empty(0), np.empty(0)), *(member for member in members if not member[0].startswith("Composite"))]


def _matrix_part(source: Any) -> _Part:
    try:
        matrix = np.asarray(source, float)
    except (TypeError, ValueError):
        raise TypeError(f"A transform is needed, not {type(source).__name__}.") from None
    axes = len(matrix) - 1 if matrix.ndim == 2 else 0
    if axes not in (2, 3, 4) or matrix.shape[1] != axes + 1:
        raise ValueError(
            f"A transform's matrix is 3 by 3 in 2D and 4 by 4 in 3D, but this has the shape {matrix.shape}."
        )
    if not np.isfinite(matrix).all() or not np.allclose(matrix[-1], np.eye(axes + 1)[-1], rtol=0, atol=1e-12):
        raise ValueError("A transform's matrix must be finite, with the last row 0, ..., 0, 1.")
    return f"AffineTransform_double_{axes}_{axes}", np.zeros(axes), np.append(matrix[:-1, :-1], matrix[:-1, -1])


def _from_field(source: Any) -> _core.Transform | None:
    """None unless it is an image."""
    from ._image import Image, contents  # That module needs this one.

    if not isinstance(source, Image) and not _foreign.is_image(source):
        return None
    array, layout = contents(source)
    assert layout is not None
    if layout.components != len(layout.size) or array.dtype.kind != "f":
        raise ValueError(
            f"A displacement field has a float for each axis, but this image has {len(layout.size)} axes and "
            f"{layout.components} {array.dtype} per pixel."
        )
    return _core.Transform.from_field(layout, layout.to_bytes(array))


def _is_row(item: Any) -> bool:
    """Whether it is part of a matrix, and so not a transform of its own."""
    return isinstance(item, int | float | np.number) or (
        isinstance(item, list | tuple | np.ndarray) and np.ndim(item) < 2
    )


def _convert(source: Any) -> _core.Transform:
    source = getattr(source, "transform", source)
    if isinstance(source, Transform | _core.Transform):
        return source._held if isinstance(source, Transform) else source
    if isinstance(source, str | os.PathLike):
        os.stat(source)  # A missing file gets Python's usual exception.
        return _core.Transform.read(os.fspath(source))
    if isinstance(source, list | tuple) and source and not any(map(_is_row, source)):
        return _core.Transform.in_sequence([_convert(item) for item in source])
    if field := _from_field(source):
        return field
    if _foreign.is_sitk(source, "Transform"):
        sitk = sys.modules["SimpleITK"]
        if isinstance(source := source.Downcast(), sitk.CompositeTransform):
            source = sitk.CompositeTransform(source)
            source.FlattenTransform()
        # SimpleITK's names for its transforms are not ITK's, but its files have ITK's.
        with tempfile.TemporaryDirectory() as folder:
            sitk.WriteTransform(source, path := os.path.join(folder, "transform.h5"))
            return _core.Transform.read(path)
    is_itk = _foreign.is_itk(source, "GetTransformTypeAsString")
    return _core.Transform.from_parts(_itk_parts(source) if is_itk else [_matrix_part(source)])
