#include "NiftiHeader.h"

namespace itkcl
{
const std::vector<NiftiType> & NiftiTypes()
{
  using Kind = itk::IOPixelEnum;
  static const std::vector<NiftiType> types{ { DT_INT8, { ScalarType::Int8 }, Kind::SCALAR },
                                             { DT_UINT8, { ScalarType::UInt8 }, Kind::SCALAR },
                                             { DT_INT16, { ScalarType::Int16 }, Kind::SCALAR },
                                             { DT_UINT16, { ScalarType::UInt16 }, Kind::SCALAR },
                                             { DT_INT32, { ScalarType::Int32 }, Kind::SCALAR },
                                             { DT_UINT32, { ScalarType::UInt32 }, Kind::SCALAR },
                                             { DT_INT64, { ScalarType::Int64 }, Kind::SCALAR },
                                             { DT_UINT64, { ScalarType::UInt64 }, Kind::SCALAR },
                                             { DT_FLOAT32, { ScalarType::Float }, Kind::SCALAR },
                                             { DT_FLOAT64, { ScalarType::Double }, Kind::SCALAR },
                                             { DT_RGB24, { ScalarType::UInt8, 3 }, Kind::RGB },
                                             { DT_RGBA32, { ScalarType::UInt8, 4 }, Kind::RGBA },
                                             { DT_COMPLEX64, { ScalarType::Float, 2 }, Kind::COMPLEX },
                                             { DT_COMPLEX128, { ScalarType::Double, 2 }, Kind::COMPLEX } };
  return types;
}

namespace
{
/** An axis that the image lacks may have no spacing. */
double SpacingOf(const nifti_2_header & header, int axis)
{
  const bool isUnused = axis > header.dim[0] || header.dim[axis] <= 1;
  return isUnused && !std::isnormal(header.pixdim[axis]) ? 1 : std::abs(header.pixdim[axis]);
}
} // namespace

Affine QformOf(const nifti_2_header & h)
{
  // The library would take a spacing of 0 for 1.
  const nifti_dmat44 turn = nifti_quatern_to_dmat44(
    h.quatern_b, h.quatern_c, h.quatern_d, h.qoffset_x, h.qoffset_y, h.qoffset_z, 1, 1, 1, h.pixdim[0] < 0 ? -1 : 1);
  Affine affine(&turn.m[0][0]);
  for (int axis = 0; axis < 3; ++axis)
  {
    affine.scale_column(axis, SpacingOf(h, axis + 1));
  }
  return affine;
}

Affine AffineOf(const nifti_2_header & header)
{
  Affine affine;
  affine.set_identity();
  if (header.sform_code > 0)
  {
    return affine.set_row(0, header.srow_x).set_row(1, header.srow_y).set_row(2, header.srow_z);
  }
  if (header.qform_code > 0)
  {
    return QformOf(header);
  }
  for (int axis = 0; axis < 3; ++axis)
  {
    affine(axis, axis) = (axis == 0 ? -1 : 1) * (axis < header.dim[0] ? SpacingOf(header, axis + 1) : 1);
    affine(axis, 3) =
      axis < header.dim[0] ? -affine(axis, axis) * static_cast<double>(header.dim[axis + 1] - 1) / 2 : 0;
  }
  return affine;
}

std::pair<LengthUnit, double> LengthUnitOf(const nifti_2_header & header)
{
  const int code = XYZT_TO_SPACE(header.xyzt_units);
  return UnitNamed(code == NIFTI_UNITS_METER ? "m" : code == NIFTI_UNITS_MICRON ? "um" : "mm");
}

double SecondsOf(const nifti_2_header & header)
{
  return SecondsIn(nifti_units_string(XYZT_TO_TIME(header.xyzt_units)));
}

std::vector<unsigned int> TriangleOrder(unsigned int entries)
{
  const auto side = static_cast<unsigned int>(std::sqrt(2.0 * entries));
  std::vector<unsigned int> order;
  for (unsigned int row = 0; side * (side + 1) / 2 == entries && row < side; ++row)
  {
    for (unsigned int column = 0; column <= row; ++column)
    {
      order.push_back(column * side - column * (column + 1) / 2 + row);
    }
  }
  return order;
}
} // namespace itkcl
