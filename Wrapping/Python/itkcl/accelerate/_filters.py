"""One of SimpleITK's filter classes, run by the library."""

import functools
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._catalogue import Filter
from .._layout import Layout
from . import _calls, _images, _measurements
from ._images import DTYPES, VECTORS, Resident
from ._measurements import Results
from ._native import Function, answer, bind, execute, sitk
from ._observers import Observers
from ._report import Declined, leave

_ITERATED = re.compile("Demons|N4")

# What makes a trial on a few pixels quick and quiet. None of it bears on the output's type.
_TRIAL: dict[str, Any] = {"NumberOfIterations": 1, "TimeStep": 1e-3, "MaskValue": 37}


class Substitute:
    """What it takes to stand in for a class, whatever computes its results."""

    def __init__(self, theirs: Any) -> None:
        self.theirs, self.name = theirs, re.sub("(Registration|Image)?Filter$", "", theirs.__name__)

    @functools.cached_property
    def _methods(self) -> set[str]:
        return set(dir(self.theirs)) - set(dir(sitk.ImageFilter))

    @functools.cached_property
    def settings(self) -> list[str]:
        return [name[3:] for name in self._methods if name.startswith("Set") and f"G{name[1:]}" in self._methods]

    @functools.cached_property
    def _measurements(self) -> list[str]:
        getters = [name for name in self._methods if name.startswith(("Get", "Has")) and name[3:] not in self.settings]
        return [name for name in getters if not isinstance(vars(self.theirs).get(name), staticmethod)]

    def settings_of(self, filter: Any) -> dict[str, Any]:
        return {name: getattr(self.theirs, f"Get{name}")(filter) for name in self.settings}

    def made_with(self, settings: Mapping[str, Any]) -> Any:
        filter = self.theirs()
        for name, value in settings.items():
            getattr(filter, f"Set{name}")(value)
        return filter

    def call(self, function: Function, values: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        """SimpleITK's function, which is its filter with some settings."""
        setters = {name.lower(): name for name in self.settings} | {"pixelid": "OutputPixelType"}
        bound = bind(function, values, keywords)
        settings = {setters[key.name.lower()]: value for key, value in bound.items() if key.name.lower() in setters}
        inputs = [value for key, value in bound.items() if key.name.lower() not in setters]
        return self.execute(self.made_with(settings), inputs, is_kept=False)

    def execute(self, filter: Any, inputs: Sequence[Any], is_kept: bool = True) -> Any:
        raise NotImplementedError

    def output_of(self, inputs: Sequence[Any], settings: Mapping[str, Any]) -> int | None:
        """SimpleITK's pixel type for a call, or None if it gives no image. Raises if it takes no such inputs."""
        first = next(each for each in inputs if isinstance(each, sitk.Image | sitk.Transform))
        others = {True: sitk.Transform, False: int}
        kinds = tuple(
            _Kind.of(each, first) if isinstance(each, sitk.Image) else others[isinstance(each, sitk.Transform)]
            for each in inputs
        )
        choices = tuple((name, settings[name]) for name in ("OutputPixelType", "Interpolator") if name in settings)
        return _try_out(self, first.GetDimension(), kinds, choices)

    def report(
        self,
        filter: Any,
        results: Results,
        settings: Mapping[str, Any],
        inputs: Sequence[Any],
        further: Mapping[str, Function],
    ) -> None:
        """Lets the filter's getters give the results. For any other, SimpleITK makes the call after all."""
        known = _measurements.getters(self.theirs, self._measurements, results) | dict(further)
        if "Labels" not in results and not further and set(known) == set(self._measurements):
            answer(filter, known)
            return
        twin = functools.cache(lambda: _executed(self.made_with(settings), inputs))

        def get(name: str, *arguments: Any) -> Any:
            try:
                return known[name](*arguments)
            except (LookupError, TypeError):
                reason = LookupError(f"the device has not measured {name[3:]}")
            return leave(f"{self.name}.{name}", reason, lambda: getattr(twin(), name)(*arguments))

        answer(filter, {name: functools.partial(get, name) for name in self._measurements})


def _executed(filter: Any, inputs: Sequence[Any]) -> Any:
    execute(filter, *(each.download() if isinstance(each, Resident) else each for each in inputs))
    return filter


class _Kind(NamedTuple):
    """What decides whether SimpleITK takes an image, and what it gives for it."""

    dimension: int
    pixel: int
    components: int
    """0 unless the pixels are vectors."""
    is_resized: bool
    is_moved: bool
    """These compare it with the first image."""

    @classmethod
    def of(cls, image: Any, first: Any) -> "_Kind":
        pixel, process = image.GetPixelID(), sitk.ProcessObject
        near = process.GetGlobalDefaultCoordinateTolerance() * first.GetSpacing()[0]
        limits = {"GetOrigin": near, "GetSpacing": near, "GetDirection": process.GetGlobalDefaultDirectionTolerance()}
        is_moved = image is not first and any(
            abs(own - other) > limit
            for name, limit in limits.items()
            for own, other in zip(getattr(image, name)(), getattr(first, name)(), strict=False)
        )
        components = image.GetNumberOfComponentsPerPixel() if pixel in VECTORS else 0
        return cls(image.GetDimension(), pixel, components, image.GetSize() != first.GetSize(), is_moved)

    def sample(self) -> Any:
        shape = [5 if self.is_resized else 4] * self.dimension + [self.components] * bool(self.components)
        # With fewer values, ITK's search for Li's threshold never ends.
        values = np.arange(math.prod(shape)).reshape(shape) * 37 % 120
        image = sitk.GetImageFromArray(values.astype(DTYPES[self.pixel]), isVector=bool(self.components))
        image.SetOrigin([0.25 * self.is_moved] * self.dimension)
        return image


@functools.cache
def _try_out(
    substitute: Substitute, dimension: int, kinds: tuple[_Kind | type, ...], choices: tuple[tuple[str, Any], ...]
) -> int | None:
    """Asks SimpleITK itself, with a few pixels."""
    others = {sitk.Transform: sitk.TranslationTransform(min(dimension, 3)), int: 1}
    inputs = [kind.sample() if isinstance(kind, _Kind) else others[kind] for kind in kinds]
    trial = {name: value for name, value in (_TRIAL | {"Size": [2] * dimension}).items() if name in substitute.settings}
    trial |= {"MaximumNumberOfIterations": [1]} if substitute.name.startswith("N4") else {}
    try:
        output = execute(substitute.made_with(trial | dict(choices)), *([inputs] if len(inputs) > 5 else inputs))
    except RuntimeError:
        raise ValueError("SimpleITK may not take these pixel types or grids") from None
    return None if output is None else output.GetPixelID()


def their_class(description: _core.Description) -> Any:
    """None if SimpleITK has none."""
    return getattr(sitk, description.itk_class, None) or getattr(sitk, f"{description.name}ImageFilter", None)


class Catalogued(Substitute):
    def __init__(self, theirs: type, ours: Filter) -> None:
        super().__init__(theirs)
        self.ours = ours

    @functools.cached_property
    def _defaults(self) -> dict[str, Any]:
        return self.settings_of(self.theirs())

    def execute(self, filter: Any, inputs: Sequence[Any], is_kept: bool = True) -> Any:
        description, session = self.ours.description, _images.session()
        if description.differs_by_design:
            raise Declined("itkcl's method is not ITK's")
        observers = Observers(filter, ["IterationEvent"] if _ITERATED.search(self.name) else [])
        settings = self.settings_of(filter)
        inputs = list(inputs[0]) if isinstance(inputs[0], list | tuple) else inputs
        call, pixel = self._prepare(inputs, settings)
        order = list(call.layouts)
        counts = Counter(name.split()[0] for name in order[1:])
        step = self.ours.step(call.arguments | {name: [True] * count for name, count in counts.items()})[0]
        _core.follow_itk(step, call.hidden, [call.layouts[name] for name in order])
        for name in call.images:
            _require_ordinary(call.resident(name))
        pixels = [call.resident(n).pixels if n in call.images else _core.Pixels.of_grid(call.input) for n in order]

        observers.invoke("StartEvent")
        observers.advance(0.0)
        output, results = _core.apply_followed(session, step, pixels, self._follower(filter, observers, settings))
        result = None if pixel is None else Resident(session, output, pixel)
        if result:
            session.compute(output)
        observers.advance(1.0)
        observers.invoke("EndEvent")

        if is_kept and self._measurements:
            _measurements.complete(self.name, results, list(call.input.spacing))
            further: dict[str, Function] = {}
            if "Coefficients" in results:
                field = functools.partial(_measurements.log_bias_field, results, settings["SplineOrder"])
                further["GetLogBiasFieldAsImage"] = field
            held = {id(call.images[name]): resident for name, resident in call.residents.items()}
            self.report(filter, results, settings, [held.get(id(each), each) for each in inputs], further)
        return result and result.pending()

    def _prepare(self, inputs: Sequence[Any], settings: dict[str, Any]) -> tuple[_calls.Call, int | None]:
        given = [each for each in inputs if isinstance(each, sitk.Image)]
        names = ["image", *self.ours.images]
        if self.ours.images and self.ours.parameters[names[-1]].count == _core.Count.ANY:
            names += [f"{names[-1]} {number}" for number in range(2, len(given))]
        if len(given) > len(names):
            raise Declined("it has too many inputs")
        images = dict(zip(names, given, strict=False))
        layouts = {name: _images.layout_of(image) for name, image in images.items()}
        pixel = self.output_of(inputs, settings)
        if not given:
            layouts["image"] = Layout.of([1] * inputs[0].GetDimension(), "uint8")
        output = layouts["image"].dtype if pixel is None else DTYPES[pixel]
        call = _calls.Call(self.ours, self.theirs, dict(settings), images, layouts, output, {"dtype": output})
        for place, value in enumerate(inputs, 1):
            if isinstance(value, sitk.Transform):
                call.settings["Transform"] = value
            elif not isinstance(value, sitk.Image):
                bind(self.theirs.Execute, inputs, {})
                name = f"constant{place}" if "constant1" in self.ours.parameters else "constant"
                if name not in self.ours.parameters or call.input.components > 1 or not isinstance(value, int | float):
                    raise Declined("there is no device path for this constant")
                call.arguments[name] = _calls.as_pixel("the constant", value, call.input.dtype)
        _calls.translate(call, self._defaults)
        return call, pixel

    def _follower(self, filter: Any, observers: Observers, settings: Mapping[str, Any]) -> Function:
        """For each iteration of demons or N4."""
        stops: list[None] = []
        if not observers.events or not _ITERATED.search(self.name):
            return lambda _: False
        # An observer cannot reach the device while this call has it.
        _images.fetch_all()
        if "StopRegistration" in self._methods:
            answer(filter, {"StopRegistration": lambda: stops.append(None)})

        def iterated(results: Results) -> bool:
            answer(filter, _measurements.getters(self.theirs, self._measurements, results))
            observers.invoke("IterationEvent")
            if "NumberOfIterations" in settings:
                observers.advance(min(results["ElapsedIterations"][0] / settings["NumberOfIterations"], 0.999))
            return bool(stops)

        return iterated


def _require_ordinary(image: Resident) -> None:
    """The library has rules of its own for NaN, and keeps the integers that ITK's doubles lose."""
    dtype = image.layout.dtype
    if image.layout.components == 1 and (dtype.kind == "f" or dtype.itemsize == 8):
        largest = max(map(abs, image.range))
        if math.isnan(largest) or (dtype.kind != "f" and largest > 2**53):
            raise Declined("a pixel is not finite, or too large for a double")
