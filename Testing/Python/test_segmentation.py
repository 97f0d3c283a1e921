"""Measurements, and the kinds of parameter that only segmentation has."""

import numpy as np
import pytest
import SimpleITK as sitk
from support import assert_equal, assert_same, blobs, budget, oblique

import itkcl


def test_measure_stays_on_the_device():
    itkcl.statistics(reset=True)
    image = itkcl.Image(oblique(blobs()))
    labels = itkcl.connected_component(itkcl.median(image) > 150)
    table = itkcl.measure(labels, image)
    assert (itkcl.statistics()["uploads"], itkcl.statistics()["downloads"]) == (1, 0)

    theirs = sitk.LabelIntensityStatisticsImageFilter()
    theirs.Execute(labels.to_sitk(), image.to_sitk())
    assert table["label"].tolist() == list(theirs.GetLabels()) and table["voxels"].dtype == "int64"
    columns = {
        "volume": theirs.GetPhysicalSize,
        "mean": theirs.GetMean,
        "centroid_y": lambda n: theirs.GetCentroid(n)[1],
    }
    for name, value in columns.items():
        np.testing.assert_allclose(table[name], [value(label) for label in theirs.GetLabels()])
    with budget("200K"):
        for name, column in itkcl.measure(labels + 0, image).items():
            assert_equal(column, table[name])


def test_measure_against_a_reference():
    mask = np.zeros((9, 9), bool)
    mask[2:4, 2:6] = True
    table = itkcl.measure(mask, against=np.roll(mask, 2, 1), spacing=(1.5, 1))
    assert (table["dice"].tolist(), table["hausdorff"].tolist()) == ([0.5], [3])
    assert itkcl.measure(mask & False)["label"].size == 0


def test_seeds():
    image = oblique(blobs())
    seeds = [(6, 8, 6), (19, 24, 6)]
    for given, meant in ((seeds, seeds), (np.array(seeds), seeds), (seeds[0], seeds[:1])):
        ours = itkcl.connected_threshold(image, lower=150, upper=999, seed=given)
        assert_same(ours, sitk.ConnectedThreshold(image, meant, 150, 999))
    with pytest.raises(ValueError, match="has 2 values, but the image has 3 axes"):
        itkcl.connected_threshold(image, seed=[(1, 2), (3, 4), (5, 6)])


def test_a_dict_of_labels():
    labels = np.arange(6, dtype="uint8").reshape(2, 3)
    assert np.asarray(itkcl.change_label(labels, change_map={1: 5, labels[0, 2]: 0})).tolist() == [[0, 5, 0], [3, 4, 5]]
    assert_equal(itkcl.change_label(labels, change_map={}), labels)


def test_a_list_of_one_result_is_a_list():
    assert len(itkcl.otsu_multiple_thresholds(blobs(), number_of_thresholds=1).results["thresholds"]) == 1
