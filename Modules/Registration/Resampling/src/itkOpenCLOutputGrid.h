#ifndef itkOpenCLOutputGrid_h
#define itkOpenCLOutputGrid_h

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
/** ITK's setters for an output's geometry. The filters differ in the name of the one for the size. */
std::vector<Parameter> OutputGridParameters(const std::string & size, const std::string & simpleItkSize = "0");

std::vector<Parameter> JoinParameters(std::initializer_list<std::vector<Parameter>> lists);

/** The output: with the ImageInfo in the setting "OutputGrid", which ITK's classes give, or else with `grid` as those
 * parameters change it. Its pixels have the first input's components. */
ImageInfo OutputGrid(const Call & call, ImageInfo grid, const std::string & size);

/** No pixels, at a place that ITK takes for a valid request. */
inline Box NothingOf(const ImageInfo & image)
{
  return { image.Largest.Index, { 0, 1, 1, 1 } };
}
} // namespace itk::ocl::detail

#endif
