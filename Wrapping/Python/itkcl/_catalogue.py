"""The library's descriptions of its filters, under Python's names, and Python's values as their parameters."""

from __future__ import annotations

import functools
import keyword
import numbers
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._core import Count, Kind, MaskRule
from ._layout import output_type
from ._transform import Transform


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
    elif isinstance(value, str) and re.fullmatch(r"[^,]*[\d.] *[^\W\d]+", value):
        # A length with its unit.
        yield value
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


class Plan(NamedTuple):
    """A call's arguments, and what bools among its inputs or as its dtype mean for its output."""

    arguments: dict[str, Any]
    gives_mask: bool = False
    needs_test: bool = False
    """Whether the output holds other values than 0 and 1 until NOT_ZERO has run on it."""


NOT_ZERO = ("expression", {"formula": "a != 0", "dtype": "uint8"})


@dataclass(frozen=True)
class Filter:
    name: str
    description: _core.Description
    parameters: dict[str, _core.Parameter]

    @functools.cached_property
    def images(self) -> list[str]:
        return [name for name, parameter in self.parameters.items() if parameter.kind == Kind.IMAGE]

    @functools.cached_property
    def grid(self) -> str:
        """The image parameter whose pixels are not read; empty if there is none."""
        return next((name for name, parameter in self.parameters.items() if parameter.gives_only_grid), "")

    def step(self, arguments: Mapping[str, Any]) -> tuple[_core.Step, list[Any]]:
        """The step, and the values of the image parameters that are given. None stands for a default."""
        step = _core.Step(self.description.name)
        for name, value in arguments.items():
            if name not in self.parameters and name != "dtype":
                suggestion = _core.suggestion(name, [*self.parameters, "dtype"])
                raise TypeError(f"{self.name}() has no parameter {name!r}. {suggestion}")
            if value is None:
                continue
            if name == "dtype":
                step.set_type(output_type(value))
            elif (parameter := self.parameters[name]).kind == Kind.TRANSFORM:
                step.set_transform(parameter.name, Transform(value)._held)
            elif parameter.kind != Kind.IMAGE:
                for text in _texts(f"{self.name}(): {name}", parameter, _plain(value)):
                    step.parse(parameter, text)
        given = [(name, image) for name in self.images for image in self.listed(name, arguments.get(name))]
        for name, _ in given:
            step.add_image(self.parameters[name].name)
        return step, [image for _, image in given]

    def listed(self, name: str, value: Any) -> list[Any]:
        """The images in an image parameter's value."""
        is_list = self.parameters[name].count == Count.ANY and type(value) in (list, tuple)
        return [] if value is None else list(value) if is_list else [value]

    def frozen(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """For a step that is made later or elsewhere: no value but an image's can change any more."""
        transforms = [name for name, parameter in self.parameters.items() if parameter.kind == Kind.TRANSFORM]
        return {
            name: value if name in self.images else Transform(value) if name in transforms else _plain(value)
            for name, value in arguments.items()
            if value is not None or name not in self.parameters
        }

    def plan(self, arguments: Mapping[str, Any], are_masks: Sequence[bool]) -> Plan:
        """How to run it on inputs of which these hold bools."""
        given = {name: value for name, value in arguments.items() if value is not None or name not in self.parameters}
        dtype = given.pop("dtype", None)
        if dtype is not None and np.dtype(dtype) == np.bool_:
            plan = self.plan(given, are_masks)
            return plan._replace(gives_mask=True, needs_test=plan.needs_test or not plan.gives_mask)
        if not are_masks[0]:
            return Plan({**given, "dtype": dtype})
        rule, is_exact = self.description.keeps_mask, self.description.accuracy.is_exact
        kinds = (Kind.INPUT_PIXEL, Kind.OUTPUT_PIXEL)
        values = [np.ravel(given[name]) for name, p in self.parameters.items() if p.kind in kinds and name in given]
        gives_mask = rule == MaskRule.FIRST_INPUT or (rule == MaskRule.ALL_INPUTS and all(are_masks))
        gives_mask = gives_mask and dtype is None and all(np.isin(value, (0, 1)).all() for value in values)
        if dtype is None and rule == MaskRule.NEVER and self.description.accuracy.is_rounded:
            # An average of bools is a fraction.
            dtype = "float32" if self.description.keeps_type else None
        defaults = {
            name: p.mask_default if p.kind == Kind.CHOICE else int(p.mask_default)
            for name, p in self.parameters.items()
            if p.mask_default is not None
        }
        # Splines and sincs overshoot.
        needs_test = gives_mask and not is_exact and given.get("interpolator", "nearest") in ("bspline", "sinc")
        return Plan({**defaults, **given, "dtype": dtype}, gives_mask, needs_test)


FILTERS = {
    snake_case(description.name): Filter(
        snake_case(description.name), description, {snake_case(p.name): p for p in description.parameters}
    )
    for description in _core.descriptions()
}


def find(name: str) -> Filter:
    if name not in FILTERS:
        raise ValueError(f"There is no filter {name!r}. {_core.suggestion(str(name), list(FILTERS))}")
    return FILTERS[name]
