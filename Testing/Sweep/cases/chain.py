import numpy as np
import SimpleITK as sitk
from sweep import INTEGERS, Case, as_type, truncated

BALL = {"Radius": (3, 2, 1), "Shape": "ball", "ForegroundValue": 1}
CROSS = {"Radius": (1, 2, 2), "Shape": "cross", "ForegroundValue": 1, "BackgroundValue": 0}
BOX = {"Radius": (2, 0, 1), "Shape": "box", "ForegroundValue": 1, "BackgroundValue": 0}


def gaussian(parameters, image):
    """Each pass ends in the image's type."""
    for variances in np.diag(np.resize(parameters["Variance"], image.GetDimension()))[::-1]:
        blurred = sitk.DiscreteGaussian(as_type(image, float), variances.tolist())
        image = truncated(blurred, sitk.GetArrayViewFromImage(image).dtype)
    return image


CASES = [
    Case("Cast", reference=lambda _, image: sitk.Cast(image, sitk.sitkFloat32)),
    Case("Cast", {"Type": "int16"}, reference=lambda _, image: sitk.Cast(image, sitk.sitkInt16)),
    Case("BinaryThreshold", {"LowerThreshold": 40, "UpperThreshold": 110, "InsideValue": 9}, values=(0, 127)),
    Case("Median", {"Radius": (1, 1, 1)}),
    Case("Median", {"Radius": (7, 4, 1)}),
    Case("DiscreteGaussian", {"Variance": (4.0, 2.0, 3.0)}, reference=gaussian),
    Case("BinaryDilate", {**BALL, "BackgroundValue": 0}, values=None),
    Case("BinaryErode", CROSS, values=None),
    Case("BinaryMorphologicalClosing", BALL, values=None),
    Case("BinaryMorphologicalOpening", BOX, values=None),
    Case("ConnectedComponent", {"FullyConnected": True}, values=None, types=INTEGERS),
    Case("ConnectedComponent", images={"MaskImage": "uint8"}, values=None, types=INTEGERS),
]
