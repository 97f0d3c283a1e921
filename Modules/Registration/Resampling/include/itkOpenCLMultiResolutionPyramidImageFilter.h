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
  using Superclass = ocl::detail::DeviceFilter<MultiResolutionPyramidImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLMultiResolutionPyramidImageFilter);

  using Superclass::GetOutput;
  using Superclass::MakeOutput;

  TOutputImage * GetOutput(unsigned int level)
  {
    if (ocl::detail::Residency * resident = this->ResidencyOf(level))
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
  OpenCLMultiResolutionPyramidImageFilter()
    : Superclass("MultiResolutionPyramid")
  {
    for (unsigned int level = 1; level < this->m_NumberOfLevels; ++level)
    {
      this->SetNthOutput(level, ocl::detail::MakeResidentImage<TOutputImage>());
    }
  }

  /** ITK's filter, too, computes all of each level whatever is asked for. */
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("NumberOfLevels", this->GetNumberOfLevels())
      .Set("Schedule", this->GetSchedule())
      .Set("AllLevels", true);
    request.Set("MaximumError", this->GetMaximumError()).Set("UseShrinkImageFilter", this->GetUseShrinkImageFilter());
  }

  /** The first level is received as any filter's output is. */
  void TakeResults(const ocl::detail::Settings & results) override
  {
    const auto & nodes = results.Object<ocl::detail::Nodes>("Levels");
    bool isForDevice = false;
    for (unsigned int level = 0; level < nodes.size(); ++level)
    {
      isForDevice =
        isForDevice || (this->ResidencyOf(level) != nullptr && this->ResidencyOf(level)->Puller() != nullptr);
    }
    for (unsigned int level = 0; level < nodes.size(); ++level)
    {
      ocl::detail::Residency * resident = this->ResidencyOf(level);
      if (resident == nullptr)
      {
        continue;
      }
      // With UseShrinkImageFilter, ITK's levels end up with that filter's origins.
      ImageSource<TOutputImage>::GetOutput(level)->SetOrigin(nodes[level]->Info().Origin.data());
      if (level > 0)
      {
        resident->Prepare();
        resident->Receive(nodes[level], this->GetContext());
        if (resident->Puller() != nullptr)
        {
          nodes[level]->Lease(*resident->Puller());
        }
        else if (!isForDevice || resident->IsWatched())
        {
          resident->Fetch();
        }
      }
    }
  }

private:
  ocl::detail::Residency * ResidencyOf(unsigned int level)
  {
    return dynamic_cast<ocl::detail::Residency *>(ImageSource<TOutputImage>::GetOutput(level));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
