#ifndef itkOpenCLLabelStatisticsImageFilter_h
#define itkOpenCLLabelStatisticsImageFilter_h

#include "itkLabelStatisticsImageFilter.h"
#include "itkOpenCLLabelMeasures.h"
#include "itkOpenCLLabelSink.h"
#include "itkOpenCLPrivateAccess.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLabelStatisticsImageFilter
 * \brief LabelStatisticsImageFilter on an OpenCL device.
 *
 * The numbers are identical for any streaming and tiling, and each label's sums are as accurate as those of
 * OpenCLStatisticsImageFilter. The variance is 0 where rounding makes ITK's negative, and NaN is in no bin of a
 * histogram. GetValidLabelValues() is in ascending order.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TLabelImage>
class OpenCLLabelStatisticsImageFilter
  : public ocl::detail::LabelSink<LabelStatisticsImageFilter<TInputImage, TLabelImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLabelStatisticsImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(LabelInput, UseHistograms);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    Superclass::DescribeParameters(request);
    const auto * members = ocl::detail::LabelStatisticsMembers<Parent>(*this);
    if (members == nullptr)
    {
      request.UnsupportedSetting = ocl::detail::UnknownMembers;
    }
    else if (this->GetUseHistograms())
    {
      request.SetNumbers("HistogramParameters", { members->Bins[0], members->LowerBound, members->UpperBound });
    }
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    using Limits = NumericTraits<typename Parent::RealType>;
    using Statistics = typename Parent::LabelStatistics;
    const auto & measures = *results.Object<std::shared_ptr<std::vector<ocl::detail::LabelMeasure>>>("Measures");
    auto & members = *ocl::detail::LabelStatisticsMembers<Parent>(*this);
    members.Labels.clear();
    members.Map.clear();
    members.Map.reserve(measures.size());
    for (const ocl::detail::LabelMeasure & measure : measures)
    {
      Statistics entry = this->GetUseHistograms()
                           ? Statistics(static_cast<int>(members.Bins[0]), members.LowerBound, members.UpperBound)
                           : Statistics();
      entry.m_Count = measure.Count;
      entry.m_Minimum = std::min(measure.Minimum, Limits::max());
      entry.m_Maximum = std::max(measure.Maximum, Limits::NonpositiveMin());
      entry.m_Sum = measure.Sum();
      entry.m_SumOfSquares = measure.SumOfSquares();
      entry.m_Mean = measure.Mean();
      entry.m_Variance = measure.Variance();
      entry.m_Sigma = entry.m_Variance >= 0 ? std::sqrt(entry.m_Variance) : 0;
      for (unsigned int axis = 0; axis < std::min(Parent::ImageDimension, ocl::detail::Axes); ++axis)
      {
        entry.m_BoundingBox[2 * axis] = measure.Bounds.Index[axis];
        entry.m_BoundingBox[2 * axis + 1] = measure.Bounds.End(axis) - 1;
      }
      if (entry.m_Histogram)
      {
        measure.Fill(*entry.m_Histogram);
      }
      members.Labels.push_back(measure.Label.As<typename Parent::LabelPixelType>());
      members.Map.emplace(members.Labels.back(), std::move(entry));
    }
  }

private:
  using Parent = LabelStatisticsImageFilter<TInputImage, TLabelImage>;
};
} // namespace ocl_v1
} // namespace itk

#endif
