"""The steps around a network: normalising in a mask, and resampling labels."""

import numpy as np
import pytest
import SimpleITK as sitk
from support import budget
from test_registration import texture

import itkcl


def test_normalizing_in_a_mask():
    image = np.float32(1e4 + texture((20, 30, 40), 0))
    mask = texture(image.shape, 1) > 0.3
    image[~mask] = -1000
    inside = image[mask].astype(float)
    with budget("100K"):
        np.testing.assert_allclose(
            itkcl.normalize(image, mask_image=mask), (image - inside.mean()) / inside.std(ddof=1), atol=1e-7
        )
    with pytest.raises(RuntimeError, match="mask is empty"):
        itkcl.normalize(image, mask_image=mask & False)


@pytest.mark.parametrize(("shape", "dtype"), [((40, 50), "uint8"), ((14, 20, 22), "int32")])
@pytest.mark.parametrize("spacing", [0.5, 0.77, 2])
def test_labels_are_resampled_as_by_simpleitk(shape, dtype, spacing):
    labels = (np.digitize(texture(shape, 0, 1.5), [-1, -0.3, 0.2, 1]) * 37 % 100).astype(dtype)
    ours = itkcl.resample(labels, output_spacing=spacing, interpolator="label").to_sitk()
    expected = sitk.Resample(sitk.GetImageFromArray(labels), ours, interpolator=sitk.sitkLabelLinear)
    assert np.array_equal(sitk.GetArrayFromImage(ours), sitk.GetArrayFromImage(expected))


def test_labels_that_no_real_holds_stay_whole():
    labels = np.array([[2**63 + 1, 2**63 + 1, 5], [2**63 + 3, 2**63 + 1, 5]], "uint64")
    assert set(np.asarray(itkcl.resample(labels, output_spacing=0.4, interpolator="label")).flat) == set(labels.flat)
