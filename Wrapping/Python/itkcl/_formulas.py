"""NumPy's arithmetic and comparisons as OpenCL C expressions, which fuse with the point-wise filters beside them."""

import math
import operator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _session
from ._layout import pixel_type

Type: TypeAlias = np.dtype[Any]
Number: TypeAlias = int | float | np.generic

_BOOL = np.dtype(bool)
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"==": operator.eq, "!=": operator.ne}

_ROUNDS_DOWN = "({r} != 0 && ({r} < 0) != ({{y}} < 0))"
_REAL = {
    "**": "pow({x}, {y})",
    "//": "{y} == 0 ? {x} / {y} : rint(({x} - fmod({x}, {y})) / {y}) - " + _ROUNDS_DOWN.format(r="fmod({x}, {y})"),
    "%": "fmod({x}, {y}) + (" + _ROUNDS_DOWN.format(r="fmod({x}, {y})") + " ? {y} : 0)",
}
# {d} is the divisor, or 1 where dividing by it could trap.
_INTEGER = {
    "//": "{y} == {d} ? {x} / {d} - " + _ROUNDS_DOWN.format(r="{x} % {d}") + " : {y} == 0 ? 0 : ({T})(0 - ({U}){x})",
    "%": "{x} % {d} + (" + _ROUNDS_DOWN.format(r="{x} % {d}") + " ? {y} : 0)",
}

METHODS = {
    **{name: (method, f"r{method}") for name, method in [("add", "add"), ("subtract", "sub"), ("multiply", "mul")]},
    **{name: (method, f"r{method}") for name, method in [("divide", "truediv"), ("floor_divide", "floordiv")]},
    **{name: (method, f"r{method}") for name, method in [("remainder", "mod"), ("power", "pow")]},
    **{f"bitwise_{method}": (method, f"r{method}") for method in ("and", "or", "xor")},
    **{"less": ("lt", "gt"), "less_equal": ("le", "ge"), "greater": ("gt", "lt"), "greater_equal": ("ge", "le")},
    **{"equal": ("eq", "eq"), "not_equal": ("ne", "ne")},
    **{"negative": ("neg", ""), "absolute": ("abs", ""), "invert": ("invert", "")},
}
"""The ufuncs that are operators: the method of an image on the left, and of one on the right."""

_BUILT_IN = "sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan sinh cosh tanh fabs"
FUNCTIONS: dict[str, tuple[str, str | None]] = {
    **{name: (name + "({x})", None) for name in _BUILT_IN.split()},
    **{f"arc{name}": (f"a{name}({{x}})", None) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{name: (name + "({x})", "{x}") for name in ("floor", "ceil", "trunc", "rint")},
    **{name: (name + "({x}) != 0", "0") for name in ("isnan", "isinf")},
    **{name: (name + "({x}, {y})", None) for name in ("hypot", "copysign")},
    "arctan2": ("atan2({x}, {y})", None),
    "isfinite": ("isfinite({x}) != 0", "1"),
    "positive": ("{x}", "{x}"),
    "square": ("{x} * {x}", "({U}){x} * ({U}){x}"),
    "sign": ("{x} > 0 ? 1 : {x} < 0 ? -1 : fabs({x})", "({x} > 0) - ({x} < 0)"),
    "minimum": ("{x} < {y} || isnan({x}) ? {x} : {y}", "min({x}, {y})"),
    "maximum": ("{x} > {y} || isnan({x}) ? {x} : {y}", "max({x}, {y})"),
    "fmin": ("fmin({x}, {y})", "min({x}, {y})"),
    "fmax": ("fmax({x}, {y})", "max({x}, {y})"),
    "logical_not": ("{x} == 0", "{x} == 0"),
    **{f"logical_{n}": (f"({{x}} != 0) {s} ({{y}} != 0)",) * 2 for n, s in [("and", "&"), ("or", "|"), ("xor", "^")]},
}
"""The other ufuncs that run on the device: the text for reals, and for integers."""


class Formula(NamedTuple):
    """Of the images a and b, and the number k."""

    text: str
    type: Type
    constant: np.generic | None = None


def _c_name(dtype: Type) -> str:
    held = np.dtype(pixel_type(dtype))
    if held.kind == "f":
        return "float" if held.itemsize == 4 else "double"
    return ("u" if held.kind == "u" else "") + {1: "char", 2: "short", 4: "int", 8: "long"}[held.itemsize]


def _unsigned(dtype: Type) -> str:
    """Signed overflow is undefined in a kernel."""
    return "ulong" if dtype.itemsize == 8 else "uint"


def on_device(dtype: Type) -> Type:
    """The type for a result that NumPy's rules give this one."""
    held = np.dtype(pixel_type(dtype))
    return np.dtype("float32") if held == np.float64 and not _session.has_double() else held


def common_type(sign: str, image: Type, other: Type | Number) -> Type:
    """By NumPy 2's rules: a Python number takes the image's type unless it is of a higher kind."""
    if isinstance(other, np.dtype | np.generic):
        dtype = np.promote_types(image, other if isinstance(other, np.dtype) else other.dtype)
    elif isinstance(other, float):
        dtype = image if image.kind == "f" else np.dtype("float64")
    else:
        dtype = np.dtype("int64") if image == _BOOL and not isinstance(other, bool) else image
    if sign == "/" and dtype.kind != "f":
        return on_device(np.dtype("float64"))
    if dtype == _BOOL:
        return np.dtype("int8") if sign in ("//", "%", "**") else dtype
    return on_device(dtype)


def as_constant(number: Number, dtype: Type) -> np.generic:
    if dtype.kind in "iu" and not np.iinfo(dtype).min <= int(number) <= np.iinfo(dtype).max:
        raise OverflowError(f"{number} does not fit the image's type, {dtype}. Use itkcl.cast first.")
    constant: np.generic = np.dtype(pixel_type(dtype)).type(number)
    return constant


def _compare_integers(sign: str, image: Type, number: float) -> Formula:
    """Exact, and with no need of double precision."""
    limits = np.iinfo(pixel_type(image))
    if not limits.min <= number <= limits.max or (number != math.floor(number) and sign in ("==", "!=")):
        return Formula(str(int(_COMPARISONS[sign](limits.min, number))), _BOOL)
    if number != math.floor(number):
        sign = "<=" if "<" in sign else ">"
    return Formula(f"a {sign} k", _BOOL, limits.dtype.type(math.floor(number)))


def _compare_floats(sign: str, number: float) -> Formula:
    """Exact for float32 pixels and a number that they may not hold."""
    with np.errstate(over="ignore"):
        nearest = np.float32(number)
    if float(nearest) != number and not math.isnan(number):
        if sign in ("==", "!="):
            return Formula(str(int(sign == "!=")), _BOOL)
        sign = sign[0] + ("=" if (sign[0] == "<") == (float(nearest) < number) else "")
    return Formula(f"a {sign} k", _BOOL, nearest)


def _compare_mixed(sign: str, image: Type, other: Type) -> Formula:
    """Exact for float32 pixels and integers: only where an integer rounds to the float do its other bits count."""
    whole = "ulong" if "u" in image.kind + other.kind and 8 in (image.itemsize, other.itemsize) else "long"
    return Formula(f"(float)a != (float)b ? (float)a {sign} (float)b : CAST({whole}, a) {sign} CAST({whole}, b)", _BOOL)


def binary(sign: str, image: Type, other: Type | Number, is_reflected: bool) -> Formula:
    """`other` is the type of b, or the number. Comparisons are never reflected. Powers of integers have no formula."""
    if sign in _COMPARISONS and image.kind != "f" and not isinstance(other, np.dtype):
        return _compare_integers(sign, image, other.item() if isinstance(other, np.generic) else other)
    if sign in _COMPARISONS and image == np.float32 and isinstance(other, np.generic):
        return _compare_floats(sign, float(other.item()))
    dtype = common_type(sign, image, other)
    if sign in _COMPARISONS and isinstance(other, np.dtype) and dtype.kind == "f":
        if "f" not in image.kind + other.kind:
            # No integer type holds both a uint64 and a signed value.
            signed, pair = ("a", (-1, 0)) if image.kind == "i" else ("b", (0, -1))
            return Formula(f"{signed} < 0 ? {int(_COMPARISONS[sign](*pair))} : (ulong)a {sign} (ulong)b", _BOOL)
        if dtype != np.promote_types(image, other):
            return _compare_mixed(sign, image, other)
    constant = None if isinstance(other, np.dtype) else as_constant(other, dtype)
    name, unsigned = _c_name(dtype), _unsigned(dtype)
    x, y = f"(({name})a)", f"(({name}){'b' if constant is None else 'k'})"
    if is_reflected:
        x, y = y, x
    if sign in _COMPARISONS:
        return Formula(f"{x} {sign} {y}", _BOOL, constant)
    if (dtype.kind == "f" and sign in "&|^") or (dtype == _BOOL and sign == "-"):
        raise TypeError(f"The operator {sign} does not take {dtype} pixels.")
    if dtype == _BOOL:
        text = f"({x} {sign} {y}) != 0"
    elif dtype == np.float32 and sign == "/":
        text = f"QUOTIENT({x}, {y})"
    elif dtype.kind == "f":
        is_square = sign == "**" and not is_reflected and constant is not None and constant == 2
        text = f"{x} * {x}" if is_square else _REAL.get(sign, "{x} {sign} {y}").format(x=x, y=y, sign=sign)
    else:
        divisor = f"({y} == 0{f' || {y} == -1' if dtype.kind == 'i' else ''} ? 1 : {y})"
        text = _INTEGER.get(sign, "({U}){x} {sign} ({U}){y}").format(x=x, y=y, sign=sign, d=divisor, T=name, U=unsigned)
    return Formula(text, dtype, constant)


def unary(sign: str, image: Type) -> Formula:
    negative = f"0 - ({_unsigned(image)})a"
    texts = {
        "b": {"~": "a == 0", "abs": "a"},
        "f": {"-": "-a", "abs": "fabs(a)"},
        "c": {"-": "-a"},
        "i": {"-": negative, "~": "~a", "abs": f"a < 0 ? {negative} : a"},
        "u": {"-": negative, "~": "~a", "abs": "a"},
    }[image.kind]
    if sign not in texts:
        raise TypeError(f"The operator {sign} does not take {image} pixels.")
    return Formula(texts[sign], image)


def cast(image: Type, wanted: Type) -> Formula:
    """Integers wrap around."""
    text = "a != 0" if wanted == _BOOL else "a" if "f" in image.kind + wanted.kind else f"({_c_name(wanted)})a"
    return Formula(text, wanted)


def function(ufunc: np.ufunc, image: Type, other: Type | Number | None, is_reflected: bool) -> Formula | None:
    """`other` is the type of b, the number, or None for a function of one value. float16 becomes float32."""
    is_logical = ufunc.__name__.startswith("logical")
    if is_logical and other is not None and not isinstance(other, np.dtype):
        other = np.bool_(other)
    second: Any = np.result_type(other) if isinstance(other, np.dtype | np.generic | bool) else type(other)
    given = [image] if other is None else [image, second]
    if np.dtype(given[-1]).kind == "c":
        return None
    types = ufunc.resolve_dtypes((*(given[::-1] if is_reflected else given), None))
    work, output = (dtype if dtype == _BOOL else on_device(dtype) for dtype in (types[0], types[-1]))
    constant = None if other is None or isinstance(other, np.dtype) else as_constant(other, work)
    x, y = "a", "b" if constant is None else "k"
    if not is_logical:
        x, y = f"(({_c_name(work)}){x})", f"(({_c_name(work)}){y})"
    text = FUNCTIONS[ufunc.__name__][work.kind != "f"]
    x, y = (y, x) if is_reflected else (x, y)
    return Formula(text.format(x=x, y=y, U=_unsigned(work)), output, constant) if text else None
