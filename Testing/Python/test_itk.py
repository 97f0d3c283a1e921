"""Beside the packages itk and SimpleITK, which have other versions of ITK in them. Loading itk takes many seconds."""

import itertools

import pytest
from conftest import IS_FULL_RUN
from support import python

# Each is used as soon as it is imported, because itk loads its libraries only then.
USES = {
    "itkcl": "import itkcl; np.asarray(itkcl.add(array, array))",
    "itk": "import itk; itk.Image[itk.SS, 3].New()",
    "SimpleITK": "import SimpleITK as sitk; sitk.Median(sitk.GetImageFromArray(array))",
}
ORDERS = list(itertools.permutations(USES))

TOGETHER = """
from support import assert_equal, assert_same, oblique
theirs = oblique(array)
image = itkcl.Image(theirs).to_itk()
assert type(image) is itk.Image[itk.SS, 3]
assert np.allclose(image.TransformIndexToPhysicalPoint([1, 2, 3]), theirs.TransformIndexToPhysicalPoint([1, 2, 3]))
median = itkcl.median(image, radius=itk.Size[3]([1, 1, 1]))
image.FillBuffer(0)
assert_same(median, sitk.Median(theirs))

padded = itkcl.constant_pad(theirs, pad_lower_bound=(3, 2, 1)).to_itk()
assert padded.GetPixel([4, 4, 4]) == array[3, 2, 1]
padded.SetRegions(itk.ImageRegion[3]([-3, -2, -1], padded.GetBufferedRegion().GetSize()))
padded.SetOrigin(theirs.GetOrigin())
assert_same(itkcl.Image(padded), sitk.ConstantPad(theirs, (3, 2, 1), (0, 0, 0)))

for dtype in ("uint8", "float32"):
    colours = np.arange(60).astype(dtype).reshape(4, 5, 3)
    again = itkcl.Image(itkcl.Image(colours, is_vector=True).to_itk())
    assert len(again.spacing) == 2
    assert_equal(again, colours)

spline = sitk.BSplineTransformInitializer(theirs, (1, 1, 1))
spline.SetParameters(np.linspace(-1, 1, spline.GetNumberOfParameters()).tolist())
both = sitk.CompositeTransform([sitk.Euler3DTransform((1, 2, 3), 0.1, 0.2, 0.3, (4, 5, 6)), spline])
point = theirs.TransformIndexToPhysicalPoint([1, 2, 3])
converted = itkcl.Transform(both).to_itk()
assert np.allclose(converted.TransformPoint(point), both.TransformPoint(point), rtol=0, atol=1e-12)
outer = itk.CompositeTransform[itk.D, 3].New()
outer.AddTransform(itk.IdentityTransform[itk.D, 3].New())
outer.AddTransform(converted)
back = itkcl.Transform(outer).to_sitk()
assert np.allclose(back.TransformPoint(point), both.TransformPoint(point), rtol=0, atol=1e-12)
"""


@pytest.mark.parametrize("order", ORDERS if IS_FULL_RUN else [ORDERS[0], ORDERS[-1]], ids="-".join)
def test_in_any_order(order):
    start = "import numpy as np; array = np.random.randint(0, 99, (5, 6, 7), 'int16')"
    python("\n".join([start, *(USES[name] for name in order), TOGETHER]))
