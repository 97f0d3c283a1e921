#include "NiftiHeader.h"
#include "RawPixels.h"
#include "itkOpenCLSmallMatrix.h"

#include <cstring>

namespace itkcl
{
namespace
{
Affine Inverted(Affine affine)
{
  SmallMatrix rows{};
  for (unsigned int row = 0; row < Axes; ++row)
  {
    std::copy_n(affine[row], Axes, rows[row].begin());
  }
  rows = InverseOf(rows);
  for (unsigned int row = 0; row < Axes; ++row)
  {
    affine.set_row(row, rows[row].data());
  }
  return affine;
}

std::optional<nifti_2_header> HeaderIn(const std::string & bytes)
{
  nifti_2_header header{};
  return bytes.copy(reinterpret_cast<char *>(&header), sizeof(header)) == sizeof(header) ? std::optional(header)
                                                                                         : std::nullopt;
}

Affine AffineFor(const ImageInfo & image)
{
  Affine affine;
  affine.set_identity();
  for (unsigned int row = 0; row < 3; ++row)
  {
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      affine(row, axis) = image.Direction[row][axis] * image.Spacing[axis];
    }
    affine(row, 3) = image.Origin[row];
  }
  return affine.scale_row(0, -1).scale_row(1, -1) + 0.0;
}

bool HaveSameAxes(const Affine & a, const Affine & b, double tolerance)
{
  bool same = true;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    same = same && (a - b).get_column(axis).magnitude() <= tolerance * a.get_column(axis).magnitude();
  }
  return same;
}

/** The sform is the grid. A source's qform may lead to another space, and so it does here. It is left out where it
 * cannot be right, because a quaternion has no shear. */
void SetForms(nifti_2_header & header, const ImageInfo & image, const std::optional<nifti_2_header> & source)
{
  const Affine affine = AffineFor(image);
  Affine second = affine;
  header.qform_code = header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
  if (source && (source->sform_code > 0 || source->qform_code > 0))
  {
    header.qform_code = std::max(source->qform_code, 0);
    header.sform_code = std::max(source->sform_code, 0);
    if (header.qform_code > 0 && header.sform_code > 0)
    {
      Affine scale;
      scale.set_identity().fill_diagonal(LengthUnitOf(*source).second)(3, 3) = 1;
      second = scale * QformOf(*source) * Inverted(scale * AffineOf(*source)) * affine;
    }
  }
  std::copy_n(affine[0], 4, header.srow_x);
  std::copy_n(affine[1], 4, header.srow_y);
  std::copy_n(affine[2], 4, header.srow_z);
  nifti_dmat44 matrix{};
  second.copy_out(&matrix.m[0][0]);
  nifti_2_header & h = header;
  std::array<double, 7> q{};
  nifti_dmat44_to_quatern(matrix, &q[0], &q[1], &q[2], &q[3], &q[4], &q[5], nullptr, nullptr, nullptr, &q[6]);
  h.quatern_b = q[0], h.quatern_c = q[1], h.quatern_d = q[2];
  h.qoffset_x = q[3], h.qoffset_y = q[4], h.qoffset_z = q[5];
  h.pixdim[0] = q[6];

  nifti_1_header narrow{};
  nifti_2_header rounded{};
  CopyFields(header, narrow);
  CopyFields(narrow, rounded);
  // Near half a turn, a quaternion of floats loses half its digits.
  if (header.sform_code == 0 && !HaveSameAxes(second, QformOf(rounded), 2e-5))
  {
    header.sform_code = header.qform_code;
  }
  header.qform_code = HaveSameAxes(second, QformOf(header), 1e-3) ? header.qform_code : 0;
}

/** An intent holds for as long as the pixels are of the source's kind. */
void SetIntent(nifti_2_header & header, itk::IOPixelEnum kind, const std::optional<nifti_2_header> & source)
{
  const bool isVector = header.dim[5] > 1;
  const bool isReal = header.datatype == DT_FLOAT32 || header.datatype == DT_FLOAT64;
  header.intent_code = !isVector                                             ? NIFTI_INTENT_NONE
                       : kind == itk::IOPixelEnum::SYMMETRICSECONDRANKTENSOR ? NIFTI_INTENT_SYMMATRIX
                                                                             : NIFTI_INTENT_VECTOR;
  if (header.intent_code == NIFTI_INTENT_SYMMATRIX)
  {
    header.intent_p1 = std::floor(std::sqrt(2.0 * static_cast<double>(header.dim[5])));
  }
  else if (source && source->intent_code != NIFTI_INTENT_NONE &&
           (source->dim[0] >= 5 ? source->dim[5] : 1) == header.dim[5] &&
           (source->datatype == header.datatype || (isVector && isReal)))
  {
    header.intent_code = source->intent_code;
    header.intent_p1 = source->intent_p1, header.intent_p2 = source->intent_p2, header.intent_p3 = source->intent_p3;
    std::copy_n(source->intent_name, sizeof(header.intent_name), header.intent_name);
  }
}

template <typename THeader>
std::string Bytes(const nifti_2_header & fields, std::string_view magic, bool isOneFile)
{
  THeader header{};
  CopyFields(fields, header);
  header.sizeof_hdr = sizeof(header);
  header.vox_offset = isOneFile ? sizeof(header) + sizeof(nifti1_extender) : 0;
  magic.copy(header.magic, magic.size());
  header.magic[1] = isOneFile ? '+' : 'i';
  return std::string(reinterpret_cast<const char *>(&header), sizeof(header)).append(sizeof(nifti1_extender), '\0');
}
} // namespace

EncoderPointer CreateNifti(const AtomicFile & file, const ImageInfo & image, const Provenance & origin)
{
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    if (image.Direction[axis][3] != (axis == 3 ? 1 : 0) || image.Direction[3][axis] != (axis == 3 ? 1 : 0))
    {
      Refuse("its format cannot hold a fourth axis that is reversed or turned. Use .mha or .nrrd.");
    }
  }
  itk::IOPixelEnum kind = origin.KindOf(image.Pixel);
  const bool isTensor =
    kind == itk::IOPixelEnum::SYMMETRICSECONDRANKTENSOR || kind == itk::IOPixelEnum::DIFFUSIONTENSOR3D;
  kind = isTensor ? itk::IOPixelEnum::SYMMETRICSECONDRANKTENSOR : kind;
  const NiftiType & type =
    *std::find_if(NiftiTypes().rbegin(),
                  NiftiTypes().rend(),
                  [&](const NiftiType & known) {
                    return known.Pixel.Type == image.Pixel.Type && (known.Kind == kind || known.Pixel.Components == 1);
                  });
  const std::optional<nifti_2_header> source = HeaderIn(origin.NiftiOfValues);

  nifti_2_header header{};
  std::fill_n(header.dim, 8, 1);
  std::fill_n(header.pixdim, 8, 1);
  std::copy(image.Largest.Size.begin(), image.Largest.Size.end(), header.dim + 1);
  std::copy(image.Spacing.begin(), image.Spacing.end(), header.pixdim + 1);
  header.dim[5] = image.Pixel.Components / type.Pixel.Components;
  header.dim[0] = header.dim[5] > 1 ? 5 : image.Dimension;
  header.datatype = static_cast<std::int16_t>(type.Code);
  header.bitpix = static_cast<std::int16_t>(8 * type.Pixel.Size());
  header.scl_slope = 1;
  const int timeUnit = source ? XYZT_TO_TIME(source->xyzt_units) : NIFTI_UNITS_SEC;
  header.xyzt_units =
    SPACE_TIME_TO_XYZT(image.Unit == LengthUnit::Micrometre ? NIFTI_UNITS_MICRON : NIFTI_UNITS_MM, timeUnit);
  header.pixdim[4] = image.Dimension < Axes && source ? source->pixdim[4] : image.Spacing[3] / SecondsOf(header);
  header.toffset = image.Origin[3] / SecondsOf(header);
  if (source)
  {
    std::copy_n(source->descrip, sizeof(header.descrip), header.descrip);
  }
  SetIntent(header, kind, source);
  SetForms(header, image, HeaderIn(origin.NiftiOfGrid));

  PixelEncoding encoding{ image.Pixel.Type, false, header.dim[5] > 1 };
  encoding.Order =
    header.intent_code == NIFTI_INTENT_SYMMATRIX ? TriangleOrder(image.Pixel.Components) : encoding.Order;
  encoding.IsNegated.fill(header.intent_code == NIFTI_INTENT_DISPVECT);

  const std::string extension = ExtensionOf(file.Path());
  const bool isOneFile = extension.rfind(".nii", 0) == 0;
  const std::string bytes = *std::max_element(header.dim, header.dim + 8) > std::numeric_limits<std::int16_t>::max()
                              ? Bytes<nifti_2_header>(header, { "n+2\0\r\n\x1A\n", 8 }, isOneFile)
                              : Bytes<nifti_1_header>(header, "n+1", isOneFile);
  if (isOneFile)
  {
    return CreateRawPixels(file.Path(), bytes, image, encoding);
  }
  const std::string stem = file.Path().substr(0, file.Path().size() - extension.size());
  const std::string packing = extension.substr(std::strlen(".hdr"));
  CreateRawPixels(stem + ".hdr" + packing, bytes, {});
  return CreateRawPixels(stem + ".img" + packing, "", image, encoding);
}
} // namespace itkcl
