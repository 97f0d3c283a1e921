#ifndef itkOpenCLFilterFactory_h
#define itkOpenCLFilterFactory_h

#include "itkOpenCLOverrideTable.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFilterFactory
 * \brief Makes New() of ITK's own filters give the OpenCL classes, also inside ITK's composite filters.
 *
 * \code
 * itk::OpenCLFilterFactory::Register<itk::Image<short, 3>, itk::Image<float, 3>>();
 * auto median = itk::MedianImageFilter<itk::Image<short, 3>, itk::Image<short, 3>>::New(); // on the device
 * \endcode
 *
 * Such a filter keeps ITK's contract: its output has host pixels after every update, unless its ReleaseDataFlag is on.
 * Small images, and whatever the device refuses, run on the CPU, unless ITKCL_FALLBACK=error.
 * As with all of ITK's factories, no other thread may be making objects during these calls.
 * \ingroup OpenCLFilters */
class OpenCLFilterFactory
{
public:
  OpenCLFilterFactory() = delete;

  /** Overrides the filters on each of these types, and those between two of them that usually change the type. Names,
   * such as "Median", limit it to those filters. Every filter is compiled for every type, which takes minutes. */
  template <typename... TImages>
  static void Register(const std::vector<std::string> & names = {})
  {
    ocl::detail::Overrides overrides;
    (ocl::detail::AppendFiltersFrom<TImages, TImages...>(overrides), ...);
    ocl::detail::AddOverrides(overrides, names);
  }

  /** Overrides the parents of exactly these OpenCL classes, and compiles no others. It also takes the filters that
   * Register() leaves out because their method is not ITK's. */
  template <typename... TFilters>
  static void RegisterOnly()
  {
    ocl::detail::Overrides overrides;
    ocl::detail::Append<TFilters...>(overrides);
    ocl::detail::AddOverrides(overrides, {});
  }

  /** Undoes this class's overrides, or those of the filters named. Filters that exist already stay as they are. */
  static void UnRegister(const std::vector<std::string> & names = {}) { ocl::detail::RemoveOverrides(names); }
};
} // namespace ocl_v1
} // namespace itk

#endif
