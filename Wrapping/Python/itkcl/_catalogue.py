"""The library's descriptions of its filters, under Python's names, and Python's values as their parameters."""

from __future__ import annotations

import keyword
import numbers
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _core
from ._core import Count, Kind
from ._layout import pixel_type
from ._transform import Transform

# Each output pixel of these is one of the input's, or 0.
_PICKING = {"constant_pad", "mirror_pad", "zero_flux_neumann_pad", "crop", "extract", "region_of_interest", "shrink"}
_PICKING |= {"flip", "permute_axes", "median", "rank", "maximum_projection", "minimum_projection"}


def snake_case(name: str) -> str:
    """As ITK's Python package spells it."""
    name = re.sub("([a-z0-9])([A-Z])", r"\1_\2", re.sub("(.)([A-Z][a-z]+)", r"\1_\2", name)).lower()
    return f"{name}_" if keyword.iskeyword(name) else name


def _plain(value: Any) -> Any:
    """A copy made of lists and Python's own numbers."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, str | bytes) or not hasattr(value, "__len__") or not hasattr(value, "__getitem__"):
        return value
    # ITK's sizes and indices can only be subscripted.
    return [_plain(value[i]) for i in range(len(value))]


def _words(subject: str, value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _words(subject, item)
    elif isinstance(value, numbers.Real):
        yield str(int(value)) if isinstance(value, numbers.Integral) else repr(float(value))
    else:
        raise TypeError(f"{subject} takes numbers, not {type(value).__name__}.")


def _texts(subject: str, parameter: _core.Parameter, value: Any) -> list[str]:
    """As the command line would have it, so that both share the checks and the messages. No digit is lost."""
    if parameter.kind in (Kind.CHOICE, Kind.STRING):
        if isinstance(value, Mapping):
            pairs = [
                f"{key}={'='.join(_words(subject, item))}"
                if isinstance(key, str)
                else ":".join(_words(subject, [key, item]))
                for key, item in value.items()
            ]
            return [",".join(pairs)] if pairs else []
        return [str(value)]
    are_points = parameter.count == Count.POINTS and isinstance(value, list) and all(isinstance(v, list) for v in value)
    return [",".join(_words(subject, point)) for point in (value if are_points else [value])]


@dataclass(frozen=True)
class Filter:
    name: str
    description: _core.Description
    parameters: dict[str, _core.Parameter]

    @property
    def images(self) -> list[str]:
        return [name for name, parameter in self.parameters.items() if parameter.kind == Kind.IMAGE]

    def works_on_masks(self) -> bool:
        """Whether its objects have the value foreground_value, which is by default the type's highest."""
        value = self.parameters.get("foreground_value")
        return value is not None and value.kind == Kind.INPUT_PIXEL and value.default == "highest"

    def step(self, arguments: Mapping[str, Any]) -> tuple[_core.Step, list[Any]]:
        """The step, and the values of the image parameters that are given. None stands for a default."""
        step = _core.Step(self.description.name)
        for name, value in arguments.items():
            if name not in self.parameters and name != "dtype":
                nearest = _core.nearest(name, [*self.parameters, "dtype"])
                raise TypeError(f"{self.name}() has no parameter {name!r}. Did you mean {nearest}?")
            if value is None:
                continue
            if name == "dtype":
                step.set_type(pixel_type(value))
            elif (parameter := self.parameters[name]).kind == Kind.TRANSFORM:
                step.set_transform(parameter.name, Transform(value)._held)
            elif parameter.kind != Kind.IMAGE:
                for text in _texts(f"{self.name}(): {name}", parameter, _plain(value)):
                    step.parse(parameter, text)
        given = [name for name in self.images if arguments.get(name) is not None]
        for name in given:
            step.add_image(self.parameters[name].name)
        return step, [arguments[name] for name in given]

    def frozen(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """For a step that is made later or elsewhere: no value but an image's can change any more."""
        transforms = [name for name, parameter in self.parameters.items() if parameter.kind == Kind.TRANSFORM]
        return {
            name: value if name in self.images else Transform(value) if name in transforms else _plain(value)
            for name, value in arguments.items()
            if value is not None or name not in self.parameters
        }

    def for_mask(self, arguments: Mapping[str, Any]) -> tuple[Mapping[str, Any], bool]:
        """The arguments for an input of bools, whose objects are 1, and whether the output holds bools too."""
        if self.name in _PICKING:
            return arguments, all(arguments.get(name) is None for name in ("dtype", "constant", "decay_base"))
        if not self.works_on_masks() or arguments.get("foreground_value") is not None:
            return arguments, False
        values = [name for name, p in self.parameters.items() if p.kind in (Kind.INPUT_PIXEL, Kind.OUTPUT_PIXEL)]
        keeps_values = all(arguments.get(name) is None for name in (*values, "dtype"))
        return {**arguments, "foreground_value": 1}, keeps_values and not self.description.gives_labels


FILTERS = {
    snake_case(description.name): Filter(
        snake_case(description.name), description, {snake_case(p.name): p for p in description.parameters}
    )
    for description in _core.descriptions()
}


def find(name: str) -> Filter:
    if name not in FILTERS:
        raise ValueError(f"There is no filter {name!r}. Did you mean {_core.nearest(str(name), list(FILTERS))}?")
    return FILTERS[name]
