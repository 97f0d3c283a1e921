#ifndef itkOpenCLHistogramMatchingImageFilter_h
#define itkOpenCLHistogramMatchingImageFilter_h

#include "itkHistogramMatchingImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHistogramMatchingImageFilter
 * \brief HistogramMatchingImageFilter on an OpenCL device.
 *
 * GetOutputHistogram() describes the whole output, also when only a part of it is requested.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename THistogramMeasurement = typename TInputImage::PixelType>
class OpenCLHistogramMatchingImageFilter
  : public ocl::detail::DeviceFilter<HistogramMatchingImageFilter<TInputImage, TOutputImage, THistogramMeasurement>>
{
public:
  itkOpenCLFilterMacro(OpenCLHistogramMatchingImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(NumberOfHistogramLevels,
                           NumberOfMatchPoints,
                           ThresholdAtMeanIntensity,
                           GenerateReferenceHistogramFromImage);
  using HistogramType = typename Superclass::HistogramType;

  /** The one that was set, or that a later update has made from the reference image. */
  const HistogramType * GetReferenceHistogram() const override
  {
    return m_Generated ? m_Generated.GetPointer() : Superclass::GetReferenceHistogram();
  }

  void SetReferenceHistogram(const HistogramType * histogram) override
  {
    Superclass::SetReferenceHistogram(histogram);
    if (m_Generated)
    {
      m_Generated = nullptr;
      this->Modified();
    }
  }

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("MeasuresOutput", true).SetObject("Measurement", ocl::detail::ScalarTypeOf<THistogramMeasurement>());
    if (this->GetGenerateReferenceHistogramFromImage())
    {
      request.SetImage("ReferenceImage", this->GetReferenceImage());
    }
    else if (const HistogramType * given = this->GetReferenceHistogram(); given != nullptr && given->Size() > 0)
    {
      ocl::detail::Settings::Numbers numbers;
      for (SizeValueType bin = 0; bin < given->GetSize(0); ++bin)
      {
        numbers.insert(numbers.end(),
                       { given->GetBinMin(0, bin), given->GetBinMax(0, bin), given->GetFrequency(bin, 0) });
      }
      request.SetNumbers("ReferenceHistogram", numbers);
    }
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    Take(results, "SourceHistogram", *this->GetModifiableSourceHistogram());
    Take(results, "OutputHistogram", *this->GetModifiableOutputHistogram());
    if (results.Has("ReferenceHistogram"))
    {
      m_Generated = HistogramType::New();
      Take(results, "ReferenceHistogram", *m_Generated);
    }
  }

private:
  static void Take(const ocl::detail::Settings & results, const std::string & name, HistogramType & histogram)
  {
    const auto & found = *results.Object<Statistics::Histogram<double>::Pointer>(name);
    const auto edge = [](const ocl::detail::Scalar & value)
    { return value.CastTo(ocl::detail::ScalarTypeOf<THistogramMeasurement>()).template As<THistogramMeasurement>(); };
    histogram.SetMeasurementVectorSize(1);
    histogram.Initialize(found.GetSize());
    for (SizeValueType bin = 0; bin < found.GetSize(0); ++bin)
    {
      histogram.SetBinMin(0, bin, edge(found.GetBinMin(0, bin)));
      histogram.SetBinMax(0, bin, edge(found.GetBinMax(0, bin)));
      histogram.SetFrequency(bin, found.GetFrequency(bin));
    }
  }

  /** ITK makes this an input. That would mark the filter as modified in every stream division. */
  typename HistogramType::Pointer m_Generated;
};
} // namespace ocl_v1
} // namespace itk

#endif
