"""Where calls ran, and why."""

import atexit
import sys
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ._native import Function


class Declined(Exception):
    """Says why a call that may well be valid is left to SimpleITK."""


@dataclass
class Mode:
    profile: bool = False
    strict: bool = False
    minimum_pixels: int = 0
    """With 0, no call is left to SimpleITK for being faster there."""


MODE = Mode()
_calls: Counter[str] = Counter()
_seconds: dict[str, float] = {"device": 0.0, "download": 0.0, "SimpleITK": 0.0}


def note(name: str, place: str, start: float, reason: str = "") -> None:
    """`start` is from time.perf_counter()."""
    if MODE.profile:
        seconds = time.perf_counter() - start
        _calls[place] += 1
        _seconds[place] += seconds
        print(f"itkcl: {name:<36} {place:<9} {1000 * seconds:10.2f} ms  {reason}".rstrip(), file=sys.stderr)


def leave(name: str, reason: Exception, real: Function, /, *arguments: Any, **keywords: Any) -> Any:
    """Makes the call in SimpleITK. A strict run ends here, but a wrong call still gets SimpleITK's own exception."""
    text = " ".join(str(reason).split()).rstrip(".")
    result = None
    if not MODE.strict or not isinstance(reason, Declined):
        start = time.perf_counter()
        try:
            result = real(*arguments, **keywords)
        finally:
            note(name, "SimpleITK", start, text)
    if MODE.strict:
        raise RuntimeError(f"{name} cannot run on the device: {text}.") from None
    return result


@atexit.register
def _summarize() -> None:
    if MODE.profile:
        print(
            f"itkcl: {_calls['device']} calls on the device took {_seconds['device']:.3f} s, "
            f"{_calls['download']} downloads {_seconds['download']:.3f} s, "
            f"and {_calls['SimpleITK']} calls in SimpleITK {_seconds['SimpleITK']:.3f} s.",
            file=sys.stderr,
        )
