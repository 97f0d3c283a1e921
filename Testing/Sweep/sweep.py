"""How a case of the sweep is described. Each file in cases/ has a list CASES."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import SimpleITK as sitk

INTEGERS = ("int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64")
REALS = ("float32", "float64")
SHAPES = {"ball": sitk.sitkBall, "box": sitk.sitkBox, "cross": sitk.sitkCross}


def like(image, array, is_vector=False):
    result = sitk.GetImageFromArray(array, isVector=is_vector)
    result.CopyInformation(image)
    return result


def as_type(image, dtype):
    return like(image, sitk.GetArrayFromImage(image).astype(dtype), image.GetNumberOfComponentsPerPixel() > 1)


def truncated(image, dtype):
    """Reals as exact arithmetic would truncate them: a whole number that rounding left a hair short stays whole."""
    is_real = np.dtype(dtype).kind == "f"
    return like(image, (sitk.GetArrayFromImage(image) * (1 if is_real else 1 + 2**-40)).astype(dtype))


def as_real(image):
    """In the smaller real type that holds its pixels."""
    return as_type(image, np.result_type(sitk.GetArrayViewFromImage(image).dtype, np.float32))


@dataclass
class Case:
    name: str
    # Key=Value words. A tuple is one value per axis, and is cut to the image's dimension.
    parameters: dict = field(default_factory=dict)
    # Parameters that are further images, such as "Input2", and the pixel type of each (None for the input's).
    images: dict = field(default_factory=dict)
    # The pixels lie between these bounds, as far as the type holds them. None gives a mask of 0 and 1.
    values: tuple | None = (-100, 1000)
    types: tuple = INTEGERS + REALS
    dimensions: tuple = (2, 3, 4)
    components: int = 1
    # Takes the parameters and the images. The default drives SimpleITK's class of the same name through its setters.
    reference: Callable | None = None
    # For an iterative filter: its stated bound, as a share of the reference's largest magnitude.
    bound: float | None = None

    def parameters_for(self, dimension):
        return {key: value[:dimension] if isinstance(value, tuple) else value for key, value in self.parameters.items()}

    def expected(self, images):
        parameters = self.parameters_for(images[0].GetDimension())
        if self.reference:
            return self.reference(parameters, *images)
        oracle = getattr(sitk, f"{self.name}ImageFilter")()
        for key, value in parameters.items():
            if key == "Shape":
                oracle.SetKernelType(SHAPES[value])
            elif key == "Rounding":
                assert value == "truncate"
            elif key == "Radius" and hasattr(oracle, "SetKernelRadius"):
                oracle.SetKernelRadius(value)
            elif key != "Type":
                getattr(oracle, f"Set{key}")(value)
        return oracle.Execute(*images)
