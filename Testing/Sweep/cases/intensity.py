"""The values keep each result inside its type, because SimpleITK's is undefined beyond that."""

import numpy as np
import SimpleITK as sitk
from sweep import INTEGERS, REALS, Case, as_real, like

SECOND = {"Input2": None}
SMALL = (-9, 11)
POSITIVE = (1, 1000)


def with_constant(name, first=False):
    def reference(parameters, image):
        (constant,) = parameters.values()
        return getattr(sitk, name)(*((constant, image) if first else (image, constant)))

    return reference


def on_reals(name, **options):
    """These give reals for integers."""
    return Case(name, reference=lambda _, *images: getattr(sitk, name)(*map(as_real, images)), **options)


def luminance(_, image):
    pixels = sitk.GetArrayFromImage(image)
    return like(image, (pixels @ np.array([30.0, 59, 11]) / 100).astype(pixels.dtype))


CASES = [
    *(Case(name, images=SECOND) for name in ("Add", "Subtract", "Multiply", "Minimum", "Maximum")),
    *(Case(name, images=SECOND, components=3) for name in ("Add", "Subtract")),
    *(Case(name, images=SECOND, types=INTEGERS) for name in ("And", "Or", "Xor")),
    *(Case(name, {"Constant": 7}, reference=with_constant(name)) for name in ("Add", "Divide", "Maximum")),
    Case("Subtract", {"Constant1": 100}, reference=with_constant("Subtract", first=True)),
    Case("Multiply", {"Constant2": 0.1}, types=REALS, reference=with_constant("Multiply")),
    Case("Divide", images=SECOND, values=SMALL),
    Case("AbsoluteValueDifference", images=SECOND, values=(-20, 100)),
    on_reals("SquaredDifference", images=SECOND, values=(-2, 9)),
    Case("Pow", images=SECOND, values=(0, 3.9)),
    on_reals("Atan2", images=SECOND, values=SMALL),
    Case("Not", values=None, types=INTEGERS),
    Case("Abs"),
    on_reals("Square"),
    on_reals("Exp", values=(-4, 4.8)),
    *(on_reals(name, values=POSITIVE) for name in ("Sqrt", "Log", "Log10")),
    *(Case(name, types=REALS) for name in ("Sin", "Cos", "Round")),
    Case("Clamp", {"LowerBound": 20, "UpperBound": 110}, values=(0, 127)),
    Case("Clamp", {"Type": "uint8"}, reference=lambda _, image: sitk.Clamp(image, sitk.sitkUInt8)),
    Case("ShiftScale", {"Shift": -40.5, "Scale": 1.7}),
    Case("Sigmoid", {"Alpha": -20, "Beta": 60, "OutputMinimum": 3, "OutputMaximum": 120}),
    Case("InvertIntensity", {"Maximum": 100}),
    Case("IntensityWindowing", {"WindowMinimum": 20, "WindowMaximum": 90, "OutputMinimum": 3, "OutputMaximum": 120}),
    Case("Threshold", {"Lower": 40, "Upper": 110, "OutsideValue": 9}, values=(0, 127)),
    Case("Mask", {"OutsideValue": 9, "MaskingValue": 1}, images={"MaskImage": "uint8"}, values=(0, 3)),
    Case("Mask", images={"MaskImage": "uint8"}, values=(0, 3), components=2),
    Case("MaskNegated", {"OutsideValue": 9}, images={"MaskImage": "uint8"}, values=(0, 3)),
    Case("RGBToLuminance", components=3, reference=luminance),
    on_reals("VectorMagnitude", values=(-50, 70), components=3),
    Case("VectorIndexSelectionCast", {"Index": 3}, components=5),
    Case("Compose", images={"Input2": None, "Input3": None}),
]
