"""Writes DICOM files with pydicom."""

from pathlib import Path

import numpy as np
from pydicom.dataset import Dataset, FileMetaDataset

from .geometry import RAMP, affine

CT, MR, CAPTURE, ENHANCED, DOSE, RADIOGRAPH = "2", "4", "7", "4.1", "481.2", "1.1"


def item(**tags):
    result = Dataset()
    for key, value in tags.items():
        setattr(result, key, value)
    return result


def dataset(pixels, kind=CT, number=0, syntax="1.2.840.10008.1.2.1", **tags):
    bits = 8 * pixels.itemsize
    data = item(
        SOPClassUID="1.2.840.10008.5.1.4.1.1." + kind,
        SOPInstanceUID=f"1.2.3.4.{number + 1}",
        SeriesInstanceUID="1.2.3.4",
        SeriesNumber=1,
        InstanceNumber=number + 1,
    )
    data.update(
        item(
            Columns=pixels.shape[-1],
            Rows=pixels.shape[-2],
            SamplesPerPixel=1,
            PhotometricInterpretation="MONOCHROME2",
            PixelData=pixels.tobytes(),
        )
    )
    data.update(
        item(BitsAllocated=bits, BitsStored=bits, HighBit=bits - 1, PixelRepresentation=int(pixels.dtype.kind == "i"))
    )
    data.update(item(**{**({"NumberOfFrames": len(pixels)} if pixels.ndim == 3 else {}), **tags}))
    data.file_meta = FileMetaDataset()
    data.file_meta.TransferSyntaxUID = syntax
    return data


def write(name, pixels, *arguments, **tags):
    dataset(pixels, *arguments, **tags).save_as(name, enforce_file_format=True)
    return name


def write_series(folder="scan", pixels=RAMP, grid=None, kind=CT, first=0, each=lambda z: {}, **tags):
    grid = affine() if grid is None else grid
    Path(folder).mkdir(parents=True, exist_ok=True)
    cosines = np.round([*grid[:3, 0] / 0.8, *grid[:3, 1] / 0.9], 6).tolist()
    for z, plane in enumerate(pixels):
        place = {
            "ImagePositionPatient": np.round(grid @ [0, 0, z, 1], 6)[:3].tolist(),
            "ImageOrientationPatient": cosines,
        }
        write(
            f"{folder}/{first + z:03}.dcm",
            plane,
            kind,
            first + z,
            **{**place, "PixelSpacing": [0.9, 0.8], "SliceThickness": 2, **tags, **each(z)},
        )
    return folder


def write_enhanced(name, pixels, heights, slopes=None, times=None, **tags):
    shared = item(
        PixelMeasuresSequence=[item(PixelSpacing=[0.9, 0.8], SliceThickness=2)],
        PlaneOrientationSequence=[item(ImageOrientationPatient=[1, 0, 0, 0, 1, 0])],
    )
    frames = [item(PlanePositionSequence=[item(ImagePositionPatient=[0, 0, height])]) for height in heights]
    for i, frame in enumerate(frames):
        if slopes:
            frame.PixelValueTransformationSequence = [item(RescaleSlope=slopes[i], RescaleIntercept=-i)]
        if times:
            frame.FrameContentSequence = [item(TemporalPositionIndex=times[i])]
    return write(
        name, pixels, ENHANCED, SharedFunctionalGroupsSequence=[shared], PerFrameFunctionalGroupsSequence=frames, **tags
    )
