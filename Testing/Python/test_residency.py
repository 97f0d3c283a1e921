"""Deferred work under loops, small budgets and threads."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import FIVE_STEPS, assert_equal, blobs, budget, python, run_steps

import itkcl


def test_a_long_chain_is_bounded():
    array = blobs((4, 8, 8))
    image = itkcl.Image(array)
    itkcl.statistics(reset=True)
    for _ in range(3000):
        image = image + 1
    assert itkcl.statistics()["launches"] > 50
    assert_equal(image, array + 3000)


def test_diamonds_do_not_multiply():
    image = itkcl.Image(np.ones((4, 8, 8), "int16"))
    for _ in range(66):
        image = image + image
    assert not np.any(image)


def test_a_loop_lets_go_of_its_inputs():
    array = blobs()
    with budget(1000 * array.nbytes):
        before = itkcl.statistics()["peak_device_bytes"]
        total = itkcl.Image(array)
        projections = []
        for _ in range(100):
            total = total + array
            projections.append(itkcl.maximum_projection(array))
        assert_equal(total, array * 101)
        assert itkcl.statistics()["peak_device_bytes"] - before < 25 * array.nbytes


def test_more_images_than_the_device_holds():
    arrays = [blobs(seed=seed) for seed in range(20)]
    expected = [np.asarray(run_steps(array, FIVE_STEPS)) for array in arrays]
    with budget("2M"):
        inputs = [itkcl.Image(array) for array in arrays]
        halfway = [run_steps(image, FIVE_STEPS[:2]) for image in inputs]
        labels = [run_steps(image, FIVE_STEPS[2:]) for image in halfway]
        del inputs
        for ours, theirs in zip(labels, expected, strict=True):
            assert_equal(ours, theirs)
        assert_equal(run_steps(halfway[0], FIVE_STEPS[2:]), expected[0])
        assert itkcl.statistics()["peak_device_bytes"] <= 2 << 20


def test_a_computed_image_outlives_its_name():
    middle = itkcl.median(blobs())
    last = middle + 1
    expected = np.asarray(middle) + 1
    del middle
    with budget("64K"):
        assert_equal(last, expected)


def test_an_image_is_computed_once():
    middle = itkcl.median(blobs())
    np.asarray(middle + 1)
    itkcl.statistics(reset=True)
    np.asarray(middle + 2), np.asarray(middle)
    assert (itkcl.statistics()["launches"], itkcl.statistics()["uploads"]) == (1, 0)


def test_an_error_leaves_the_inputs_usable():
    image = itkcl.median(blobs())
    with pytest.raises(RuntimeError, match="holds at most 127"):
        itkcl.connected_component(np.indices((40, 40)).sum(0) % 2, dtype="int8")
    assert_equal(image, itkcl.median(blobs()))


def test_threads_share_images():
    shared = run_steps(blobs(), FIVE_STEPS[:1])
    expected = np.asarray(run_steps(blobs(), FIVE_STEPS))
    with ThreadPoolExecutor(8) as pool:
        for labels in pool.map(lambda _: np.asarray(run_steps(shared, FIVE_STEPS[1:])), range(32)):
            assert_equal(labels, expected)


def test_other_threads_run_and_ctrl_c_stops_the_work():
    # The thread that sends the signal can run only if the GIL is free. The iterations would take days.
    python("""
import signal, threading, time, numpy as np, itkcl
signal.signal(signal.SIGINT, signal.default_int_handler)
image = itkcl.Image(np.random.rand(64, 64).astype("float32"))
def interrupt():
    while itkcl.statistics()["launches"] < 10:
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=interrupt).start()
try:
    itkcl.curvature_flow(image, number_of_iterations=2**32 - 1)
except KeyboardInterrupt:
    assert itkcl.curvature_flow(image, number_of_iterations=2).results["elapsed_iterations"] == 2
else:
    raise SystemExit("It was not interrupted.")
""")


def test_images_move_between_devices():
    python(
        """
import numpy as np, itkcl
cpus = [device["index"] for device in itkcl.devices() if "Portable" in device["platform"]]
array = np.arange(6000, dtype="int16").reshape(10, 20, 30)
image = itkcl.Image(array, spacing=2) + 1
for choice in [*cpus, cpus] if cpus else []:
    itkcl.configure(device=choice)
    image, array = image + 1, array + 1
    assert image.spacing == (2, 2, 2) and np.array_equal(image, array + 1)
""",
        POCL_DEVICES="pthread pthread",
    )


def test_without_a_device(tmp_path):
    said = python(
        """
import itkcl
assert itkcl.devices() == []
try:
    itkcl.median([[1, 2], [3, 4]])
except RuntimeError as error:
    print(error)
""",
        OCL_ICD_VENDORS=str(tmp_path),
        OCL_ICD_FILENAMES="",
    )
    assert "No OpenCL 1.2 device was found" in said
