#ifndef itkOpenCLStatisticsImageFilter_h
#define itkOpenCLStatisticsImageFilter_h

#include "itkOpenCLDeviceSink.h"
#include "itkStatisticsImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLStatisticsImageFilter
 * \brief StatisticsImageFilter on an OpenCL device.
 *
 * The numbers are identical for any streaming and tiling. Sums of 8 and 16-bit pixels are exact. Other sums keep at
 * least 84 bits below their largest term.
 * The variance is 0 where rounding makes ITK's negative.
 * \ingroup OpenCLFilters */
template <typename TInputImage>
class OpenCLStatisticsImageFilter : public ocl::detail::DeviceSink<StatisticsImageFilter<TInputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLStatisticsImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);

protected:
  void TakeResults(const ocl::detail::Settings & results) override
  {
    this->SetMinimum(results.Number("Minimum").As<typename TInputImage::PixelType>());
    this->SetMaximum(results.Number("Maximum").As<typename TInputImage::PixelType>());
    this->SetMean(results.Real("Mean"));
    this->SetSigma(results.Real("Sigma"));
    this->SetVariance(results.Real("Variance"));
    this->SetSum(results.Real("Sum"));
    this->SetSumOfSquares(results.Real("SumOfSquares"));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
