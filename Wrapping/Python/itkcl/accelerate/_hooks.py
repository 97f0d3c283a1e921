"""What takes the place of SimpleITK's functions, and decides where each call runs."""

import os
import re
import time
from collections.abc import Iterator
from typing import Any

from .._catalogue import FILTERS
from . import _observers, _registration
from ._filters import Catalogued, Substitute, their_class
from ._images import fetch, fetch_all
from ._native import ANSWERS, REAL, Function, native, proxies, sitk
from ._report import MODE, Declined, leave, note
from ._shapes import Shapes
from ._speed import Rule, rule_for

_installed: list[str] = []


def _hook(name: str, key: str, rule: Rule | None, on_device: Function) -> Function:
    real, executes = REAL[key], key.endswith("_Execute")

    def hook(*arguments: Any, **keywords: Any) -> Any:
        if executes:
            vars(arguments[0]).pop(ANSWERS, None)
        reason: Exception
        if rule and MODE.minimum_pixels and (text := rule((*arguments, *keywords.values()) if keywords else arguments)):
            if not MODE.profile:
                return real(*arguments, **keywords)
            reason = Declined(text)
        else:
            start = time.perf_counter()
            try:
                result = on_device(arguments, keywords)
            except _observers.Stopped as stop:
                raise RuntimeError(str(stop)) from stop.__cause__
            except Exception as error:
                # Its traceback would keep images on the device.
                reason = error.with_traceback(None)
            else:
                note(name, "device", start)
                return result
            if executes:
                vars(arguments[0]).pop(ANSWERS, None)
        for each in (*arguments, *keywords.values()):
            fetch(each)
        return leave(name, reason, real, *arguments, **keywords)

    return hook


def _hooks_for(substitute: Substitute, rule: Rule) -> Iterator[tuple[str, Function]]:
    name, key = substitute.name, f"{substitute.theirs.__name__}_Execute"
    yield key, _hook(name, key, rule, lambda values, _: substitute.execute(values[0], values[1:]))
    if name in REAL:
        yield name, _hook(name, name, rule, lambda *given: substitute.call(getattr(proxies, name), *given))


def _lack(*_: Any) -> None:
    raise Declined("itkcl has no such filter")


def _hooks_for_the_rest() -> Iterator[tuple[str, Function]]:
    for owner, kind in vars(proxies).items():
        if isinstance(kind, type) and issubclass(kind, sitk.ImageFilter) and not re.search("Source|Initial", owner):
            name = Substitute(kind).name
            yield from ((key, _hook(name, key, None, _lack)) for key in (f"{owner}_Execute", name) if key in REAL)


def _all_hooks() -> Iterator[tuple[str, Function]]:
    if MODE.profile or MODE.strict:
        yield from _hooks_for_the_rest()
    for filter in FILTERS.values():
        description = filter.description
        if theirs := their_class(description):
            yield from _hooks_for(Catalogued(theirs, filter), rule_for(description.name, description.family))
    shapes = Shapes(sitk.LabelShapeStatisticsImageFilter)
    yield from _hooks_for(shapes, rule_for(shapes.name, ""))
    for method, run in (("Execute", _registration.execute), ("MetricEvaluate", _registration.metric_evaluate)):
        key, name = f"ImageRegistrationMethod_{method}", f"ImageRegistrationMethod.{method}".removesuffix(".Execute")
        rule = rule_for("ImageRegistration" if method == "Execute" else method, "")
        yield key, _hook(name, key, rule, lambda values, _, run=run: run(values[0], values[1:]))


def install(profile: bool, strict: bool) -> None:
    minimum = os.environ.get("ITKCL_MINIMUM_PIXELS") or "262144"
    if not minimum.isdecimal():
        raise ValueError(f'ITKCL_MINIMUM_PIXELS: "{minimum}" is not valid. Write a whole number, 0 or more.')
    uninstall()
    MODE.profile, MODE.strict, MODE.minimum_pixels = profile, strict, 0 if strict else int(minimum)
    # These only take notes. They stay, so that the notes are whole if it is installed again.
    vars(native).update(_observers.HOOKS | _registration.HOOKS)
    hooks = dict(_all_hooks())
    vars(native).update(hooks)
    _installed[:] = hooks


def _forgetting(real: Function) -> Function:
    def execute(self: Any, *arguments: Any) -> Any:
        vars(self).pop(ANSWERS, None)
        return real(self, *arguments)

    return execute


def uninstall() -> None:
    fetch_all()
    MODE.profile = MODE.strict = False
    # A filter's measurements from the device must not outlive its next run.
    vars(native).update({key: _forgetting(REAL[key]) if key.endswith("_Execute") else REAL[key] for key in _installed})
    _installed.clear()
