"""The shapes, scores and contacts of labels, against SimpleITK, scikit-image and SciPy."""

import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from scipy.spatial import cKDTree
from scipy.spatial.distance import pdist
from skimage.measure import regionprops
from support import assert_equal, budget, cells, oblique

import itkcl


def assert_same_in_tiles(table, measure):
    with budget("150K"):
        for name, column in measure().items():
            assert_equal(column, table[name])


def columns(table, stem):
    return np.stack([values for name, values in table.items() if name.startswith(stem)], -1)


@pytest.mark.parametrize("shape", [(19, 45, 41), (70, 300)])
def test_shapes_are_itks_and_scikit_images(shape):
    labels = cells(shape, 40)
    spacing = (0.7, 1.1, 2.5)[: len(shape)]
    image = oblique(labels) if len(shape) == 3 else itkcl.Image(labels, spacing=spacing).to_sitk()
    table = itkcl.measure(image, columns="all")
    assert_same_in_tiles(table, lambda: itkcl.measure(image, columns="all"))

    theirs = sitk.LabelShapeStatisticsImageFilter()
    theirs.ComputeFeretDiameterOn()
    theirs.Execute(image)
    getters = {"surface": "Perimeter", "sphericity": "Roundness", "feret": "FeretDiameter"}
    getters |= {"elongation": "Elongation", "flatness": "Flatness", "principal_moment": "PrincipalMoments"}
    getters |= {"principal_axis": "PrincipalAxes", "on_border": "NumberOfPixelsOnBorder"}
    wanted = {name: np.array([*map(getattr(theirs, f"Get{get}"), theirs.GetLabels())]) for name, get in getters.items()}
    assert_equal(table["on_border"], (wanted.pop("on_border") > 0).astype("int64"))
    axes = wanted.pop("principal_axis")
    cosines = (columns(table, "principal_axis") * axes).reshape(-1, len(shape)).sum(1)
    np.testing.assert_allclose(abs(cosines), 1, rtol=1e-9)
    for name, values in wanted.items():
        np.testing.assert_allclose(columns(table, name).squeeze(), values, rtol=1e-9, err_msg=name)

    regions = regionprops(labels, spacing=spacing[::-1])
    assert table["euler"].tolist() == [region.euler_number for region in regions] and np.ptp(table["euler"]) > 0
    np.testing.assert_allclose(columns(table, "principal_length")[:, -1], [r.axis_major_length for r in regions])


def test_more_labels_than_a_block_has_room_for():
    labels = np.random.default_rng(0).integers(0, 700, (9, 33, 35), "int16")
    table = itkcl.measure(labels, columns=["euler", "surface"])
    theirs = sitk.LabelShapeStatisticsImageFilter()
    theirs.Execute(sitk.GetImageFromArray(labels))
    np.testing.assert_allclose(table["surface"], [*map(theirs.GetPerimeter, theirs.GetLabels())])
    assert table["euler"][:20].tolist() == [region.euler_number for region in regionprops(labels)[:20]]


def test_points_lines_and_holes_far_from_the_origin():
    labels = np.zeros((7, 7, 70000), "uint8")
    labels[3, 3, -20] = 1
    labels[range(5), range(5), range(-18, -13)] = 2
    labels[1:6, 1:6, -12:-7] = 3
    labels[3, 3, -10] = 0
    labels[3, 1:6, -6:-1] = 4
    labels[3, 3, -4] = 0
    table = itkcl.measure(labels, columns="all")
    assert table["euler"].tolist() == [1, 1, 2, 0] and table["on_border"].tolist() == [0, 1, 0, 0]
    np.testing.assert_allclose(table["elongation"], [1, np.inf, 1, 1], rtol=1e-14)
    np.testing.assert_allclose(table["flatness"], [1, 1, 1, np.inf], rtol=1e-14)
    np.testing.assert_allclose(table["feret"], np.sqrt([0, 48, 48, 32]), rtol=1e-14)


def test_each_channel_has_its_intensities():
    labels = cells((20, 31), 9)
    values = np.random.default_rng(1).integers(0, 999, (20, 31, 2), "uint16")
    table = itkcl.measure(labels, sitk.GetImageFromArray(values, isVector=True), columns="sum,median_1,mean")
    assert list(table) == ["label", "sum_0", "sum_1", "median_1", "mean_0", "mean_1"]
    for name in list(table)[1:]:
        function, channel = name.split("_")
        wanted = getattr(ndimage, function)(values[..., int(channel)], labels, table["label"])
        np.testing.assert_allclose(table[name], wanted, rtol=1e-14)


def test_columns_are_chosen_and_refused():
    labels = cells((20, 31), 9)
    default = list(itkcl.measure(labels, labels))
    assert list(itkcl.measure(labels, labels, columns="default,median,feret")) == [*default, "median", "feret"]
    assert list(itkcl.measure(labels, columns=["euler", "centroid"])) == ["label", "euler", "centroid_x", "centroid_y"]
    for name, cause in {"ferret": "Did you mean feret", "median": "needs an image", "hd95": "needs a ref"}.items():
        with pytest.raises(ValueError, match=cause):
            itkcl.measure(labels, columns=name)
    with pytest.raises(ValueError, match="0 or more"):
        itkcl.measure(labels, against=labels, tolerance=-1)


def surface_of(mask, spacing):
    return np.argwhere(mask & ~ndimage.binary_erosion(mask)) * spacing[::-1]


@pytest.mark.parametrize(("shape", "spacing"), [((19, 45, 41), (0.7, 1.1, 2.5)), ((70, 90), (0.3, 0.3))])
def test_scores_follow_their_definitions(shape, spacing):
    labels = cells(shape, 12)
    truth = np.roll(labels, (1, -3), (0, 1)).astype("float32")
    table = itkcl.measure(labels, against=truth, spacing=spacing)
    assert_same_in_tiles(table, lambda: itkcl.measure(labels, against=truth, spacing=spacing))
    exact = itkcl.measure(labels, against=truth, spacing=spacing, columns="surface_dice", tolerance=0)
    for row, label in enumerate(table["label"]):
        a, b = (surface_of(image == label, spacing) for image in (labels, truth))
        there, back = cKDTree(b).query(a)[0], cKDTree(a).query(b)[0]
        both = np.concatenate([there, back])
        wanted = (
            max(np.percentile(there, 95), np.percentile(back, 95)),
            both.mean(),
            np.mean(both < max(spacing) + 1e-9),
        )
        assert [table[n][row] for n in ("hd95", "mean_surface_distance", "surface_dice")] == pytest.approx(
            wanted, 1e-12
        )
        assert exact["surface_dice"][row] == np.mean(both == 0)


def test_a_single_slice_scores_as_a_plane():
    labels = cells((30, 40), 5)
    names = "hd95,mean_surface_distance,on_border,feret"
    flat = itkcl.measure(labels, against=labels[::-1], columns=names)
    for name, column in itkcl.measure(labels[None], against=labels[None, ::-1], columns=names).items():
        assert_equal(column, flat[name])
    assert flat["feret"] == pytest.approx([pdist(np.argwhere(labels == n)).max() for n in flat["label"]])


def test_touching_pairs():
    labels = cells((19, 45, 41), 40).astype("int32") * -3
    spacing = (0.5, 1, 4)
    wanted = {}
    for axis, length in enumerate(spacing[::-1]):
        moved = np.moveaxis(labels, axis, 0)
        pairs = np.sort([moved[1:].ravel(), moved[:-1].ravel()], 0)
        pairs, counts = np.unique(pairs[:, (pairs[0] != pairs[1]) & pairs.all(0)], axis=1, return_counts=True)
        for pair, count in zip(map(tuple, pairs.T), counts, strict=True):
            wanted[pair] = wanted.get(pair, 0) + count * np.array([1, 2 / length])
    table = itkcl.touching_pairs(labels, spacing=spacing)
    assert_same_in_tiles(table, lambda: itkcl.touching_pairs(labels, spacing=spacing))
    assert list(table) == ["label", "neighbor", "faces", "area"]
    assert_equal(columns(table, ""), np.array([(*pair, *wanted[pair]) for pair in sorted(wanted)]))
    assert itkcl.touching_pairs(labels != 0)["label"].size == 0


def test_labels_are_selected_by_any_measure():
    labels = cells((19, 45, 41), 40)
    values = np.random.default_rng(2).normal(size=labels.shape)
    table = itkcl.measure(labels, values, columns="all")
    for name in ("volume", "sphericity", "median"):
        low, high = np.percentile(table[name], (25, 75))
        kept = table["label"][(table[name] >= low) & (table[name] <= high)]
        ours = itkcl.select_labels(labels, measure=name, minimum=low, maximum=high, feature_image=values)
        assert_equal(ours, np.where(np.isin(labels, kept), labels, 0))
        assert ours.results["number_of_objects"] == len(kept)
    with pytest.raises(ValueError, match="such as centroid_x"):
        itkcl.select_labels(labels, measure="centroid")
