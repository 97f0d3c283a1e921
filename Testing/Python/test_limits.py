"""What would otherwise hang, crash or take all memory, and what a wrong name is told."""

import numpy as np
import pytest
import SimpleITK as sitk
from support import assert_equal, blobs, budget, python

import itkcl

SMALL = blobs((16, 16, 16))


def test_a_forked_pool_ends():
    said = python("""
import multiprocessing, numpy as np, itkcl
image = itkcl.Image(np.ones((4, 5), "int16")) + 1
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(int(pool.map(np.sum, [image])[0]))
    try:
        pool.map(itkcl.median, [image])
    except RuntimeError as error:
        print(error)
""")
    assert said.startswith("40\n") and "forked" in said


@pytest.mark.parametrize(
    "call",
    [
        "itkcl.median(noise, radius=60)",
        "itkcl.otsu_multiple_thresholds(noise, number_of_thresholds=6, number_of_histogram_bins=4000000)",
    ],
)
def test_ctrl_c_stops_long_work(call):
    # On a CPU each would take hours.
    python(f"""
import signal, threading, time, numpy as np, itkcl
signal.signal(signal.SIGINT, signal.default_int_handler)
noise = itkcl.Image(np.random.rand(200, 200, 200).astype("float32"))
def interrupt():
    while itkcl.statistics()["launches"] < 2:
        time.sleep(0.01)
    time.sleep(1)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=interrupt).start()
try:
    np.asarray({call})
except KeyboardInterrupt:
    assert np.asarray(noise + 1).min() >= 1
else:
    raise SystemExit("It was not interrupted.")
""")


def test_a_statement_that_would_overflow_the_compiler_is_refused():
    assert_equal(itkcl.expression(SMALL, formula="!" * 998 + "a"), (SMALL != 0).astype("int16"))
    with pytest.raises(ValueError, match="over 1000 operators"):
        itkcl.expression(SMALL, formula="!" * 30000 + "a")
    with pytest.raises(ValueError, match="over 1000 operators"):
        itkcl.kernel(SMALL, source="kernel void filter(IMAGES) { int x = " + "~" * 30000 + "0; }")


def test_an_element_wider_than_the_image_costs_no_more_than_the_image():
    with budget("8M"):
        assert_equal(itkcl.grayscale_dilate(SMALL, radius=200), np.full_like(SMALL, SMALL.max()))
        assert not np.any(itkcl.binary_erode(SMALL > -9999, radius=10000, boundary_to_foreground=False))
    with pytest.raises(ValueError, match="wider than the image, unless SafeBorder=false"):
        itkcl.white_top_hat(SMALL, radius=200)


@pytest.mark.parametrize("shape", [sitk.sitkBall, sitk.sitkCross])
def test_a_cut_element_gives_what_the_whole_one_does(shape):
    plane = blobs((1, 24, 17))[0]
    theirs = sitk.GrayscaleErode(sitk.GetImageFromArray(plane), (21, 6), shape)
    ours = itkcl.grayscale_erode(plane, radius=(21, 6), shape="ball" if shape == sitk.sitkBall else "cross")
    assert_equal(ours, sitk.GetArrayFromImage(theirs))


@pytest.mark.parametrize(
    ("name", "word", "advice"),
    [
        ("discrete_gaussian", "sigma", "Did you mean variance, which is sigma squared?"),
        ("median", "size", "Did you mean radius, for a size of 2 * radius + 1?"),
        ("maximum_projection", "axis", "Did you mean projection_dimension?"),
        ("curvature_flow", "iterations", "Did you mean number_of_iterations?"),
        ("median", "sigma", "The names are: radius, dtype."),
        ("median", "axis", "The names are: radius, dtype."),
    ],
)
def test_only_what_is_near_or_a_synonym_is_suggested(name, word, advice):
    with pytest.raises(TypeError) as error:
        getattr(itkcl, name)(SMALL, **{word: 1})
    assert str(error.value).endswith(advice)
