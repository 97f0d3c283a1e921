"""SimpleITK's extension module.

SimpleITK's functions and methods look theirs up there at each call. So replacing those reaches every way of calling a
filter, and leaves signatures, classes and names that were imported earlier as they are.
"""

import functools
import importlib
import numbers
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

Function: TypeAlias = Callable[..., Any]

sitk: Any = importlib.import_module("SimpleITK")
proxies: Any = importlib.import_module("SimpleITK.SimpleITK")
native: Any = proxies._SimpleITK

REAL: dict[str, Function] = dict(vars(native))
"""The extension module's own functions, such as "Median" and "MedianImageFilter_Execute"."""

ANSWERS = "_itkcl_answers"


@dataclass
class Constant:
    """A getter."""

    value: Any

    def __call__(self) -> Any:
        return self.value


def execute(filter: Any, *inputs: Any) -> Any:
    """Runs one of SimpleITK's filter objects in SimpleITK."""
    return REAL[f"{filter.GetName()}_Execute"](filter, *inputs)


def answer(filter: Any, answers: Mapping[str, Function]) -> None:
    """These take the place of some of an object's methods, until it is executed again."""
    for method in answers:
        _intercept(next(owner.__name__ for owner in type(filter).__mro__ if _has(owner, method)), method)
    vars(filter).setdefault(ANSWERS, {}).update(answers)


def _has(owner: type, method: str) -> bool:
    return f"{owner.__name__}_{method}" in REAL


@functools.cache
def _intercept(owner: str, method: str) -> None:
    real = REAL[f"{owner}_{method}"]

    def intercepted(self: Any, *arguments: Any) -> Any:
        own = vars(self).get(ANSWERS, {}).get(method)
        return own(*arguments) if own else real(self, *arguments)

    setattr(native, f"{owner}_{method}", intercepted)


class Argument(NamedTuple):
    type: str
    name: str
    default: str

    def takes(self, value: Any) -> bool:
        """Enough to tell overloads apart, and to refuse what a setter would take but the function does not."""
        if self.type in ("Image", "Transform"):
            return isinstance(value, getattr(sitk, self.type))
        if re.fullmatch(r"(unsigned )?int|u?int\d+_t", self.type):
            return isinstance(value, numbers.Integral)
        is_many = hasattr(value, "__len__") and not isinstance(value, str)
        return is_many == (self.type.startswith("Vector") or self.type.endswith("Map"))


@functools.cache
def prototypes(function: Function) -> list[list[Argument]]:
    """The overloads of a function or a method. Only its text has them."""
    overloads = []
    for text in re.findall(rf"^\s*{function.__name__}\((.*)\)(?: -> .*)?$", function.__doc__ or "", re.M):
        text = text.replace("::min()", "::min").replace("::max()", "::max")
        while (shorter := re.sub(r"<[^<>]*>|\([^()]*\)", "", text)) != text:
            text = shorter
        fields = [re.fullmatch(r"\s*(.*) (\w+)(?:=(.*))?", field) for field in text.split(",") if field]
        overloads.append([Argument(*match.groups("")) for match in fields if match and match[2] != "self"])
    return overloads


def bind(function: Function, values: Sequence[Any], keywords: Mapping[str, Any]) -> dict[Argument, Any]:
    """The given arguments of the first overload that takes them, in its order."""
    for overload in prototypes(function):
        bound = dict(zip(overload, values, strict=False))
        bound |= {each: keywords[each.name] for each in overload[len(values) :] if each.name in keywords}
        is_complete = len(bound) == len(values) + len(keywords) and all(a in bound or a.default for a in overload)
        is_allowed = not keywords or len(prototypes(function)) == 1
        if is_complete and is_allowed and all(argument.takes(value) for argument, value in bound.items()):
            return bound
    raise TypeError(f"{function.__name__} takes no such arguments")


def with_defaults(owner: type, method: str, values: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """All of a method's arguments by name, for one that has no overloads."""
    words = {"True": 1, "False": 0, "std::vector": (), "std::numeric_limits::min": sys.float_info.min}
    words["std::numeric_limits::max"] = sys.float_info.max

    def value_of(text: str) -> Any:
        name = text.rpartition("::")[2]
        found = words.get(text, getattr(owner, name, getattr(sitk, name, None)))
        return float(text) if found is None else found

    arguments = prototypes(getattr(owner, method))[0]
    given = dict(zip((argument.name for argument in arguments), values, strict=False)) | dict(keywords)
    return {each.name: given[each.name] if each.name in given else value_of(each.default) for each in arguments}
