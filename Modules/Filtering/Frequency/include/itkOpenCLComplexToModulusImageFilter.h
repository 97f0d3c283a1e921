#ifndef itkOpenCLComplexToModulusImageFilter_h
#define itkOpenCLComplexToModulusImageFilter_h

#include "itkComplexToModulusImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLComplexToModulusImageFilter
 * \brief ComplexToModulusImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage>
class OpenCLComplexToModulusImageFilter
  : public ocl::detail::GeneratorFilter<ComplexToModulusImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLComplexToModulusImageFilter);
  itkOpenCLSignatureMacro(SameReal, SpectraOf<I>, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
