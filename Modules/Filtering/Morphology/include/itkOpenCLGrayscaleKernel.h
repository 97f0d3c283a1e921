#ifndef itkOpenCLGrayscaleKernel_h
#define itkOpenCLGrayscaleKernel_h

#include "itkFlatStructuringElement.h"
#include "itkMathematicalMorphologyEnums.h"
#include "itkOpenCLFilter.h"
#include "itkOpenCLStructuringElement.h"

namespace itk::ocl::detail
{
/** Whether an element's lines lie along the axes and together span its radius. */
template <unsigned int VDimension>
bool LinesMakeBox(const FlatStructuringElement<VDimension> & kernel)
{
  Size<VDimension> spanned{};
  for (const auto & line : kernel.GetLines())
  {
    if (std::count(line.begin(), line.end(), 0.0F) != VDimension - 1)
    {
      return false;
    }
    for (unsigned int axis = 0; axis < VDimension; ++axis)
    {
      spanned[axis] += static_cast<SizeValueType>(std::lround(std::abs(line[axis]))) / 2;
    }
  }
  return kernel.GetDecomposable() && spanned == kernel.GetRadius();
}

/** Hands over the element of a grey-value filter.
 *
 * ITK's ANCHOR and VHGW algorithms ignore an element's pixels and sweep its lines. Oblique lines, as a polygon has,
 * give a shape that varies from pixel to pixel, so they are left to the CPU. With no `algorithm`, it is the one ITK
 * picks. */
template <typename TKernel>
void DescribeGrayscaleKernel(const TKernel & kernel,
                             std::optional<MathematicalMorphologyEnums::Algorithm> algorithm,
                             Request & request)
{
  using Algorithm = MathematicalMorphologyEnums::Algorithm;
  const auto * flat = dynamic_cast<const FlatStructuringElement<TKernel::NeighborhoodDimension> *>(&kernel);
  const bool sweepsLines = algorithm ? algorithm == Algorithm::ANCHOR || algorithm == Algorithm::VHGW
                                     : flat != nullptr && flat->GetDecomposable();
  if (!sweepsLines)
  {
    StructuringElement::Describe(kernel, request);
  }
  else if (flat != nullptr && LinesMakeBox(*flat))
  {
    request.Set("IsBox", true).Set("Radius", kernel.GetRadius());
  }
  else
  {
    request.UnsupportedSetting =
      "the ANCHOR or VHGW algorithm with an element other than a box (HISTO takes any element)";
  }
}
} // namespace itk::ocl::detail

#endif
