"""The label tools that ITK lacks, against scikit-image and brute force, and the fusion of raters against SimpleITK."""

import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from skimage import measure, segmentation
from support import assert_equal, assert_same, budget, cells, oblique

import itkcl

SHAPES = [(13, 22, 300), (45, 67)]


@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.parametrize("shape", [*SHAPES, (4, 5, 6, 7)])
def test_the_largest_piece_of_each_label_is_kept(shape, is_full):
    labels = np.random.default_rng(0).integers(0, 4 * len(shape) ** 2 if is_full else 4, shape).astype("uint16")
    for image in (labels, cells(shape, 9)):
        wanted = np.zeros_like(image)
        for label in np.unique(image[image != 0]):
            pieces = ndimage.label(image == label, np.ones((3,) * len(shape)) if is_full else None)[0]
            wanted[pieces == np.bincount(pieces[pieces != 0]).argmax()] = label
        ours = itkcl.keep_largest_component(sitk.GetImageFromArray(image, isVector=False), fully_connected=is_full)
        assert_equal(ours, wanted)


def test_the_border_is_cleared_piece_by_piece():
    labels = cells((30, 40, 50), 150)
    assert_equal(itkcl.clear_border(labels), segmentation.clear_border(labels))
    sides = np.zeros(labels.shape, bool)
    sides[:, 1:-1, 3:-3] = True
    assert_equal(itkcl.clear_border(labels, margin=(3, 1, 0)), segmentation.clear_border(labels, mask=sides))
    mask = ndimage.binary_erosion(labels[0] % 2, border_value=1)
    assert segmentation.clear_border(mask).any()
    assert_equal(itkcl.clear_border(mask[None]), segmentation.clear_border(mask)[None])


@pytest.mark.parametrize(("shape", "spacing"), [((13, 22, 37), (0.5, 1, 1.5)), ((45, 67), (0.3, 0.3))])
@pytest.mark.parametrize("distance", [0, 1.5, 4, 1e9])
def test_labels_expand_to_the_nearest_and_then_the_lowest(shape, spacing, distance):
    labels = cells(shape, 20) * (np.random.default_rng(1).random(shape) < 0.01)
    present = np.unique(labels)[1:]
    maps = np.round([ndimage.distance_transform_edt(labels != n, sampling=spacing[::-1]) for n in present], 9)
    wanted = np.where(maps.min(0) <= distance, present[maps.argmin(0)], 0)
    image = itkcl.Image(labels, spacing=spacing, unit="um")
    assert_equal(itkcl.expand_labels(image, distance=distance), wanted)
    if distance == 1.5:
        with budget("40K"):
            assert_equal(itkcl.expand_labels(labels, distance=3), np.asarray(itkcl.expand_labels(labels, distance=3.1)))
            assert_equal(
                itkcl.expand_labels(itkcl.Image(labels, spacing=spacing, unit="um"), distance="1500nm"), wanted
            )


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_water_stays_in_the_mask(dtype):
    random = np.random.default_rng(2)
    heights = random.permutation(70 * 90).reshape(70, 90).astype(dtype)
    mask = random.random(heights.shape) < 0.65
    markers = measure.label(random.random(heights.shape) < 0.004).astype("uint16")
    heights[markers != 0] = -1 - markers[markers != 0].astype(dtype)
    for marks_lines in (False, True):
        ours = itkcl.morphological_watershed_from_markers(
            heights, marker_image=markers, mask_image=mask, mark_watershed_line=marks_lines
        )
        # Walls that are flooded last change nothing inside the pieces that have markers.
        walled = [sitk.GetImageFromArray(a) for a in (np.where(mask, heights, 1e9), markers * mask)]
        wanted = sitk.GetArrayFromImage(sitk.MorphologicalWatershedFromMarkers(*walled, marks_lines))
        pieces = measure.label(mask & (wanted != 0), connectivity=1)
        reached = np.isin(pieces, pieces[(markers != 0) & mask])
        assert_equal(ours, wanted * reached)
        assert not reached[mask].all()


def test_each_piece_of_the_mask_has_a_minimum():
    image = np.array([[0, 255, 255, 0, 9, 3, 5, 4, 9, 0]], "uint8")
    labels = itkcl.morphological_watershed(image, level=2, mask_image=image, mark_watershed_line=False)
    assert np.asarray(labels).tolist() == [[0, 1, 1, 0, 2, 2, 2, 2, 2, 0]]


def raters(count):
    labels = cells((13, 22, 37), 5)
    return [np.roll(labels, (n % 2, n % 3, -n), (0, 1, 2)) for n in range(count)]


@pytest.mark.parametrize("count", [2, 9])
def test_voting(count):
    first, *others = images = [oblique(labels) for labels in raters(count)]
    assert_same(itkcl.label_voting(first, inputs=others), sitk.LabelVoting(images))
    with budget("100K"):
        assert_same(itkcl.label_voting(first, inputs=others, label_for_undecided_pixels=0), sitk.LabelVoting(images, 0))


def test_votes_of_several_types():
    votes = [np.array([[200, 1, 7]], "uint8"), np.array([[200, -3, 300]], "int16"), np.array([[0, -3, 8]], "int8")]
    assert np.asarray(itkcl.label_voting(votes[0], inputs=votes[1:])).tolist() == [[200, -3, 301]]


def test_a_tie_never_passes_for_the_background():
    one, other = np.uint8([[0, 255, 255]]), np.uint8([[0, 255, 0]])
    assert np.asarray(itkcl.label_voting(one, inputs=[other, one])).tolist() == [[0, 255, 255]]
    assert np.asarray(itkcl.label_voting(one, inputs=[other], dtype="uint16")).tolist() == [[0, 255, 256]]
    with pytest.raises(ValueError, match="no label left"):
        itkcl.label_voting(one, inputs=[other])


@pytest.mark.parametrize("count", [3, 9])
def test_staple(count):
    first, *others = masks = [oblique(np.uint8(255) * (labels == 2)) for labels in raters(count)]
    theirs = sitk.STAPLEImageFilter()
    theirs.SetForegroundValue(255)
    wanted = theirs.Execute(masks)
    with budget("100K"):
        ours = itkcl.staple(first, inputs=others)
        assert_same(ours, wanted, 1e-10)
    assert ours.results["elapsed_iterations"] == theirs.GetElapsedIterations()
    assert ours.results["sensitivity"] == pytest.approx(theirs.GetSensitivity(), 1e-10)
    assert ours.results["specificity"] == pytest.approx(theirs.GetSpecificity(), 1e-10)


def test_raters_who_mark_nothing_agree():
    empty = np.zeros((4, 5), bool)
    assert not np.asarray(itkcl.staple(empty, inputs=[empty, empty])).any()
