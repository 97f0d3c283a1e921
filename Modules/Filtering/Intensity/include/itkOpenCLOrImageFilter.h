#ifndef itkOpenCLOrImageFilter_h
#define itkOpenCLOrImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkOrImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLOrImageFilter
 * \brief OrImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLOrImageFilter : public ocl::detail::BinaryFilter<OrImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLOrImageFilter);
  itkOpenCLSignatureMacro(SameInteger, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
