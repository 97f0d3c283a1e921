#ifndef itkOpenCLDisplacementFieldJacobianDeterminantFilter_h
#define itkOpenCLDisplacementFieldJacobianDeterminantFilter_h

#include "itkDisplacementFieldJacobianDeterminantFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDisplacementFieldJacobianDeterminantFilter
 * \brief DisplacementFieldJacobianDeterminantFilter on an OpenCL device.
 *
 * It takes the derivatives along the physical axes, where ITK before version 6 ignores the image's direction.
 * \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TRealType = float,
          typename TOutputImage = Image<TRealType, TInputImage::ImageDimension>>
class OpenCLDisplacementFieldJacobianDeterminantFilter
  : public ocl::detail::DeviceFilter<DisplacementFieldJacobianDeterminantFilter<TInputImage, TRealType, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLDisplacementFieldJacobianDeterminantFilter);
  itkOpenCLSignatureMacro(SameField, I, typename I::PixelType::ValueType);
  itkOpenCLParametersMacro(UseImageSpacing);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("InDouble", std::is_same_v<TRealType, double>);
    if (!this->GetUseImageSpacing())
    {
      request.Set("DerivativeWeights", this->GetDerivativeWeights());
    }
  }

  /** As after a run of ITK's filter, GetDerivativeWeights() gives those that were used. */
  void TakeResults(const ocl::detail::Settings & /*results*/) override
  {
    for (unsigned int axis = 0; this->GetUseImageSpacing() && axis < TInputImage::ImageDimension; ++axis)
    {
      this->m_DerivativeWeights[axis] = 1 / static_cast<TRealType>(this->GetInput()->GetSpacing()[axis]);
      this->m_HalfDerivativeWeights[axis] = this->m_DerivativeWeights[axis] / 2;
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
