#ifndef itkOpenCLGridValues_h
#define itkOpenCLGridValues_h

// The parameters that the filters which move pixels have in common.

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
inline constexpr double LongestLength = std::numeric_limits<std::int32_t>::max();
inline constexpr double FarthestIndex = 1e15;

[[noreturn]] void RejectValue(const Call & call, const std::string & parameter, const std::string & reason);

/** Start indices, and then sizes. */
Parameter RegionParameter(const std::string & name, const std::string & help);

/** An axis of size 0 stands for `leastSize` pixels, which must lie in the input too. */
Box RegionOf(const Call & call, const std::string & parameter, const ImageInfo & input, std::int64_t leastSize);

/** One value, or one for each of the first input's components. One value for complex pixels is real. */
Settings::Numbers PixelOf(const Call & call, const std::string & parameter);

/** Adds a filter that moves pixels of any kind. */
Description & AddMover(Catalogue & catalogue,
                       const std::string & name,
                       std::string summary,
                       std::vector<Parameter> parameters,
                       Description::Factory make);
} // namespace itk::ocl::detail

#endif
