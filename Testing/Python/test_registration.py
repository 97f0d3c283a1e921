"""itkcl.register."""

import pickle

import numpy as np
import pytest
from support import assert_equal

import itkcl


def spots(shift=(0, 0)):
    y, x = np.ogrid[:90, :100]
    centres = [(30, 35, 60), (62, 40, 120), (45, 60, 90)]
    image = sum(np.exp(-((x - cx - shift[0]) ** 2 + (y - cy - shift[1]) ** 2) / width) for cx, cy, width in centres)
    return (200 * image).astype("float32")


def test_a_shift_is_found():
    fixed, moving = spots(), spots((6, -4))
    options = {"stages": "translation", "metric": "meansquares", "spacing": (0.5, 2)}
    result = itkcl.register(fixed, moving, **options)
    np.testing.assert_allclose(result.transform.matrix, [[1, 0, 3], [0, 1, -8], [0, 0, 1]], atol=0.1)
    assert result.levels[-1]["stage"] == "translation" and result.levels[-1]["final_value"] < 0.1

    warped = itkcl.resample(moving, transform=result, spacing=(0.5, 2))
    again = itkcl.register(
        itkcl.Image(fixed, spacing=(0.5, 2)), moving, fixed_mask=fixed > 5, initial_transform=result, **options
    )
    moving[:] = 0
    assert_equal(pickle.loads(pickle.dumps(result)).image, warped)
    assert np.abs(result.image - fixed).max() < 2
    assert again.initialization == "transform"
    np.testing.assert_allclose(again.transform.matrix, result.transform.matrix, atol=0.1)


def test_errors():
    with pytest.raises(ValueError, match="rigd"):
        itkcl.register(spots(), spots(), stages=["rigd"])
    with pytest.raises(ValueError, match="levels=-1"):
        itkcl.register(spots(), spots(), levels=-1)
    with pytest.raises(RuntimeError, match="constant|same value|one value"):
        itkcl.register(spots(), spots() * 0)
