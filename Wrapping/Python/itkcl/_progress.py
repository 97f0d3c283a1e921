"""Shows how far long work has come, on a terminal or in a notebook."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any, TypeAlias

from . import _core

Setting: TypeAlias = bool | Callable[[str, float], object]

QUIET_SECONDS = 2.0
REDRAW_SECONDS = 0.2
_WIDTH = 20

setting: Setting = True


class _Line:
    """One line of standard error, which is gone when the work is done."""

    def __init__(self) -> None:
        self._length = 0

    def show(self, text: str) -> None:
        print(f"\r{text:{self._length}}\r", end="", file=sys.stderr, flush=True)
        self._length = len(text)


class _Output:
    """The same among a cell's outputs."""

    def __init__(self) -> None:
        self._handle: Any = sys.modules["IPython"].display.DisplayHandle()
        self._handle.display({"text/plain": ""}, raw=True)

    def show(self, text: str) -> None:
        self._handle.update({"text/plain": text}, raw=True)


class _Work:
    def __init__(self) -> None:
        self._start = time.monotonic()
        self._next = self._start + QUIET_SECONDS
        self._done = 0.0
        self._place: _Line | _Output | None = None

    def advance(self, label: str, done: float) -> None:
        self._done = max(self._done, done)
        if (now := time.monotonic()) >= self._next:
            self._next = now + REDRAW_SECONDS
            self._place = self._place or _place()
            if self._place:
                bar = f" [{'#' * int(self._done * _WIDTH):{_WIDTH}}] {self._done:4.0%}" if self._done else ""
                self._place.show(f"{label}{bar} {now - self._start:.0f} s")

    def end(self) -> None:
        if self._place:
            self._place.show("")


_work: _Work | None = None


def _place() -> _Line | _Output | None:
    if "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        return _Output()
    return _Line() if getattr(sys.stderr, "isatty", bool)() else None


def _report(label: str, done: float | None) -> None:
    """The extension module calls this up to 25 times a second, and with None at the end."""
    global _work
    if callable(setting):
        if done is not None:
            setting(label or "Computing", done)
    elif setting and threading.current_thread() is threading.main_thread():
        work = _work or _Work()
        _work = None if done is None else work
        work.end() if done is None else work.advance(label or "Computing", done)


_core.set_progress(_report)
