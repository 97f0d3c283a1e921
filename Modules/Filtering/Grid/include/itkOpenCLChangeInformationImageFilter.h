#ifndef itkOpenCLChangeInformationImageFilter_h
#define itkOpenCLChangeInformationImageFilter_h

#include "itkChangeInformationImageFilter.h"
#include "itkOpenCLGridParameters.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLChangeInformationImageFilter
 * \brief ChangeInformationImageFilter on an OpenCL device.
 *
 * It keeps a chain on the device. Unlike ITK's, its output does not share the input's memory.
 * \ingroup OpenCLFilters */
template <typename TImage>
class OpenCLChangeInformationImageFilter : public ocl::detail::DeviceFilter<ChangeInformationImageFilter<TImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLChangeInformationImageFilter);
  itkOpenCLParametersMacro(CenterImage, ChangeSpacing, ChangeOrigin, ChangeDirection, ChangeRegion);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if (this->GetUseReferenceImage() && this->GetReferenceImage() != nullptr)
    {
      request.SetImage("ReferenceImage", this->GetReferenceImage());
      return;
    }
    request.Set("OutputSpacing", this->GetOutputSpacing()).Set("OutputOrigin", this->GetOutputOrigin());
    request.Set("OutputDirection", this->GetOutputDirection().GetVnlMatrix())
      .Set("OutputOffset", this->GetOutputOffset());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
