#ifndef itkOpenCLCheckerBoardImageFilter_h
#define itkOpenCLCheckerBoardImageFilter_h

#include "itkCheckerBoardImageFilter.h"
#include "itkOpenCLGridParameters.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLCheckerBoardImageFilter
 * \brief CheckerBoardImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TImage>
class OpenCLCheckerBoardImageFilter : public ocl::detail::DeviceFilter<CheckerBoardImageFilter<TImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLCheckerBoardImageFilter);
  itkOpenCLParametersMacro(CheckerPattern);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.SetImage("Input2", this->GetInput(1));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
