"""Which devices the work runs on."""

from __future__ import annotations

import functools
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import _core, _progress

_lock = threading.RLock()
_sessions: dict[tuple[int, ...], _core.Session] = {}
_configured: tuple[int, ...] = ()
_current: _core.Session | None = None
_memory = 0


def chosen() -> tuple[int, ...]:
    """The indices of the devices in use."""
    with _lock:
        return _configured or tuple(_core.select_devices(os.environ.get("ITKCL_DEVICE", ""), "ITKCL_DEVICE"))


def has_double() -> bool:
    """Whether the devices in use have double precision. A Dask client with none plans for workers that have it."""
    return _have_double(_configured)


@functools.cache
def _have_double(configured: tuple[int, ...]) -> bool:
    """The argument is only the cache's key."""
    return all(device["double"] for device in devices() if device["default"])


def is_users_choice() -> bool:
    return bool(_configured or os.environ.get("ITKCL_DEVICE"))


def session_on(indices: tuple[int, ...]) -> _core.Session:
    with _lock:
        if indices not in _sessions:
            session = _core.Session(indices)
            session.set_memory_budget(_memory)
            _sessions[indices] = session
        return _sessions[indices]


def current() -> _core.Session:
    global _current
    if (session := _current) is None:
        with _lock:
            session = _current = session_on(chosen())
    return session


def all_sessions() -> dict[tuple[int, ...], _core.Session]:
    with _lock:
        current()
        return dict(_sessions)


def configure(
    *,
    device: int | str | Sequence[int | str] | None = None,
    memory: int | str | None = None,
    progress: bool | Callable[[str, float], object] | None = None,
) -> None:
    """Chooses the devices, their memory budget or the display of progress. What is not given stays as it is.

    Parameters
    ----------
    device
        An index into `devices()`, "gpu", "cpu" or part of a name; or several, to deal tiles to. The default is
        ITKCL_DEVICE, or else the best one. Images that exist move when they are next used.
    memory
        The most to hold on each device, in bytes or such as "512M". Larger work runs in tiles. 0 restores the default:
        ITKCL_MEMORY, or else three quarters of the device's memory, and half if that is the host's. Setting it
        also frees idle memory.
    progress
        Whether work that takes over two seconds shows its progress, on a terminal or in a notebook; by default it
        does. Or a function that is called in its place, on the working thread, with the work's name and the share done.
    """
    global _configured, _current, _memory
    budget = None if memory is None else 0 if memory == 0 else _core.parse_bytes(str(memory), "memory")
    with _lock:
        if device is not None:
            choice = ",".join(
                map(str, device if isinstance(device, Iterable) and not isinstance(device, str) else [device])
            )
            indices = tuple(_core.select_devices(choice, "device"))
            _current, _configured = session_on(indices), indices
        if progress is not None:
            _progress.setting = progress
        if budget is not None:
            _memory = budget
            for session in _sessions.values():
                session.set_memory_budget(budget)


def devices() -> list[dict[str, Any]]:
    """The OpenCL devices: index, name, type, platform, global_memory_bytes, double, usable, and default if in use."""
    try:
        defaults = chosen()
    except (ValueError, RuntimeError):
        # This function is how a user finds out why.
        defaults = ()
    keys = ("name", "type", "platform", "global_memory_bytes", "double", "usable")
    return [
        {"index": index, **dict(zip(keys, fields, strict=True)), "default": index in defaults}
        for index, fields in enumerate(_core.devices())
    ]
