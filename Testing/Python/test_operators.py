"""Arithmetic and comparisons, against NumPy's."""

import operator as op

import numpy as np
import pytest
from conftest import IS_FULL_RUN
from support import assert_equal, blobs

import itkcl

pytestmark = pytest.mark.skipif(np.__version__ < "2", reason="The types are those of NumPy 2.")

ARITHMETIC = [op.add, op.sub, op.mul, op.floordiv, op.mod]
BITWISE = [op.and_, op.or_, op.xor]
COMPARISONS = [op.lt, op.le, op.gt, op.ge, op.eq, op.ne]


def values(dtype):
    """Every pair of the type's awkward values is in this array and its transpose."""
    if dtype == "bool":
        row = [False, True] * 4
    elif np.dtype(dtype).kind == "f":
        row = [0, 1, -1, 2.5, -7, 0.1, np.inf, np.nan]
    else:
        limits = np.iinfo(dtype)
        row = [0, 1, 2, 7, limits.max, *([-1, -7, limits.min] if limits.min else [3, 100, limits.max - 1])]
    return np.tile(np.array(row, dtype), (8, 1))


def check(functions, *arrays):
    """One kernel serves many results, because compiling it takes the time."""
    images = [itkcl.Image(array) for array in arrays]
    with np.errstate(all="ignore"):
        pairs = [(function(*images), function(*arrays)) for function in functions]
    assert [ours.dtype for ours, _ in pairs] == [theirs.dtype for _, theirs in pairs]
    for start in range(0, len(pairs), 9):
        ours, theirs = zip(*pairs[start : start + 9], strict=True)
        together = np.stack(theirs, -1)
        fetched = np.asarray(itkcl.compose(*ours, dtype=together.dtype))
        assert_equal(fetched.reshape(together.shape).astype(together.dtype), together)


PAIRS = [("int32", "int32"), ("uint8", "int8"), ("float32", "int16")]
if IS_FULL_RUN:
    PAIRS += [("int8", "int8"), ("uint16", "uint16"), ("uint32", "bool"), ("int64", "int64"), ("uint64", "uint64")]
    PAIRS += [("float64", "float32"), ("int32", "float32")]


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_two_images(first, second):
    a, b = values(first), values(second).T
    check(ARITHMETIC + ([] if np.result_type(a, b).kind == "f" else BITWISE), a, b)
    check([*COMPARISONS, op.truediv], a, b)


def test_comparisons_of_uint64_with_signed_values_are_exact():
    unsigned = np.tile(np.array([0, 1, 2**53, 2**53 + 1, 2**63, 2**64 - 1], "uint64"), (6, 1))
    signed = np.tile(np.array([-(2**63), -1, 0, 2**53, 2**53 + 1, 2**63 - 1], "int64"), (6, 1)).T
    check(COMPARISONS, unsigned, signed)
    check(COMPARISONS, signed, unsigned)


def test_bools():
    check([*BITWISE, op.add, op.mul, op.lt, lambda a, _: ~a, lambda a, b: a * 3 - b], values("bool"), values("bool").T)


def test_numbers():
    functions = [lambda a: 3 - a, lambda a: a * 0.5, lambda a: 100 // a, lambda a: a + np.int32(1), op.neg, abs]
    check([*functions, lambda a: np.float32(2) * a, lambda a: a / 3, op.invert], values("int16"))
    check([*functions, lambda a: a**2, lambda a: a > 0.1, lambda a: a * np.float64(0.1)], values("float32"))


def test_integers_are_compared_exactly():
    numbers = [1.5, -0.5, 300, np.nan, np.inf, 2.0]
    check([lambda a, c=c, n=n: c(a, n) for n in numbers for c in (op.lt, op.ge, op.ne)], values("uint8"))


def test_powers():
    array = np.arange(12, dtype="int32").reshape(3, 4)
    check([lambda a: a**3, lambda a: 2**a, lambda a: a ** (a % 3)], array)
    np.testing.assert_allclose(itkcl.Image(array) ** 0.5, array**0.5, rtol=1e-12)


def test_an_array_on_the_left():
    result = blobs(seed=1) - itkcl.Image(blobs(), spacing=2)
    assert result.spacing == (2, 2, 2)
    assert_equal(result, blobs(seed=1) - blobs())


def test_they_fuse():
    a, b = itkcl.Image(blobs()), itkcl.Image(blobs(seed=1))
    itkcl.statistics(reset=True)
    assert_equal((itkcl.abs(a - b) * 2 > 50) & (a < 0), (abs(blobs() - blobs(seed=1)) * 2 > 50) & (blobs() < 0))
    assert itkcl.statistics()["launches"] == 1


def test_what_numpy_refuses():
    with pytest.raises(OverflowError, match="300 does not fit"):
        itkcl.Image(values("uint8")) + 300
    with pytest.raises(TypeError, match="does not take float32"):
        itkcl.Image(values("float32")) & 1
    with pytest.raises(TypeError, match="unsupported operand"):
        itkcl.Image(values("uint8")) + "1"
