#ifndef NiftiHeader_h
#define NiftiHeader_h

#include "itkOpenCLScalar.h"

#include <array>
#include <filesystem>
#include <optional>
#include <string>

namespace itkcl
{
/** The fields of a NIfTI-1 or Analyze header that ITK does not show. ITK writes NIfTI only whole, reads parts of it
 * wrongly past 2 GiB and packs it on one core, so the pixels of a .nii or .nii.gz are moved directly. */
class NiftiHeader
{
public:
  /** `file` is either file of a pair. No value if it has no such header. */
  static std::optional<NiftiHeader> Read(const std::filesystem::path & file);

  /** Changes the length of an axis in the bytes of a header in this machine's byte order. */
  static void SetLength(std::string & header, unsigned int axis, std::int64_t length);

  const std::filesystem::path & PixelFile() const { return m_PixelFile; }
  std::uint64_t PixelOffset() const;
  std::size_t ComponentSize(unsigned int components) const;
  double Spacing(unsigned int axis) const;
  double Slope() const;
  double Intercept() const;
  bool IsScaled() const;
  bool IsSwapped() const { return m_IsSwapped; }
  bool IsOneFile() const;

  /** No value for colours and complex numbers. */
  std::optional<itk::ocl::detail::ScalarType> StoredType() const;

  /** Whether its pixels are vectors with no meaning, whose components ITK neither reorders nor negates. */
  bool HasPlainVectors() const;

private:
  static constexpr std::size_t Size = 348;

  double Field(itk::ocl::detail::ScalarType type, std::size_t offset) const;

  std::array<char, Size> m_Bytes{};
  std::filesystem::path m_PixelFile;
  bool m_IsSwapped = false;
};

bool IsGzip(const std::filesystem::path & file);
} // namespace itkcl

#endif
