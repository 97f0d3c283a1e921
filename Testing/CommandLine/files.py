"""Images and files for the command line's tests."""

import gzip
import shutil
import struct

import numpy as np
import SimpleITK as sitk

THREADS = "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS"


def volume(shape=(12, 20, 30), dtype="int16", highest=250):
    image = sitk.GetImageFromArray(np.random.default_rng(1).integers(0, highest, shape).astype(dtype), isVector=False)
    if len(shape) == 3:
        image.SetSpacing((1, 2, 4))
        image.SetOrigin((-9, 4, 30))
        image.SetDirection((0, 1, 0, -1, 0, 0, 0, 0, 1))
    return image


def assert_same(path, expected):
    result = sitk.ReadImage(path)
    assert result.GetPixelID() == expected.GetPixelID()
    for geometry in ("GetSpacing", "GetOrigin", "GetDirection"):
        np.testing.assert_allclose(getattr(result, geometry)(), getattr(expected, geometry)(), atol=1e-4)
    np.testing.assert_array_equal(sitk.GetArrayViewFromImage(result), sitk.GetArrayViewFromImage(expected))


def replace(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


NIFTI_HEADER = "i10s18sihcc8h3f4h8f3fhcc4f2i80s24s2h6f12f16s4s"
NIFTI_DIM, NIFTI_PIXDIM, NIFTI_SLOPE, NIFTI_SFORM_CODE, NIFTI_PIXELS = 40, 76, 112, 254, 352


def edit_nifti(path, change):
    """Rewrites a .nii or .nii.gz with what `change` makes of its bytes."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rb") as file:
        content = bytearray(file.read())
    with opener(path, "wb") as file:
        file.write(change(content))


def packing(offset, form, *values):
    return lambda content: struct.pack_into(form, content, offset, *values) or content


def big_endian_nifti(dtype):
    def change(content):
        header = struct.pack(">" + NIFTI_HEADER, *struct.unpack_from("<" + NIFTI_HEADER, content))
        return (
            header + content[348:NIFTI_PIXELS] + np.frombuffer(content, dtype, offset=NIFTI_PIXELS).byteswap().tobytes()
        )

    return change


def write_dicom(folder, image, number, description, slices=None):
    """Writes a series in files with no extension, whose names are not in the order of the slices."""
    folder.mkdir(exist_ok=True)
    writer = sitk.ImageFileWriter()
    writer.KeepOriginalImageUIDOn()
    direction = np.reshape(image.GetDirection(), (3, 3))
    names = []
    for z in range(image.GetDepth()) if slices is None else slices:
        piece = image[:, :, z]
        tags = {
            "0008|0060": "CT",
            "0008|103e": description,
            "0020|000d": "1.2.3",
            "0020|000e": f"1.2.3.{number}",
            "0020|0011": str(number),
            "0020|0032": "\\".join(map(str, image.TransformIndexToPhysicalPoint((0, 0, z)))),
            "0020|0037": "\\".join(map(str, direction.T[:2].ravel())),
        }
        for tag, value in tags.items():
            piece.SetMetaData(tag, value)
        writer.Execute(piece, str(folder / "slice.dcm"), False, 0)
        names.append(folder / f"IM{number}{z * 7 % 13:03}")
        shutil.move(folder / "slice.dcm", names[-1])
    return names
