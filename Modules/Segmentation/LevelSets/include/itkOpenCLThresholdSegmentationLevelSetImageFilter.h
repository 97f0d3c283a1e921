#ifndef itkOpenCLThresholdSegmentationLevelSetImageFilter_h
#define itkOpenCLThresholdSegmentationLevelSetImageFilter_h

#include "itkOpenCLLevelSetFilter.h"
#include "itkThresholdSegmentationLevelSetImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLThresholdSegmentationLevelSetImageFilter
 * \brief ThresholdSegmentationLevelSetImageFilter on an OpenCL device.
 *
 * It takes ITK's own steps, but the surface amplifies the rounding errors of EdgeWeight's diffusion, so the levels can
 * differ. The inside has a Dice overlap of at least 0.98 with ITK's.
 *
 * The whole image must fit on the device. ManualReinitialization and a user's segmentation function run on the CPU.
 * Observers of IterationEvent can read GetElapsedIterations() and GetRMSChange() and abort, but cannot read the output
 * or change a parameter: the device may be up to 16 iterations ahead.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TFeatureImage, typename TOutputPixelType = float>
class OpenCLThresholdSegmentationLevelSetImageFilter
  : public ocl::detail::LevelSetFilter<
      ThresholdSegmentationLevelSetImageFilter<TInputImage, TFeatureImage, TOutputPixelType>,
      ThresholdSegmentationLevelSetFunction<Image<TOutputPixelType, TInputImage::ImageDimension>, TFeatureImage>>
{
  using FunctionType =
    ThresholdSegmentationLevelSetFunction<Image<TOutputPixelType, TInputImage::ImageDimension>, TFeatureImage>;

public:
  itkOpenCLFilterMacro(OpenCLThresholdSegmentationLevelSetImageFilter);

protected:
  void DescribeFunction(FunctionType & function, ocl::detail::Request & request) const override
  {
    request.Set("LowerThreshold", function.GetLowerThreshold()).Set("UpperThreshold", function.GetUpperThreshold());
    request.Set("EdgeWeight", function.GetEdgeWeight()).Set("SmoothingIterations", function.GetSmoothingIterations());
    request.Set("SmoothingTimeStep", function.GetSmoothingTimeStep());
    request.Set("SmoothingConductance", function.GetSmoothingConductance());
  }

  void CopyFunction(FunctionType & from, FunctionType & to) const override
  {
    to.SetLowerThreshold(from.GetLowerThreshold());
    to.SetUpperThreshold(from.GetUpperThreshold());
    to.SetEdgeWeight(from.GetEdgeWeight());
    to.SetSmoothingIterations(from.GetSmoothingIterations());
    to.SetSmoothingTimeStep(from.GetSmoothingTimeStep());
    to.SetSmoothingConductance(from.GetSmoothingConductance());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
