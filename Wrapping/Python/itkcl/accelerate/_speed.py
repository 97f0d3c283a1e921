"""Which calls SimpleITK would finish sooner. The rules use no clock, so that a program always gives the same bits."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ._images import PENDING, has_cpu
from ._native import REAL, sitk
from ._report import MODE

Rule: TypeAlias = Callable[[Sequence[Any]], str]
"""Says why SimpleITK would be sooner with these arguments, or nothing. It runs for each call, so it must be quick."""

# SimpleITK's time for these is about that of copying an image.
_LIGHT_FAMILIES = ("Intensity", "Statistics", "Grid")
_LIGHT = "ChangeLabel|ConnectedThreshold|Derivative|FFTPad|FFTShift|Gradient|LabelContour|LabelOverlay|.*Complex.*"

# The work for a pixel, beside that of a small median.
_WEIGHTS = {
    ".*Demons|N4.*|ImageRegistration": 8,
    "LabelOverlapMeasures|LabelStatistics|RecursiveGaussian|RelabelComponent|Warp": 1 / 8,
}

_NEED_GPU = "Adaptive.*|BSplineDecomposition|FastMarching|GrayscaleFillhole|LabelOverlapMeasures|RelabelComponent|Warp"

_Image, _count = sitk.Image, REAL["Image_GetNumberOfPixels"]


def _pixels(image: Any) -> int:
    return image.GetNumberOfPixels() if id(image) in PENDING else _count(image)  # type: ignore[no-any-return]


def _unless_on_gpu(arguments: Sequence[Any]) -> str:
    for each in arguments if PENDING else ():
        if id(each) in PENDING and _pixels(each) >= MODE.minimum_pixels and not has_cpu():
            return ""
    return "it is too light to gain"


def _unless_large(weight: float, needs_gpu: bool) -> Rule:
    def rule(arguments: Sequence[Any]) -> str:
        for argument in arguments:
            each = argument[0] if type(argument) in (list, tuple) and argument else argument
            if isinstance(each, _Image):
                if _pixels(each) * weight < MODE.minimum_pixels:
                    return "the image is small"
                return "it gains nothing on a CPU" if needs_gpu and has_cpu() else ""
        return ""

    return rule


def _unless_resampled_to_many(arguments: Sequence[Any]) -> str:
    filter, image = arguments[0], arguments[-1]
    if not isinstance(image, _Image) or 256 * _pixels(image) < MODE.minimum_pixels:
        return "the image is small"
    if (pixels := math.prod(filter.GetSize())) < MODE.minimum_pixels:
        return "the output is small"
    is_plain = filter.GetInterpolator() in (sitk.sitkNearestNeighbor, sitk.sitkLinear)
    if is_plain and id(image) not in PENDING and _count(image) > 4 * pixels:
        return "the output is small beside the input"
    if is_plain and filter.GetTransform().IsLinear():
        return _unless_on_gpu([image]) if pixels < 8 * MODE.minimum_pixels or has_cpu() else ""
    return ""


def _unless_field_is_costly(arguments: Sequence[Any]) -> str:
    sizes = (each.GetSize() if hasattr(each, "GetSize") else each for each in arguments)
    size = next((each for each in sizes if isinstance(each, list | tuple)), ())
    is_large = all(type(length) is int for length in size) and math.prod(size) >= MODE.minimum_pixels
    is_linear = any(isinstance(each, sitk.Transform) and each.IsLinear() for each in arguments)
    return "" if is_large and not is_linear else "the output is small, or the transform linear"


def rule_for(name: str, family: str) -> Rule:
    if name == "TransformToDisplacementField":
        return _unless_field_is_costly
    if name == "Resample":
        return _unless_resampled_to_many
    if name != "HistogramMatching" and (family in _LIGHT_FAMILIES or re.fullmatch(_LIGHT, name)):
        return _unless_on_gpu
    weight = next((weight for names, weight in _WEIGHTS.items() if re.fullmatch(names, name)), 1)
    return _unless_large(weight, bool(re.fullmatch(_NEED_GPU, name)))
