"""SimpleITK's transforms as the library's."""

import re
from typing import Any

import numpy as np

from .. import _core
from ._images import bytes_of, layout_of
from ._native import sitk
from ._report import Declined

_SMOOTHED = "GaussianSmoothingOnUpdateDisplacementFieldTransform"


def members(transform: Any) -> list[Any]:
    """A composite's, however deep, or else the transform itself. The last is applied first."""
    transform = transform.Downcast()
    if not isinstance(transform, sitk.CompositeTransform):
        return [transform]
    return [leaf for i in range(transform.GetNumberOfTransforms()) for leaf in members(transform.GetNthTransform(i))]


def is_identity(transform: Any) -> bool:
    return bool(transform.GetTransformEnum() == sitk.sitkIdentity)


def field_variances(transform: Any) -> list[float]:
    """Of the Gaussians that smooth a field while it is optimised. Only its text has them, with six digits."""
    text = str(transform) if isinstance(transform, sitk.DisplacementFieldTransform) else ""
    if "BSplineSmoothingOnUpdate" in text:
        raise Declined("the field is smoothed by B-splines")
    variances = [float(number) for number in re.findall(r"GaussianSmoothingVarianceForThe\w+Field: (\S+)", text)]
    if (_SMOOTHED in text) != (len(variances) == 2):
        raise Declined("this SimpleITK does not show how the field is smoothed")
    return variances


def _part(transform: Any, dimension: int, is_optimised: bool) -> tuple[str, Any, Any]:
    name, fixed = transform.GetName(), transform.GetFixedParameters()
    if is_identity(transform):
        name, fixed, parameters = "IdentityTransform", (), ()
    elif transform.GetDimension() != dimension:
        raise ValueError("the transform has another dimension")
    elif name == "Transform" or (name == "BSplineTransform" and transform.GetOrder() != 3):
        raise Declined("the transform is of a rare kind")
    elif name == "DisplacementFieldTransform":
        if "NearestNeighbor" in str(transform):
            raise Declined("the field is not interpolated linearly")
        name = _SMOOTHED if is_optimised and field_variances(transform) else name
        parameters = bytes_of(transform.GetDisplacementField()).view(float).copy()  # type: ignore[assignment]
    elif hasattr(transform, "GetMatrix") and hasattr(transform, "GetTranslation") and not is_optimised:
        # Angles would give a matrix that is a last bit away, and so another nearest pixel in a tie.
        name, fixed = "AffineTransform", transform.GetCenter()
        parameters = transform.GetMatrix() + transform.GetTranslation()
    else:
        parameters = transform.GetParameters()
    return f"{name}_double_{dimension}_{dimension}", np.asarray(fixed, float), np.asarray(parameters, float)


def convert(transform: Any, dimension: int, is_optimised: bool = False) -> _core.Transform:
    leaves = members(transform)
    if not leaves:
        leaves = [sitk.Transform()]
    if transform.GetTransformEnum() == sitk.sitkDisplacementField and not is_optimised:
        field = leaves[0].GetDisplacementField()
        if "NearestNeighbor" not in str(transform) and field.GetDimension() == dimension:
            # This makes one copy of the vectors, where parameters make three.
            return _core.Transform.from_field(layout_of(field), bytes_of(field))
    parts = [_part(leaf, dimension, is_optimised and leaf is leaves[-1]) for leaf in leaves]
    if transform.GetTransformEnum() == sitk.sitkComposite:
        parts.insert(0, (f"CompositeTransform_double_{dimension}_{dimension}", np.empty(0), np.empty(0)))
    return _core.Transform.from_parts(parts)


def assign(target: Any, source: _core.Transform) -> None:
    """Gives a transform of SimpleITK, or the last member of a composite, the numbers of ours."""
    _, fixed, parameters = source.parts()[0]
    if isinstance(target, sitk.DisplacementFieldTransform):
        axes = target.GetDimension()
        size, origin, spacing = fixed[: 3 * axes].reshape(3, axes)
        field = sitk.GetImageFromArray(parameters.reshape(*size[::-1].astype(int), axes), isVector=True)
        field.SetOrigin(origin.tolist())
        field.SetSpacing(spacing.tolist())
        field.SetDirection(fixed[3 * axes :].tolist())
        target.SetDisplacementField(field)
        return
    if tuple(fixed) != target.GetFixedParameters():
        target.SetFixedParameters(fixed.tolist())
    target.SetParameters(parameters.tolist())
