#ifndef itkOpenCLMultiScaleHessianBasedMeasureImageFilter_h
#define itkOpenCLMultiScaleHessianBasedMeasureImageFilter_h

#include "itkMultiScaleHessianBasedMeasureImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLHessianToObjectnessMeasureImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMultiScaleHessianBasedMeasureImageFilter
 * \brief MultiScaleHessianBasedMeasureImageFilter on an OpenCL device.
 *
 * The measure must be ITK's or this module's HessianToObjectnessMeasureImageFilter, of which only the settings are
 * used; any other runs on the CPU. A change to those settings makes the next update run again. The scales and the
 * Hessians, when they are asked for, go to the host at once.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename THessianImage, typename TOutputImage = TInputImage>
class OpenCLMultiScaleHessianBasedMeasureImageFilter
  : public ocl::detail::DeviceFilter<MultiScaleHessianBasedMeasureImageFilter<TInputImage, THessianImage, TOutputImage>>
{
public:
  using Superclass =
    ocl::detail::DeviceFilter<MultiScaleHessianBasedMeasureImageFilter<TInputImage, THessianImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLMultiScaleHessianBasedMeasureImageFilter);

  ModifiedTimeType GetMTime() const override
  {
    const auto * measure = this->GetHessianToMeasureFilter();
    return std::max(Superclass::GetMTime(), measure != nullptr ? measure->GetMTime() : 0);
  }

protected:
  OpenCLMultiScaleHessianBasedMeasureImageFilter()
    : Superclass("MultiScaleHessianBasedMeasure")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("SigmaMinimum", this->GetSigmaMinimum()).Set("SigmaMaximum", this->GetSigmaMaximum());
    request.Set("NumberOfSigmaSteps", this->GetNumberOfSigmaSteps());
    const bool isEquispaced = this->GetSigmaStepMethod() == Superclass::SigmaStepMethodEnum::EquispacedSigmaSteps;
    request.Set("SigmaStepMethod", isEquispaced ? "equispaced" : "logarithmic");
    request.Set("NonNegativeHessianBasedMeasure", this->GetNonNegativeHessianBasedMeasure());
    if (this->GetGenerateScalesOutput())
    {
      request.SetObject("ScalesOutput", Further(this->GetScalesOutput()));
    }
    if (this->GetGenerateHessianOutput())
    {
      request.SetObject("HessianOutput", Further(this->GetHessianOutput()));
    }

    using Objectness = OpenCLHessianToObjectnessMeasureImageFilter<THessianImage, TOutputImage>;
    using CPUObjectness = typename Objectness::CPUFilterType;
    const auto * measure = this->GetHessianToMeasureFilter();
    if (measure == nullptr)
    {
      request.Set("LacksMeasure", true);
    }
    else if (ocl::detail::IsExactly<CPUObjectness>(measure) || ocl::detail::IsExactly<Objectness>(measure))
    {
      ocl::detail::DescribeObjectness(static_cast<const CPUObjectness &>(*measure), request);
    }
    else
    {
      request.Obstacle = "a measure other than HessianToObjectnessMeasureImageFilter";
    }
  }

private:
  template <typename TImage>
  static ocl::detail::FurtherOutput Further(const TImage * output)
  {
    return { ocl::detail::ComponentTypeOf<typename TImage::PixelType>(),
             [image = const_cast<TImage *>(output)]
             {
               image->SetBufferedRegion(image->GetLargestPossibleRegion());
               image->Allocate();
               return image->GetBufferPointer();
             } };
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
