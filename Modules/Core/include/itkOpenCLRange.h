#ifndef itkOpenCLRange_h
#define itkOpenCLRange_h

#include "OpenCLFiltersExport.h"

#include <array>
#include <cstddef>
#include <iosfwd>

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSize
 * \brief A count of work-items along one, two or three axes. The default one has no axis and means "not given".
 * \ingroup OpenCLFilters */
class OpenCLSize
{
public:
  constexpr OpenCLSize() = default;
  constexpr OpenCLSize(std::size_t x)
    : m_Size{ x, 1, 1 }
    , m_Dimension(1)
  {
  }
  constexpr OpenCLSize(std::size_t x, std::size_t y)
    : m_Size{ x, y, 1 }
    , m_Dimension(2)
  {
  }
  constexpr OpenCLSize(std::size_t x, std::size_t y, std::size_t z)
    : m_Size{ x, y, z }
    , m_Dimension(3)
  {
  }

  constexpr bool IsNull() const { return m_Dimension == 0; }
  constexpr unsigned int GetDimension() const { return m_Dimension; }
  constexpr std::size_t GetNumberOfItems() const { return m_Size[0] * m_Size[1] * m_Size[2]; }

  /** 1 along the axes that the size does not have. */
  constexpr std::size_t operator[](unsigned int axis) const { return m_Size[axis]; }

  friend bool operator==(const OpenCLSize & a, const OpenCLSize & b)
  {
    return a.m_Dimension == b.m_Dimension && a.m_Size == b.m_Size;
  }
  friend bool operator!=(const OpenCLSize & a, const OpenCLSize & b) { return !(a == b); }

private:
  std::array<std::size_t, 3> m_Size{ 1, 1, 1 };
  unsigned int m_Dimension = 0;
};

OpenCLFilters_EXPORT std::ostream & operator<<(std::ostream & stream, const OpenCLSize & size);

/** \class OpenCLRange
 * \brief The work-items of a launch and, if given, the size of their work-groups.
 * \sa OpenCLDevice::MakeRange
 * \ingroup OpenCLFilters */
class OpenCLRange
{
public:
  constexpr OpenCLRange(std::size_t items)
    : m_Global(items)
  {
  }
  constexpr OpenCLRange(const OpenCLSize & global)
    : m_Global(global)
  {
  }

  /** Use OpenCLDevice::MakeRange() to have the sizes checked now, and not at the launch. */
  static constexpr OpenCLRange WithLocalSize(const OpenCLSize & global, const OpenCLSize & local)
  {
    OpenCLRange range(global);
    range.m_Local = local;
    return range;
  }

  constexpr unsigned int GetDimension() const { return m_Global.GetDimension(); }
  constexpr const OpenCLSize & GetGlobalSize() const { return m_Global; }
  constexpr const OpenCLSize & GetLocalSize() const { return m_Local; }

private:
  OpenCLSize m_Global;
  OpenCLSize m_Local;
};
} // namespace ocl_v1
} // namespace itk

#endif
