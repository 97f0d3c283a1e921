"""A function for each filter that the library describes. The build writes their stubs."""

from . import _calls, _catalogue, _signatures

_functions = {_signatures.attribute_name(f): _calls.function_for(f) for f in _catalogue.FILTERS.values()}
globals().update(_functions)
__all__ = [name for name in _functions if not name.startswith("_")]
