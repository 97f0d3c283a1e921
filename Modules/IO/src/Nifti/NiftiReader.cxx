#include "NiftiHeader.h"
#include "RawPixels.h"
#include "itk_zlib.h"
#include "vnl/vnl_cross.h"

#include <cstring>

namespace itkcl
{
namespace
{
/** The file of a pair that has this extension, packed or not. A .nii is both. */
fs::path Partner(const fs::path & file, const std::string & lower, const std::string & upper)
{
  const std::string extension = ExtensionOf(file);
  if (extension.rfind(".nii", 0) == 0 || extension.rfind(lower, 0) == 0)
  {
    return file;
  }
  for (const fs::path & named : { file, fs::weakly_canonical(file) })
  {
    const std::string stem = named.string().substr(0, named.string().size() - ExtensionOf(named).size());
    for (const std::string & candidate : { lower, lower + ".gz", upper, upper + ".GZ" })
    {
      if (fs::exists(stem + candidate))
      {
        return stem + candidate;
      }
    }
  }
  return file.string().substr(0, file.string().size() - extension.size()) + lower;
}

/** Programs that unpack a download often leave its name. The pixels of a pair may start with anything. */
bool IsPacked(const fs::path & file, bool isOneFile)
{
  return FirstBytes(file, 2) == "\x1F\x8B" && (isOneFile || Lowercase(file.extension().string()) == ".gz");
}

struct ParsedHeader
{
  nifti_2_header Fields{};

  /** 0 for Analyze. */
  int Version = 0;
  bool IsSwapped = false;
};

/** Analyze has a scale and the index of the origin where SPM puts them, and nothing else that can be trusted. */
nifti_2_header FromAnalyze(const nifti_1_header & old, const char * bytes, bool isSwapped)
{
  nifti_2_header header{};
  std::copy_n(old.dim, 8, header.dim);
  std::copy_n(old.pixdim, 8, header.pixdim);
  std::copy_n(old.descrip, sizeof(old.descrip), header.descrip);
  header.datatype = old.datatype;
  header.vox_offset = static_cast<std::int64_t>(old.vox_offset);
  header.scl_slope = old.scl_slope;
  header.scl_inter = old.scl_inter;

  std::array<std::int16_t, 3> origin{};
  std::memcpy(origin.data(), bytes + offsetof(nifti_analyze75, originator), sizeof(origin));
  SwapBytes(reinterpret_cast<char *>(origin.data()), isSwapped ? origin.size() : 0, 2);
  Affine affine = AffineOf(header);
  bool isNear = origin != decltype(origin){};
  for (int axis = 0; axis < 3; ++axis)
  {
    isNear = isNear && origin[axis] > -old.dim[axis + 1] && origin[axis] < 2 * old.dim[axis + 1];
    affine(axis, 3) = -affine(axis, axis) * (origin[axis] - 1);
  }
  std::copy_n(affine[0], 4, header.srow_x);
  std::copy_n(affine[1], 4, header.srow_y);
  std::copy_n(affine[2], 4, header.srow_z);
  header.sform_code = isNear ? NIFTI_XFORM_ALIGNED_ANAT : NIFTI_XFORM_UNKNOWN;
  return header;
}

ParsedHeader ReadHeader(const fs::path & file)
{
  if (!fs::exists(file))
  {
    Refuse("its header, ", file.filename().string(), ", is missing.");
  }
  std::array<char, sizeof(nifti_2_header)> bytes{};
  gzFile stream = gzopen(file.string().c_str(), "rb");
  const std::size_t count = std::max(gzread(stream, bytes.data(), bytes.size()), 0);
  gzclose(stream);

  ParsedHeader parsed;
  std::int32_t size = 0;
  std::memcpy(&size, bytes.data(), sizeof(size));
  parsed.IsSwapped = size != sizeof(nifti_1_header) && size != sizeof(nifti_2_header);
  nifti_swap_4bytes(parsed.IsSwapped ? 1 : 0, &size);
  const bool isKnown = size == sizeof(nifti_1_header) || size == sizeof(nifti_2_header);
  if (count < (isKnown ? size : sizeof(size)))
  {
    Refuse("it is cut short or damaged within its header.");
  }
  if (!isKnown || (parsed.Version = nifti_header_version(bytes.data(), count)) < 0)
  {
    Refuse("it does not start as a NIfTI or Analyze file does, so it is cut short or in another format.");
  }
  if (parsed.Version == 2)
  {
    std::memcpy(&parsed.Fields, bytes.data(), sizeof(parsed.Fields));
    parsed.IsSwapped ? nifti_swap_as_nifti2(&parsed.Fields) : void();
    return parsed;
  }
  nifti_1_header old{};
  std::memcpy(&old, bytes.data(), sizeof(old));
  parsed.IsSwapped ? nifti_swap_as_nifti1(&old) : void();
  old.vox_offset = old.vox_offset > 0 ? std::min(old.vox_offset, 0x1p62F) : 0;
  parsed.Version == 1 ? CopyFields(old, parsed.Fields)
                      : void(parsed.Fields = FromAnalyze(old, bytes.data(), parsed.IsSwapped));
  return parsed;
}

std::int64_t LengthOf(const nifti_2_header & header, int axis)
{
  return axis <= header.dim[0] ? header.dim[axis] : 1;
}

ImageInfo GridOf(const nifti_2_header & header)
{
  ImageInfo image;
  image.Largest.Size = { LengthOf(header, 1), LengthOf(header, 2), LengthOf(header, 3), LengthOf(header, 4) };
  // ITK's space has x and y the other way.
  Affine affine = AffineOf(header);
  affine.scale_row(0, -1).scale_row(1, -1);
  const auto column = [&](int axis)
  { return vnl_vector_fixed<double, 3>(affine(0, axis), affine(1, axis), affine(2, axis)); };
  const bool isSlice = image.Largest.Size[2] == 1;
  if (isSlice && column(2).is_zero())
  {
    const auto normal = vnl_cross_3d(column(0), column(1)).normalize();
    affine.set_column(2, vnl_vector_fixed<double, 4>(normal[0], normal[1], normal[2], 0));
  }
  for (int axis = 0; axis < 3; ++axis)
  {
    // pixdim has been rounded once, and a matrix's length three times.
    const double length = column(axis).magnitude();
    const double stated = std::abs(header.pixdim[axis + 1]);
    image.Spacing[axis] = std::abs(length - stated) <= 0x1p-22 * length ? stated : length;
    image.Origin[axis] = affine(axis, 3) + 0.0;
    for (int row = 0; length > 0 && row < 3; ++row)
    {
      image.Direction[row][axis] = affine(row, axis) / length;
    }
  }

  // Vectors need five axes, whatever their grid has.
  const bool mayBeFlat = header.dim[0] <= 2 || (LengthOf(header, 5) > 1 && isSlice && image.Spacing[2] == 1);
  image.HasTime = LengthOf(header, 4) > 1;
  image.Dimension = image.HasTime                                                              ? 4
                    : mayBeFlat && affine(2, 0) == 0 && affine(2, 1) == 0 && affine(2, 3) == 0 ? 2
                                                                                               : 3;
  if (image.Dimension == 2)
  {
    image.Spacing[2] = image.Direction[2][2] = 1;
    image.Direction[0][2] = image.Direction[1][2] = 0;
  }
  if (image.HasTime)
  {
    image.Spacing[3] = std::isnormal(header.pixdim[4]) ? std::abs(header.pixdim[4]) * SecondsOf(header) : 1;
    image.Origin[3] = std::isfinite(header.toffset) ? header.toffset * SecondsOf(header) : 0;
  }
  SetUnit(image, LengthUnitOf(header));
  return image;
}

void CheckAxes(const nifti_2_header & header, const NiftiType & type)
{
  if (header.intent_code >= 3000 && header.intent_code < 3100)
  {
    Refuse("it is a CIFTI matrix, not an image.");
  }
  if (header.dim[0] < 1 || header.dim[0] > 7)
  {
    Refuse("its header is damaged: it claims ", header.dim[0], " axes.");
  }
  if (LengthOf(header, 6) > 1 || LengthOf(header, 7) > 1 || (LengthOf(header, 5) > 1 && type.Pixel.Components > 1))
  {
    Refuse("it has more axes than the three of space, time and one of components.");
  }
}
} // namespace

DecoderPointer OpenNifti(const fs::path & file)
{
  const auto [header, version, isSwapped] = ReadHeader(Partner(file, ".hdr", ".HDR"));
  const auto type = std::find_if(NiftiTypes().begin(),
                                 NiftiTypes().end(),
                                 [code = header.datatype](const NiftiType & known) { return known.Code == code; });
  if (type == NiftiTypes().end())
  {
    Refuse("its pixel type, ", nifti_datatype_string(header.datatype), " (", header.datatype, "), is not supported.");
  }
  CheckAxes(header, *type);

  FileHeader result;
  result.Format = version == 0 ? "Analyze" : Text("NIfTI-", version);
  result.Origin.NiftiOfGrid =
    result.Origin.NiftiOfValues.assign(reinterpret_cast<const char *>(&header), sizeof(header));
  result.Origin.Kind = type->Kind;
  result.Image = GridOf(header);
  PixelFormat & pixel = result.Image.Pixel = type->Pixel;
  PixelEncoding encoding{ pixel.Type, isSwapped, LengthOf(header, 5) > 1 };
  if (encoding.IsPlanar)
  {
    pixel.Components =
      static_cast<unsigned int>(std::min<std::int64_t>(header.dim[5], std::numeric_limits<int>::max()));
    encoding.Order = header.intent_code == NIFTI_INTENT_SYMMATRIX ? TriangleOrder(pixel.Components) : encoding.Order;
    result.Origin.Kind = !encoding.Order.empty()                          ? itk::IOPixelEnum::SYMMETRICSECONDRANKTENSOR
                         : header.intent_code == NIFTI_INTENT_RGB_VECTOR  ? itk::IOPixelEnum::RGB
                         : header.intent_code == NIFTI_INTENT_RGBA_VECTOR ? itk::IOPixelEnum::RGBA
                                                                          : itk::IOPixelEnum::VECTOR;
    // Displacements are in the file's space. Plain vectors are in ITK's, as ITK and ANTs write them.
    encoding.IsNegated.fill(header.intent_code == NIFTI_INTENT_DISPVECT);
  }
  // A slope of 0 means no scaling at all, and colours are never scaled.
  if (std::isfinite(header.scl_slope) && header.scl_slope != 0 && type->Code != DT_RGB24 && type->Code != DT_RGBA32)
  {
    encoding.Slope = header.scl_slope;
    encoding.Intercept = std::isfinite(header.scl_inter) ? header.scl_inter : 0;
  }
  if (encoding.IsNegated[0])
  {
    encoding.Slope *= LengthUnitOf(header).second;
    encoding.Intercept *= LengthUnitOf(header).second;
  }
  if (encoding.IsScaled() || encoding.IsNegated[0])
  {
    pixel.Type = FloatHolds(pixel.Type) ? ScalarType::Float : ScalarType::Double;
  }

  FileLayout layout{ Partner(file, ".img", ".IMG") };
  const bool isOneFile = ExtensionOf(file).rfind(".nii", 0) == 0;
  const std::int64_t headerEnd =
    (version == 2 ? sizeof(nifti_2_header) : sizeof(nifti_1_header)) + sizeof(nifti1_extender);
  layout.IsDeflated = IsPacked(layout.File, isOneFile);
  layout.Offset = std::max<std::int64_t>(header.vox_offset, isOneFile ? headerEnd : 0);
  return OpenRawPixels(result, layout, encoding);
}
} // namespace itkcl
