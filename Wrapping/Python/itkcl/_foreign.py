"""Images of itk, SimpleITK and nibabel. The first two carry other versions of ITK, so only arrays and numbers cross."""

import importlib
import sys
from typing import Any

import numpy as np

from . import _nibabel
from ._layout import Array, Layout


def is_sitk(value: object, kind: str) -> bool:
    return "SimpleITK" in sys.modules and isinstance(value, getattr(sys.modules["SimpleITK"], kind))


def is_itk(value: object, method: str) -> bool:
    # Asking itk for a class would load its modules, which takes seconds.
    return "itk" in sys.modules and hasattr(value, "GetNameOfClass") and hasattr(value, method)


def is_image(value: object) -> bool:
    return is_sitk(value, "Image") or is_itk(value, "GetBufferedRegion") or _nibabel.is_image(value)


def view(image: Any) -> tuple[Array, Layout]:
    """The pixels, which last as long as the image does."""
    if _nibabel.is_image(image):
        return _nibabel.view(image)
    if is_sitk(image, "Image"):
        array = sys.modules["SimpleITK"].GetArrayViewFromImage(image)
        layout = Layout.of(array.shape, array.dtype, array.ndim > image.GetDimension())
        return array, layout.placed(image.GetSpacing(), image.GetOrigin(), image.GetDirection())
    itk = sys.modules["itk"]
    array = np.asarray(itk.array_view_from_image(image))
    layout = Layout.of(array.shape, array.dtype, array.ndim > image.GetImageDimension())
    origin = image.TransformIndexToPhysicalPoint(image.GetBufferedRegion().GetIndex())
    direction = itk.array_from_matrix(image.GetDirection())
    return array, layout.placed(tuple(image.GetSpacing()), tuple(origin), direction)


def to_itk(array: Array, layout: Layout) -> Any:
    itk = importlib.import_module("itk")
    image = itk.image_from_array(array, is_vector=layout.is_vector)
    image.SetSpacing(layout.spacing)
    image.SetOrigin(layout.origin)
    image.SetDirection(itk.matrix_from_array(np.array(layout.direction).reshape(layout.dimension, -1)))
    return image


def to_sitk(array: Array, layout: Layout) -> Any:
    image = importlib.import_module("SimpleITK").GetImageFromArray(array, isVector=layout.is_vector)
    image.SetSpacing(layout.spacing)
    image.SetOrigin(layout.origin)
    image.SetDirection(layout.direction)
    return image
