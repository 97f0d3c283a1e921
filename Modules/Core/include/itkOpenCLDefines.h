#ifndef itkOpenCLDefines_h
#define itkOpenCLDefines_h

#include "itkOpenCLTypeName.h"

#include <map>
#include <string>

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDefines
 * \brief The macros that specialise a kernel. Each distinct set is compiled once.
 *
 * \code
 * itk::OpenCLDefines().SetType<short>("INPUT").SetType<float>("OUTPUT").Set("RADIUS", 2)
 * \endcode
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLDefines
{
public:
  /** Defines a macro as this text. The name may have a parameter list. */
  OpenCLDefines & Set(const std::string & name, const std::string & text);

  template <typename TInteger, typename = std::enable_if_t<std::is_integral_v<TInteger>>>
  OpenCLDefines & Set(const std::string & name, TInteger value)
  {
    return this->Set(name, std::to_string(+value));
  }

  /** Defines NAME as the pixel's component type, with NAME_IS_REAL, NAME_IS_SIGNED, NAME_SIZE (bytes), NAME_LOWEST and
   * NAME_HIGHEST. Double makes the kernel require fp64. */
  template <typename TPixel>
  OpenCLDefines & SetType(const std::string & name)
  {
    return this->SetType(name, ocl::detail::ComponentTypeOf<TPixel>());
  }

  /** \cond */
  OpenCLDefines & SetType(const std::string & name, ocl::detail::ScalarType type);
  /** \endcond */

  bool NeedsDouble() const { return m_NeedsDouble; }

  /** The lines that define the macros. */
  std::string GetSource() const;

private:
  std::map<std::string, std::string> m_Macros;
  bool m_NeedsDouble = false;
};
} // namespace ocl_v1
} // namespace itk

#endif
