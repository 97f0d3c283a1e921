"""ImageRegistrationMethod. It has few getters, so its setters' arguments are noted as they come."""

import copy
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import _core
from .._layout import Array, Layout
from . import _images, _transforms
from ._calls import INTERPOLATORS
from ._native import ANSWERS, REAL, Constant, Function, answer, sitk, with_defaults
from ._observers import Observers, Stopped
from ._report import Declined

_METHOD = sitk.ImageRegistrationMethod
_NOTED = "_itkcl_setters"
_METRICS = ("MeanSquares", "Correlation", "MattesMutualInformation", "ANTSNeighborhoodCorrelation")
# The other getters have a value only while it runs.
_LASTING = (
    "GetMetricValue",
    "GetMetricNumberOfValidPoints",
    "GetOptimizerIteration",
    "GetOptimizerStopConditionDescription",
)
_SWITCHES = {
    "MetricUseFixedImageGradientFilter": "useFixedGradient",
    "MetricUseMovingImageGradientFilter": "useMovingGradient",
    "SmoothingSigmasAreSpecifiedInPhysicalUnits": "sigmasArePhysical",
}
_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(_SWITCHES.values(), 1),
    **dict.fromkeys(("weights", "scales", "scaleFactors"), ()),
    **dict.fromkeys(("strategy", "samplingSeed", "smoothingSigmas"), 0),
    **dict.fromkeys(("percentage", "shrinkFactors"), 1),
    "metric": "MattesMutualInformation",
    "numberOfHistogramBins": 50,
    "estimator": "",
}


def _noting(name: str) -> Function:
    real = REAL[f"ImageRegistrationMethod_{name}"]

    def setter(self: Any, *values: Any, **keywords: Any) -> Any:
        result = real(self, *values, **keywords)
        if (noted := vars(self).get(_NOTED)) is not None:
            # The order counts.
            noted.pop(name, None)
            noted[name] = list(map(_kept, values)), {key: _kept(value) for key, value in keywords.items()}
        return result

    return setter


def _kept(value: Any) -> Any:
    """A transform that is optimised in place has to be the caller's own."""
    return copy.copy(value) if isinstance(value, list | np.ndarray | sitk.Image) else value


def _initialize(self: Any, this: Any) -> None:
    REAL["ImageRegistrationMethod_swiginit"](self, this)
    vars(self)[_NOTED] = {}


HOOKS: dict[str, Function] = {
    "ImageRegistrationMethod_swiginit": _initialize,
    **{
        f"ImageRegistrationMethod_{name}": _noting(name)
        for name in vars(_METHOD)
        if re.fullmatch("Set.*|.*On|.*Off", name)
    },
}


class _Setup:
    """A method's settings, by the names of its setters' arguments."""

    def __init__(self, method: Any, fixed: Any, moving: Any) -> None:
        if _NOTED not in vars(method):
            raise Declined("it was made before the accelerator was installed")
        self.dimension = fixed.GetDimension()
        if (fixed.GetPixelID(), self.dimension) != (moving.GetPixelID(), moving.GetDimension()):
            raise ValueError("the images differ in type")
        if fixed.GetPixelID() not in (sitk.sitkFloat32, sitk.sitkFloat64) or self.dimension > 3:
            raise ValueError("SimpleITK takes no such images")
        self.settings = dict(_DEFAULTS)
        self.images: dict[str, tuple[Layout, Array]] = {}
        self.initial_setter: tuple[str, dict[str, Any]] = ("", {})
        self._owners = [fixed, moving]
        for name, (values, keywords) in vars(method)[_NOTED].items():
            self._take(name, with_defaults(_METHOD, name, values, keywords))
        if self.settings["metric"] not in _METRICS or self.settings["numberOfHistogramBins"] > 4096:
            raise Declined(f"there is no device path for this {self.settings['metric']} metric")
        self.settings |= INTERPOLATORS.get(method.GetInterpolator(), {})
        if self.settings.get("interpolator", "sinc") == "sinc":
            raise Declined(f"there is no device path for Interpolator={method.GetInterpolator()}")
        self.transforms = self._transforms_of(method)
        self.images |= {"fixed": _in_float(fixed), "moving": _in_float(moving)}

    def _take(self, name: str, arguments: dict[str, Any]) -> None:
        if match := re.fullmatch("Set(Metric|Optimizer)As(.*)", name):
            self.settings |= {match[1].lower(): match[2], **arguments}
        elif name.startswith("SetOptimizerScales"):
            self.settings |= {"estimator": name.partition("From")[2], "scales": (), **arguments}
        elif name.startswith("SetMetricSamplingPercentage"):
            self.settings |= {"percentage": arguments["percentage"], "samplingSeed": arguments["seed"]}
        elif name.startswith("SetInitialTransform"):
            self.initial_setter = name, arguments
            self.settings["scaleFactors"] = arguments.get("scaleFactors", ())
        elif (switch := re.sub("^Set|On$|Off$", "", name)) in _SWITCHES:
            self.settings[_SWITCHES[switch]] = next(iter(arguments.values()), name.endswith("On"))
        elif name in ("SetMetricFixedMask", "SetMetricMovingMask"):
            self._take_mask("fixedMask" if "Fixed" in name else "movingMask", arguments["binaryMask"])
        elif name == "SetVirtualDomainFromImage":
            self.images["virtual"] = _images.layout_of(arguments["virtualImage"]), np.empty(0, np.uint8)
        elif name == "SetVirtualDomain":
            size, origin, spacing, direction = arguments.values()
            grid = Layout.of(size[::-1], "uint8").placed(spacing, origin, direction)
            self.images["virtual"] = grid, np.empty(0, np.uint8)
        elif re.fullmatch("Set(OptimizerWeights|MetricSamplingStrategy|(ShrinkFactors|SmoothingSigmas)PerLevel)", name):
            self.settings |= arguments
        elif name not in ("SetInterpolator", "SetMovingInitialTransform", "SetFixedInitialTransform"):
            raise Declined(f"there is no device path for {name}")

    def _take_mask(self, name: str, mask: Any) -> None:
        if any(mask.GetSize()):
            self._owners.append(mask := REAL["Cast"](mask, sitk.sitkUInt8))
            self.images[name] = _images.layout_of(mask), _images.bytes_of(mask)

    def _transforms_of(self, method: Any) -> dict[str, _core.Transform]:
        initial = method.GetInitialTransform()
        leaves = _transforms.members(initial)
        if not leaves or _transforms.is_identity(leaves[-1]):
            raise Declined("it has no initial transform")
        if not all(each.IsLinear() for each in _transforms.members(method.GetMovingInitialTransform()) + leaves[:-1]):
            raise Declined("a transform that is not linear follows the one that is optimised")
        if isinstance(leaves[-1], sitk.DisplacementFieldTransform) and self.settings["metric"] == "Correlation":
            raise Declined("itkcl corrects ITK's derivative of the correlation by a field")
        self.settings["fieldVariances"] = _transforms.field_variances(leaves[-1])
        if self.settings["fieldVariances"] and initial.GetTransformEnum() == sitk.sitkComposite:
            raise Declined("a smoothed field is part of a composite")
        transforms = {"initial": _transforms.convert(initial, self.dimension, is_optimised=True)}
        for side in ("Fixed", "Moving"):
            if not _transforms.is_identity(transform := getattr(method, f"Get{side}InitialTransform")()):
                transforms[f"{side.lower()}Initial"] = _transforms.convert(transform, self.dimension)
        if initial.GetNumberOfParameters() != leaves[-1].GetNumberOfParameters():
            raise Declined("several parts of the transform are optimised")
        return transforms

    def task(self) -> _core.ItkRegistrationTask:
        if any(layout.dimension != self.dimension for layout, _ in self.images.values()):
            raise ValueError("the images differ in dimension")
        values = {
            name: value if isinstance(value, str) else np.ravel(value).astype(float).tolist()
            for name, value in self.settings.items()
        }
        return _core.ItkRegistrationTask(values, self.images, self.transforms)


def _in_float(image: Any) -> tuple[Layout, Array]:
    layout = _images.layout_of(image)
    pixels = _images.bytes_of(image).view(layout.dtype)
    lowest, highest = float(pixels.min()), float(pixels.max())
    largest = max(-lowest, highest)
    if not 0 < highest - lowest < np.inf:
        raise Declined("an image is constant, or a pixel is not finite")
    if layout.dtype == np.float64 and not (1e-15 < largest < 1e15 and highest - lowest > largest / 16):
        raise Declined("an image needs more than a float's precision")
    return layout._replace(type="float32"), pixels.astype(np.float32, copy=False).view(np.uint8)


def metric_evaluate(method: Any, images: Sequence[Any]) -> float:
    session, setup = _images.session(), _Setup(method, *images)
    return setup.task().metric_evaluate(session)


def execute(method: Any, images: Sequence[Any]) -> Any:
    session, setup = _images.session(), _Setup(method, *images)
    observers = Observers(method, ["IterationEvent"])
    given, levels = setup.settings, np.size(setup.settings["shrinkFactors"])
    if np.size(given["smoothingSigmas"]) != levels or np.size(given["percentage"]) not in (1, levels) or not levels:
        raise ValueError("the settings differ in their numbers of levels")
    if "optimizer" not in given:
        raise Declined("it has no optimiser")
    if given["optimizer"].endswith("LineSearch") and not method.GetInitialTransform().IsLinear():
        raise Declined("with a deformation, line searches magnify the metric's rounding")
    is_scaled = given["estimator"] or len(given["scales"]) or len(given["weights"])
    if given["optimizer"] == "LBFGS2" and (is_scaled or not sitk.Version.ITKVersionString().startswith("5.4")):
        raise Declined("the versions of ITK differ in what LBFGS2 does")
    given["percentage"] = np.resize(given["percentage"], levels)
    task, registration = setup.task(), _core.ItkRegistration()
    result = _Result(method, task, *setup.initial_setter)
    answer(method, _live_getters(registration, bool(given["estimator"])))

    def observe(event: str) -> None:
        if event in observers.events:
            result.show_progress()
            observers.advance(1.0) if event == "ProgressEvent" else observers.invoke(event)

    try:
        registration.execute(session, task, observe)
    except Stopped:
        raise
    except Exception:
        result.restore()
        raise
    finally:
        live = vars(method).pop(ANSWERS)
    answer(method, {name: Constant(live[name]()) for name in _LASTING})
    return result.finish()


def _live_getters(registration: _core.ItkRegistration, estimates_scales: bool) -> Mapping[str, Function]:
    def getter(name: str, convert: Function) -> Function:
        return lambda: convert(registration.measure(name))

    kinds: dict[str, Function] = {
        **dict.fromkeys(("MetricValue", "OptimizerLearningRate", "OptimizerConvergenceValue"), lambda v: sum(v, 0.0)),
        **dict.fromkeys(("OptimizerIteration", "MetricNumberOfValidPoints", "CurrentLevel"), lambda v: int(sum(v))),
        **dict.fromkeys(("OptimizerPosition", "OptimizerScales")[: 1 + estimates_scales], tuple),
    }
    return {
        **{f"Get{name}": getter(name, convert) for name, convert in kinds.items()},
        "GetOptimizerStopConditionDescription": registration.stop_condition,
        "StopRegistration": registration.stop,
    }


class _Result:
    """SimpleITK's transform. One that is optimised in place is shared by the caller, the method and the result."""

    def __init__(self, method: Any, task: _core.ItkRegistrationTask, setter: str, arguments: dict[str, Any]) -> None:
        self._method, self._task, self._setter, self._arguments = method, task, setter, arguments
        self._is_in_place = method.GetInitialTransformInPlace()
        own, given = method.GetInitialTransform(), arguments["transform"]
        is_shared = self._is_in_place and own.GetITKBase() == given.GetITKBase()
        self._transform = given if is_shared else own.Downcast()
        # Copying a field at each iteration would take longer than the iteration.
        self._is_shown = self._is_in_place and not isinstance(
            _transforms.members(own)[-1], sitk.DisplacementFieldTransform
        )
        self._start = _core.Transform.from_parts(task.optimised.parts()) if self._is_shown else None

    def _assign(self, source: _core.Transform) -> None:
        _transforms.assign(self._transform, source)
        if self._is_in_place:
            # Changing a transform ends its sharing.
            others = list(self._arguments.values())[1:]
            REAL[f"ImageRegistrationMethod_{self._setter}"](self._method, self._transform, *others)

    def show_progress(self) -> None:
        if self._is_shown:
            self._assign(self._task.optimised)

    def restore(self) -> None:
        if self._start:
            self._assign(self._start)

    def finish(self) -> Any:
        self._assign(self._task.optimised)
        return self._method.GetInitialTransform() if self._is_in_place else sitk.CompositeTransform([self._transform])
