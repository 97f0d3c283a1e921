"""From the settings of one of SimpleITK's filters to the arguments of ours.

The catalogue has SimpleITK's names, so most filters need nothing more. ADAPTERS has what is special about the others.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from .. import _core
from .._catalogue import Filter
from .._core import Count, Kind
from .._layout import Layout
from . import _transforms
from ._images import Resident
from ._native import sitk
from ._report import Declined

_WINDOWS = ("Hamming", "Cosine", "Welch", "Lanczos", "Blackman")
INTERPOLATORS: dict[int, dict[str, Any]] = {
    sitk.sitkNearestNeighbor: {"interpolator": "nearest"},
    sitk.sitkLinear: {"interpolator": "linear"},
    **{getattr(sitk, f"sitkBSpline{n}"): {"interpolator": "bspline", "spline_order": n} for n in range(1, 6)},
    **{getattr(sitk, f"sitk{w}WindowedSinc"): {"interpolator": "sinc", "sinc_window": w.lower()} for w in _WINDOWS},
}


@dataclass
class Call:
    filter: Filter
    theirs: type
    settings: dict[str, Any]
    """By SimpleITK's names: those that are yet to be translated."""
    images: dict[str, Any]
    """By our names, in our order. The first is "image", and those of a list have a number after the name."""
    layouts: dict[str, Layout]
    output: np.dtype[Any]
    arguments: dict[str, Any] = field(default_factory=dict)
    hidden: dict[str, Any] = field(default_factory=dict)
    """The settings that our C++ class would add."""
    residents: dict[str, Resident] = field(default_factory=dict)

    @property
    def input(self) -> Layout:
        return self.layouts["image"]

    def resident(self, name: str = "image") -> Resident:
        if name not in self.residents:
            twin = next((key for key in self.residents if self.images.get(key) is self.images[name]), None)
            self.residents[name] = self.residents[twin] if twin else Resident.of(self.images[name])
        return self.residents[name]

    def per_axis(self, name: str, values: Any) -> list[Any]:
        """SimpleITK ignores values beyond the image's axes."""
        if len(values) < self.input.dimension:
            raise ValueError(f"{name} has too few values")
        return list(values)[: self.input.dimension]


def as_pixel(name: str, value: float, dtype: np.dtype[Any]) -> float:
    """As SimpleITK's cast, where that is defined."""
    if dtype.kind in "fc":
        with np.errstate(over="ignore"):
            return float(np.finfo(dtype).dtype.type(value))
    if not np.iinfo(dtype).min - 1 < value < np.iinfo(dtype).max + 1:
        raise Declined(f"{name}={value} is beyond {dtype}")
    return int(value)


@functools.cache
def _choices(theirs: type, options: tuple[str, ...]) -> dict[int, str]:
    """Our word for each value of SimpleITK's enumeration."""
    spellings = {"constant": "zero", "unknown": "unkown"}
    found: dict[str, int] = {}
    for owner, forms in ((sitk, ["sitk{}"]), (theirs, ["{}", "{}pad", "{}connectivity", "directioncollapseto{}"])):
        names = {name.lower().replace("_", ""): name for name in dir(owner)}
        for option in options:
            words = {form.format(word) for form in forms for word in (option.lower(), spellings.get(option.lower()))}
            for word in words & set(names):
                found[option] = getattr(owner, names[word])
    return {value: option for option, value in found.items()}


def _value(call: Call, parameter: _core.Parameter, value: Any) -> Any:
    name = parameter.simpleitk_name
    if parameter.kind == Kind.CHOICE:
        if value not in (choices := _choices(call.theirs, tuple(parameter.choices))):
            raise Declined(f"there is no device path for {name}={value}")
        return choices[value]
    if parameter.kind == Kind.TRANSFORM:
        return _transforms.convert(value, call.input.dimension)
    if value == ():
        return None
    if parameter.count == Count.POINTS:
        return [call.per_axis(name, point) for point in value]
    if parameter.count == Count.EACH_AXIS and isinstance(value, tuple):
        return call.per_axis(name, value)
    if parameter.kind in (Kind.INPUT_PIXEL, Kind.OUTPUT_PIXEL):
        return as_pixel(name, value, call.input.dtype if parameter.kind == Kind.INPUT_PIXEL else call.output)
    return value


def translate(call: Call, defaults: dict[str, Any]) -> None:
    """Fills in the arguments. A setting that we lack must have its default."""
    description = call.filter.description
    _check_kernel(call)
    if "Interpolator" in call.settings:
        _take_interpolator(call)
    if adapter := ADAPTERS.get(description.name):
        adapter(call)
    for name, parameter in call.filter.parameters.items():
        if parameter.kind != Kind.IMAGE and parameter.simpleitk_name in call.settings:
            call.arguments[name] = _value(call, parameter, call.settings.pop(parameter.simpleitk_name))
    for name, value in call.settings.items():
        if name != "OutputPixelType" and value != defaults[name]:
            raise Declined(f"there is no device path for {name}={value}")


def _check_kernel(call: Call) -> None:
    if "KernelRadius" in call.settings and not call.filter.name.startswith("binary"):
        radii = call.per_axis("KernelRadius", call.settings["KernelRadius"])
        if any(length <= 2 * radius for length, radius in zip(call.input.size, radii, strict=True)):
            raise Declined("the image is narrower than the kernel")


def _take_interpolator(call: Call) -> None:
    if (arguments := INTERPOLATORS.get(number := call.settings.pop("Interpolator"))) is None:
        raise Declined(f"there is no device path for Interpolator={number}")
    if "spline_order" in arguments and min(call.input.size) <= arguments["spline_order"]:
        raise Declined("the image is narrower than the spline")
    call.arguments |= arguments


Adapter: TypeAlias = Callable[[Call], None]
ADAPTERS: dict[str, Adapter] = {}


def _adapts(names: str) -> Callable[[Adapter], Adapter]:
    def note(adapter: Adapter) -> Adapter:
        ADAPTERS.update(dict.fromkeys(names.split(), adapter))
        return adapter

    return note


@_adapts("Cast Round VectorIndexSelectionCast")
def _cast(call: Call) -> None:
    if call.input.dtype.kind == "f" and call.output.kind in "iu":
        lowest, highest = call.resident().range if call.input.components == 1 else (math.nan, math.nan)
        slack = 0.5 if call.filter.name == "round" else 1
        if not np.iinfo(call.output).min - slack < lowest <= highest < np.iinfo(call.output).max + slack:
            raise Declined(f"values may lie beyond {call.output}")


@_adapts("Convolution FFTConvolution")
@_adapts("Exp Log Log10 Sqrt Pow Square SquaredDifference AbsoluteValueDifference VectorMagnitude UnsharpMask")
def _may_overflow(call: Call) -> None:
    if call.output.kind in "iu":
        raise Declined(f"values may lie beyond {call.output}")


@_adapts("LandweberDeconvolution RichardsonLucyDeconvolution TikhonovDeconvolution WienerDeconvolution")
def _through_spectra(call: Call) -> None:
    _may_overflow(call)
    if call.filter.name.startswith("richardson") and not call.resident().range[0] >= 0:
        raise Declined("with values under 0, ITK's result depends on its rounding")
    call.hidden["PadsAsSimpleItk"] = [1]
    call.arguments["size_greatest_prime_factor"] = 5


@_adapts("ForwardFFT InverseFFT HalfHermitianToRealInverseFFT")
def _fourier(call: Call) -> None:
    size = list(call.input.size)
    if "ActualXDimensionIsOdd" in call.settings:
        size[0] = 2 * (size[0] - 1) + call.settings["ActualXDimensionIsOdd"]
    if not all(length and pow(30, 64, length) == 0 for length in size):
        raise ValueError("SimpleITK takes only lengths that are products of 2, 3 and 5")


@_adapts("Clamp")
def _clamp(call: Call) -> None:
    limits: Any = np.finfo(call.output) if call.output.kind == "f" else np.iinfo(call.output)
    call.settings["LowerBound"] = max(call.settings["LowerBound"], float(limits.min))
    call.settings["UpperBound"] = min(call.settings["UpperBound"], float(limits.max))


@_adapts("ChangeLabel")
def _change_label(call: Call) -> None:
    pairs = sorted(dict(call.settings.pop("ChangeMap")).items())
    dtype = call.input.dtype
    call.arguments["change_map"] = {as_pixel("a label", a, dtype): as_pixel("a label", b, dtype) for a, b in pairs}


@_adapts("Extract RegionOfInterest")
def _region(call: Call) -> None:
    region = [value for name in ("Index", "Size") for value in call.per_axis(name, call.settings.pop(name))]
    call.arguments["extraction_region" if call.filter.name == "extract" else "region_of_interest"] = region


@_adapts("Paste")
def _paste(call: Call) -> None:
    if any(layout.dimension != call.input.dimension for layout in call.layouts.values()):
        raise Declined("the images differ in dimension")
    start, size = (call.per_axis(name, call.settings.pop(name)) for name in ("SourceIndex", "SourceSize"))
    call.arguments["source_region"] = start + size


@_adapts("LabelVoting")
def _voting(call: Call) -> None:
    if call.settings["LabelForUndecidedPixels"] == np.iinfo(np.uint64).max:
        del call.settings["LabelForUndecidedPixels"]


@_adapts("FastMarching")
def _marching(call: Call) -> None:
    # A point may have its time after its index.
    axes, given = call.input.dimension, call.settings["InitialTrialValues"]
    times = [point[axes] if len(point) > axes else 0 for point in call.settings["TrialPoints"]]
    call.settings["InitialTrialValues"] = (*given[: len(times)], *times[len(given) :])


@_adapts("AdaptiveHistogramEqualization")
def _equalization(call: Call) -> None:
    if call.output == np.float64:
        raise Declined("ITK's result for doubles has a float's rounding")
    if min(call.input.size) < 3 or len(set(call.resident().range)) == 1:
        raise Declined("the image is thin or constant")


@_adapts("STAPLE")
def _staple(call: Call) -> None:
    foreground = as_pixel("ForegroundValue", call.settings["ForegroundValue"], call.input.dtype)
    ranges = (call.resident(name).range for name in call.images)
    if not any(lowest < highest and foreground in (lowest, highest) for lowest, highest in ranges):
        raise Declined("the raters may all mark nothing, or everything")


@_adapts("Tile")
def _tile(call: Call) -> None:
    call.settings["Layout"] = tuple(call.per_axis("Layout", call.settings["Layout"]))


@_adapts("DICOMOrient")
def _orient(call: Call) -> None:
    if np.abs(np.reshape(call.input.direction, (call.input.dimension, -1))).max(axis=0).min() < 0.71:
        raise Declined("an axis is as near to one side of the patient as to another")


@_adapts("Mask")
def _mask(call: Call) -> None:
    if call.layouts["mask_image"].type != "uint8":
        raise Declined("the mask is not of uint8")


@_adapts("Resample Warp TransformToDisplacementField")
def _output_grid(call: Call) -> None:
    call.settings["OutputDirection"] = call.settings["OutputDirection"] or tuple(np.eye(call.input.dimension).flat)
    if not call.images and len(call.settings["Size"]) != call.input.dimension:
        raise ValueError("the size and the transform differ in dimension")
    if call.filter.name == "warp" and call.settings["OutputSize"][0] == 0:
        call.settings["OutputSize"] = tuple(call.layouts["displacement_field"].size)
    for name in {"DefaultPixelValue", "EdgePaddingValue"} & set(call.settings):
        call.settings[name] = as_pixel(name, call.settings[name], call.output)


@_adapts("N4BiasFieldCorrection")
def _bias(call: Call) -> None:
    if not call.settings.pop("UseMaskLabel"):
        del call.settings["MaskLabel"]


@_adapts("LabelStatistics")
def _label_statistics(call: Call) -> None:
    if call.settings["UseHistograms"]:
        dtype = call.input.dtype
        ends = (np.iinfo(dtype).min - 0.5, np.iinfo(dtype).max + 0.5) if dtype.itemsize == 1 else call.resident().range
        call.arguments["histogram_parameters"] = [256, *ends]


@_adapts("MaximumProjection MinimumProjection MeanProjection SumProjection RealToHalfHermitianForwardFFT")
def _misplaced(call: Call) -> None:
    raise Declined("itkcl corrects the geometry that ITK gives")


@_adapts("Gradient")
def _gradient(call: Call) -> None:
    call.hidden["HasFloatWeights"] = [1]


@_adapts("GradientRecursiveGaussian")
def _recursive_gradient(call: Call) -> None:
    call.hidden["HasFloatSpacing"] = [1]


@_adapts("MorphologicalGradient")
def _morphological_gradient(call: Call) -> None:
    if call.settings["KernelType"] != sitk.sitkBox:
        call.hidden["UsesHistogram"] = [1]
