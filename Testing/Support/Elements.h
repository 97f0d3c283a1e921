#ifndef Elements_h
#define Elements_h

#include "Parity.h"
#include "itkFlatStructuringElement.h"
#include "itkMathematicalMorphologyEnums.h"

namespace test
{
/** A lopsided element in several pieces, without its centre and with an empty first row. */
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

/** A setup that only sets an element. */
template <typename TKernel>
auto WithKernel(const TKernel & kernel)
{
  return [kernel](auto & filter) { filter.SetKernel(kernel); };
}

/** With ITK's plain algorithm, the only one that is right on images of any size. */
template <typename TKernel>
auto WithBasic(const TKernel & kernel)
{
  return [kernel](auto & filter)
  {
    filter.SetKernel(kernel);
    filter.SetAlgorithm(itk::MathematicalMorphologyEnums::Algorithm::BASIC);
  };
}

/** ITK's moving histogram goes astray on axes of one or two pixels, and its sweeps of lines on axes of one pixel or
 * shorter than the radius. */
inline ParityOptions NotThin(const Content & content = Values(), std::int64_t shortestAxis = 3)
{
  ParityOptions options(content);
  options.ShortestAxis = shortestAxis;
  return options;
}
} // namespace test

#endif
