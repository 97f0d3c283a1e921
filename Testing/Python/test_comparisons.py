"""The comparisons as filters, against Python's own, which are exact between integers and reals."""

import itertools
import math
import operator

import numpy as np
import pytest
from conftest import IS_FULL_RUN
from support import assert_equal

import itkcl

RELATIONS = {
    "less": operator.lt,
    "not_equal": operator.ne,
    "greater_equal": operator.ge,
    "equal": operator.eq,
    "greater": operator.gt,
    "less_equal": operator.le,
}
TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"]
PAIRS = [pair.split() for pair in ["i1 u1", "i4 u4", "u8 i2", "i4 f4", "f4 u8", "f8 i8", "f4 f8"]]
NUMBERS = [
    sign * (2**bits + near) for bits in (0, 7, 8, 24, 31, 32, 53, 63, 64) for near in (-1, 0, 1) for sign in (1, -1)
]
NUMBERS += [0.1, 0.5, -0.5, -1.5, 255.5, 1e300, -1e300, math.inf, -math.inf]


def values(dtype):
    if dtype[0] == "f":
        with np.errstate(over="ignore"):
            return np.array([*map(float, NUMBERS), math.nan, np.finfo(dtype).max]).astype(dtype)
    return np.array(
        [n for n in NUMBERS if isinstance(n, int) and np.iinfo(dtype).min <= n <= np.iinfo(dtype).max], dtype
    )


def expected(relation, first, second):
    with np.errstate(invalid="ignore"):
        return np.frompyfunc(relation, 2, 1)(np.array(first, object), np.array(second, object)).astype("uint8")


def check(image, first, second, **operand):
    inputs = [getattr(itkcl, name)(image, **operand) for name in RELATIONS]
    # As components of one image they share a kernel.
    ours = itkcl.compose(*inputs)
    assert_equal(ours, np.stack([expected(relation, first, second) for relation in RELATIONS.values()], -1))


@pytest.mark.parametrize(("first", "second"), list(itertools.product(TYPES, TYPES)) if IS_FULL_RUN else PAIRS)
def test_two_images(first, second):
    a, b = np.meshgrid(values(first), values(second))
    check(itkcl.Image(a), a, b, input2=itkcl.Image(b))


@pytest.mark.parametrize("dtype", TYPES if IS_FULL_RUN else ["u1", "i8", "u8", "f4"])
def test_a_constant(dtype):
    array = values(dtype)[None]
    image = itkcl.Image(array)
    for number in NUMBERS:
        # An integer that 64 bits do not hold is read as a double.
        number = number if -(2**63) <= number < 2**64 else float(number)
        held = np.dtype(dtype).type(number).item() if dtype[0] == "f" and abs(number) < 1e38 else number
        check(image, array, held, constant=number)
        check(image, held, array, constant1=number)


def test_a_constant_for_each_component():
    colours = itkcl.Image(np.arange(12, dtype="uint8").reshape(2, 2, 3), is_vector=True)
    assert_equal(itkcl.greater(colours, constant=(3, 6.5, -1)), (np.asarray(colours) > (3, 6.5, -1)).view("uint8"))
