#ifndef itkOpenCLXorImageFilter_h
#define itkOpenCLXorImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkXorImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLXorImageFilter
 * \brief XorImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLXorImageFilter : public ocl::detail::BinaryFilter<XorImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLXorImageFilter);
  itkOpenCLSignatureMacro(SameInteger, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
