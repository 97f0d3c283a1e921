"""The commands that observe SimpleITK's filters. SimpleITK does not give them back, so they are noted as they come."""

import weakref
from collections.abc import Collection
from typing import Any

from ._native import REAL, Function, answer, sitk
from ._report import Declined

_COMMANDS = "_itkcl_commands"
_NAMES = ("Any", "Abort", "Delete", "End", "Iteration", "MultiResolutionIteration", "Progress", "Start", "User")
_EVENTS = {f"{name}Event": getattr(sitk, f"sitk{name}Event") for name in _NAMES}


class Stopped(RuntimeError):
    """An observer has ended the call, so SimpleITK must not make it again."""


def add_command(self: Any, event: int, command: Any) -> Any:
    tag = REAL["ProcessObject_AddCommand"](self, event, command)
    # SimpleITK keeps a function alive, but forgets a Command when that is deleted.
    noted = weakref.ref(command) if isinstance(command, sitk.Command) else lambda: command
    vars(self).setdefault(_COMMANDS, []).append((event, noted))
    return tag


def remove_all_commands(self: Any) -> Any:
    vars(self).pop(_COMMANDS, None)
    return REAL["ProcessObject_RemoveAllCommands"](self)


HOOKS: dict[str, Function] = {
    "ProcessObject_AddCommand": add_command,
    "ProcessObject_RemoveAllCommands": remove_all_commands,
}


class Observers:
    """A filter's observers during one run."""

    def __init__(self, filter: Any, further_events: Collection[str] = ()) -> None:
        self._commands = vars(filter).get(_COMMANDS, [])
        self.events = {name for name, event in _EVENTS.items() if filter.HasCommand(event)}
        noted = {event for event, _ in self._commands}
        for name in sorted(self.events):
            if name in ("AnyEvent", "DeleteEvent", "IterationEvent") and name not in further_events:
                raise Declined(f"it has an observer of {name}")
            if _EVENTS[name] not in noted:
                raise Declined("it had an observer before the accelerator was installed")
        self._state = state = {"progress": 0.0, "is_aborted": False}
        if self.events:
            answer(filter, {"GetProgress": lambda: state["progress"], "Abort": lambda: state.update(is_aborted=True)})

    def invoke(self, name: str) -> None:
        for event, noted in list(self._commands):
            if event == _EVENTS[name] and (command := noted()) is not None:
                try:
                    command.Execute() if isinstance(command, sitk.Command) else command()
                except Exception as error:
                    raise Stopped("There was an error executing the Command Callable.") from error

    def advance(self, progress: float) -> None:
        self._state["progress"] = progress
        self.invoke("ProgressEvent")
        if self._state["is_aborted"] and progress < 1:
            self.invoke("AbortEvent")
            raise Stopped("Filter execution was aborted by an external request: AbortGenerateData was set.")
