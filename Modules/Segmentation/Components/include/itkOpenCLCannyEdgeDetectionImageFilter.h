#ifndef itkOpenCLCannyEdgeDetectionImageFilter_h
#define itkOpenCLCannyEdgeDetectionImageFilter_h

#include "itkOpenCLCannyEdgeDetectionParent.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLCannyEdgeDetectionImageFilter
 * \brief CannyEdgeDetectionImageFilter on an OpenCL device.
 *
 * It has that filter's settings, but does not derive from it, because ITK makes its destructor private.
 *
 * It always computes the whole image, because an edge may be kept for a pixel that is far away. The result is
 * identical to ITK's, except on a device without double precision, where a few pixels may differ.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLCannyEdgeDetectionImageFilter
  : public ocl::detail::DeviceFilter<ocl::detail::CannyEdgeDetectionParent<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLCannyEdgeDetectionImageFilter);
  itkOpenCLParametersMacro(Variance, MaximumError, UpperThreshold, LowerThreshold);

  /** A run on the device does not keep this image, so it is computed here, from the present input and settings. Call
   * this after an update. */
  TOutputImage * GetNonMaximumSuppressionImage() override
  {
    if (!this->GetRanOnDevice())
    {
      return Superclass::GetNonMaximumSuppressionImage();
    }
    if (!m_Suppression)
    {
      m_Suppression = Self::New();
      m_Suppression->m_StopsAtSuppression = true;
    }
    m_Suppression->SetContext(this->GetContext());
    m_Suppression->SetInput(this->GetInput());
    m_Suppression->SetVariance(this->GetVariance());
    m_Suppression->SetMaximumError(this->GetMaximumError());
    m_Suppression->UpdateLargestPossibleRegion();
    return m_Suppression->GetRanOnDevice() ? m_Suppression->GetOutput()
                                           : m_Suppression->Superclass::GetNonMaximumSuppressionImage();
  }

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("StopsAtSuppression", m_StopsAtSuppression);
  }

private:
  Pointer m_Suppression;
  bool m_StopsAtSuppression = false;
};
} // namespace ocl_v1
} // namespace itk

#endif
