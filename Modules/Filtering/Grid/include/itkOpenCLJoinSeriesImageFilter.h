#ifndef itkOpenCLJoinSeriesImageFilter_h
#define itkOpenCLJoinSeriesImageFilter_h

#include "itkJoinSeriesImageFilter.h"
#include "itkOpenCLGridParameters.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLJoinSeriesImageFilter
 * \brief JoinSeriesImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLJoinSeriesImageFilter : public ocl::detail::DeviceFilter<JoinSeriesImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLJoinSeriesImageFilter);
  itkOpenCLParametersMacro(Origin, Spacing);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeFurtherInputs(*this, request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
