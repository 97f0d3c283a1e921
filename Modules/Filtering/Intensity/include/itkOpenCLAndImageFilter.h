#ifndef itkOpenCLAndImageFilter_h
#define itkOpenCLAndImageFilter_h

#include "itkAndImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLAndImageFilter
 * \brief AndImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLAndImageFilter : public ocl::detail::BinaryFilter<AndImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLAndImageFilter);
  itkOpenCLSignatureMacro(SameInteger, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
