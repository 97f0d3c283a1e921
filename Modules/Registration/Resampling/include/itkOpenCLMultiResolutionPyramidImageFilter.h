#ifndef itkOpenCLMultiResolutionPyramidImageFilter_h
#define itkOpenCLMultiResolutionPyramidImageFilter_h

#include "itkMultiResolutionPyramidImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMultiResolutionPyramidImageFilter
 * \brief MultiResolutionPyramidImageFilter on an OpenCL device.
 *
 * The levels share one upload. An update downloads them all, unless it comes from another device filter: then each
 * level after the first stays on the device until it is asked for.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLMultiResolutionPyramidImageFilter
  : public ocl::detail::DeviceFilter<MultiResolutionPyramidImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMultiResolutionPyramidImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(NumberOfLevels, MaximumError, UseShrinkImageFilter);

  using Superclass::GetOutput;
  using Superclass::MakeOutput;

  TOutputImage * GetOutput(unsigned int level)
  {
    if (auto * resident = dynamic_cast<ocl::detail::Residency *>(ImageSource<TOutputImage>::GetOutput(level)))
    {
      resident->FetchIfPossible();
    }
    return ImageSource<TOutputImage>::GetOutput(level);
  }

  DataObject::Pointer MakeOutput(ProcessObject::DataObjectPointerArraySizeType /*level*/) override
  {
    return ocl::detail::MakeResidentImage<TOutputImage>();
  }

protected:
  /** ITK's filter, too, computes all of each level whatever is asked for. */
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Schedule", this->GetSchedule()).Set("AllLevels", true);
    for (unsigned int level = 1; level < this->GetNumberOfLevels(); ++level)
    {
      request.SetOutput(std::to_string(level), const_cast<Self *>(this)->ImageSource<TOutputImage>::GetOutput(level));
    }
  }

  /** With UseShrinkImageFilter, ITK's levels end up with that filter's origins. */
  void TakeResults(const ocl::detail::Settings & results) override
  {
    for (unsigned int level = 0; level < this->GetNumberOfLevels(); ++level)
    {
      const auto & node = results.Object<ocl::detail::NodePointer>(std::to_string(level));
      ImageSource<TOutputImage>::GetOutput(level)->SetOrigin(node->Info().Origin.data());
    }
  }

private:
  /** ITK's constructor has made plain images. */
  const bool m_HasResidentLevels = (this->SetNthOutput(1, ocl::detail::MakeResidentImage<TOutputImage>()), true);
};
} // namespace ocl_v1
} // namespace itk

#endif
