#include "NiftiHeader.h"

#include "itkOpenCLText.h"
#include "itk_zlib.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>

namespace itkcl
{
namespace
{
namespace fs = std::filesystem;
using namespace itk::ocl::detail;

constexpr std::size_t DimAt = 40;
constexpr std::size_t IntentAt = 68;
constexpr std::size_t TypeAt = 70;
constexpr std::size_t BitsAt = 72;
constexpr std::size_t SpacingAt = 80;
constexpr std::size_t VoxOffsetAt = 108;
constexpr std::size_t SlopeAt = 112;
constexpr std::size_t InterceptAt = 116;
constexpr std::size_t MagicAt = 344;

/** ITK takes a slope or an intercept under this for none. */
constexpr double Negligible = std::numeric_limits<double>::epsilon();

/** The file of a pair that has this extension, packed or not. A .nii is both. */
fs::path Partner(fs::path file, const std::string & lower, const std::string & upper)
{
  fs::path given = file;
  file = Lowercase(file.extension().string()) == ".gz" ? file.replace_extension() : file;
  const std::string extension = Lowercase(file.extension().string());
  if (extension == ".nii" || extension == lower)
  {
    return given;
  }
  for (const std::string & candidate : { lower, lower + ".gz", upper, upper + ".GZ" })
  {
    if (fs::exists(fs::path(file).replace_extension(candidate)))
    {
      return file.replace_extension(candidate);
    }
  }
  return file.replace_extension(lower);
}
} // namespace

std::optional<NiftiHeader> NiftiHeader::Read(const fs::path & file)
{
  NiftiHeader header;
  gzFile stream = gzopen(Partner(file, ".hdr", ".HDR").string().c_str(), "rb");
  const bool isWhole = gzread(stream, header.m_Bytes.data(), Size) == Size;
  gzclose(stream);
  header.m_IsSwapped = header.Field(ScalarType::Int32, 0) != Size;
  header.m_PixelFile = Partner(file, ".img", ".IMG");
  return isWhole && header.Field(ScalarType::Int32, 0) == Size ? std::optional(header) : std::nullopt;
}

void NiftiHeader::SetLength(std::string & header, unsigned int axis, std::int64_t length)
{
  const auto value = static_cast<std::int16_t>(length);
  std::memcpy(&header.at(DimAt + sizeof(value) * (axis + 1)), &value, sizeof(value));
}

double NiftiHeader::Field(ScalarType type, std::size_t offset) const
{
  std::array<char, sizeof(double)> bytes{};
  std::copy_n(m_Bytes.begin() + offset, SizeOf(type), bytes.begin());
  std::reverse(bytes.begin(), bytes.begin() + (m_IsSwapped ? SizeOf(type) : 0));
  const auto value = Scalar::Load(type, bytes.data()).As<double>();
  // As the NIfTI library takes them.
  return std::isfinite(value) ? value : 0;
}

std::uint64_t NiftiHeader::PixelOffset() const
{
  const double least = this->IsOneFile() ? Size : 0;
  return static_cast<std::uint64_t>(std::clamp(this->Field(ScalarType::Float, VoxOffsetAt), least, 0x1p62));
}

std::size_t NiftiHeader::ComponentSize(unsigned int components) const
{
  // The bits of a colour or a complex number are those of all its components.
  const double code = this->Field(ScalarType::Int16, TypeAt);
  const bool isCompound = code == 32 || code == 128 || code == 1792 || code == 2304;
  return static_cast<std::size_t>(std::abs(this->Field(ScalarType::Int16, BitsAt))) / 8 / (isCompound ? components : 1);
}

double NiftiHeader::Spacing(unsigned int axis) const
{
  return this->Field(ScalarType::Float, SpacingAt + sizeof(float) * axis);
}

double NiftiHeader::Slope() const
{
  const double slope = this->Field(ScalarType::Float, SlopeAt);
  return std::abs(slope) < Negligible ? 1 : slope;
}

double NiftiHeader::Intercept() const
{
  return this->Field(ScalarType::Float, InterceptAt);
}

bool NiftiHeader::IsScaled() const
{
  return this->Slope() != 1 || std::abs(this->Intercept()) > Negligible;
}

bool NiftiHeader::IsOneFile() const
{
  return std::memcmp(m_Bytes.data() + MagicAt, "n+1", 4) == 0;
}

std::optional<ScalarType> NiftiHeader::StoredType() const
{
  const std::map<double, ScalarType> types{ { 2, ScalarType::UInt8 },    { 4, ScalarType::Int16 },
                                            { 8, ScalarType::Int32 },    { 16, ScalarType::Float },
                                            { 64, ScalarType::Double },  { 256, ScalarType::Int8 },
                                            { 512, ScalarType::UInt16 }, { 768, ScalarType::UInt32 },
                                            { 1024, ScalarType::Int64 }, { 1280, ScalarType::UInt64 } };
  const auto found = types.find(this->Field(ScalarType::Int16, TypeAt));
  return found != types.end() ? std::optional(found->second) : std::nullopt;
}

bool NiftiHeader::HasPlainVectors() const
{
  return this->Field(ScalarType::Int16, IntentAt) == 1007;
}

bool IsGzip(const fs::path & file)
{
  return Lowercase(file.extension().string()) == ".gz";
}
} // namespace itkcl
