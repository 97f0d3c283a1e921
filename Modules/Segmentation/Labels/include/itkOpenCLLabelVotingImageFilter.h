#ifndef itkOpenCLLabelVotingImageFilter_h
#define itkOpenCLLabelVotingImageFilter_h

#include "itkLabelVotingImageFilter.h"
#include "itkOpenCLGridParameters.h"
#include "itkOpenCLPrivateAccess.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLabelVotingImageFilter
 * \brief LabelVotingImageFilter on an OpenCL device, for up to 120 images.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLLabelVotingImageFilter : public ocl::detail::DeviceFilter<LabelVotingImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLabelVotingImageFilter);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeFurtherInputs(*this, request);
    if (this->Members() == nullptr)
    {
      request.UnsupportedSetting = ocl::detail::UnknownMembers;
    }
    else if (this->Members()->HasUndecided)
    {
      request.Set("LabelForUndecidedPixels", this->GetLabelForUndecidedPixels());
    }
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    this->Members()->Undecided = results.Number("LabelForUndecidedPixels").As<typename TOutputImage::PixelType>();
  }

private:
  auto * Members() const
  {
    return ocl::detail::LabelVotingMembers<LabelVotingImageFilter<TInputImage, TOutputImage>>(*this);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
