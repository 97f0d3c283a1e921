#ifndef Elements_h
#define Elements_h

#include "MorphologyFilters.h"

namespace test
{
using Flat2 = itk::FlatStructuringElement<2>;
using Flat3 = itk::FlatStructuringElement<3>;
using Algorithm = itk::MathematicalMorphologyEnums::Algorithm;

/** A lopsided element in several parts, without its centre and with an empty first row. */
template <unsigned int VDimension>
itk::FlatStructuringElement<VDimension> Lopsided(const itk::Size<VDimension> & radius)
{
  auto kernel = itk::FlatStructuringElement<VDimension>::Ball(radius);
  for (unsigned int i = 0; i < kernel.Size(); ++i)
  {
    kernel[i] = i >= kernel.GetSize(0) && i != kernel.Size() / 2 && i * i % 11 < 5;
  }
  return kernel;
}

template <typename TKernel>
auto With(const TKernel & kernel, const std::string & words = {})
{
  return std::pair([kernel](auto & filter) { filter.SetKernel(kernel); }, words);
}

/** BASIC is the only one of ITK's algorithms that is right on images of any size. Its moving histogram goes astray on
 * axes of one or two pixels, and its sweeps of lines on axes of one pixel or shorter than the radius. */
template <typename TSetup>
auto By(Algorithm algorithm, const TSetup & setup)
{
  return std::pair(setup, [algorithm](auto & filter) { filter.SetAlgorithm(algorithm); });
}
} // namespace test

#endif
