#ifndef itkOpenCLChangeLabelImageFilter_h
#define itkOpenCLChangeLabelImageFilter_h

#include "itkChangeLabelImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLPrivateAccess.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLChangeLabelImageFilter
 * \brief ChangeLabelImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLChangeLabelImageFilter : public ocl::detail::DeviceFilter<ChangeLabelImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLChangeLabelImageFilter);
  itkOpenCLSignatureMacro(SameInteger);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const auto * changes = ocl::detail::ChangeMapOf<typename Superclass::CPUFilterType>(*this);
    if (changes == nullptr)
    {
      request.UnsupportedSetting = ocl::detail::UnknownMembers;
      return;
    }
    ocl::detail::Settings::Numbers originals;
    ocl::detail::Settings::Numbers replacements;
    for (const auto & [original, replacement] : *changes)
    {
      originals.emplace_back(original);
      replacements.emplace_back(replacement);
    }
    request.SetNumbers("Originals", std::move(originals)).SetNumbers("Replacements", std::move(replacements));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
