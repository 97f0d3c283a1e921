#ifndef itkOpenCLTransformToDisplacementFieldFilter_h
#define itkOpenCLTransformToDisplacementFieldFilter_h

#include "itkOpenCLResamplingParameters.h"
#include "itkTransformToDisplacementFieldFilter.h"

namespace itk
{
namespace ocl::detail
{
/** Gives an image source the name that DeviceFilter expects of a filter. */
template <typename TSource>
class SourceAsFilter : public TSource
{
public:
  using InputImageType = typename TSource::OutputImageType;
};
} // namespace ocl::detail

inline namespace ocl_v1
{
/** \class OpenCLTransformToDisplacementFieldFilter
 * \brief TransformToDisplacementFieldFilter on an OpenCL device.
 *
 * It takes the transforms that OpenCLResampleImageFilter does.
 * \ingroup OpenCLFilters */
template <typename TOutputImage, typename TParametersValueType = double>
class OpenCLTransformToDisplacementFieldFilter
  : public ocl::detail::DeviceFilter<
      ocl::detail::SourceAsFilter<TransformToDisplacementFieldFilter<TOutputImage, TParametersValueType>>>
{
public:
  using CPUFilterType = TransformToDisplacementFieldFilter<TOutputImage, TParametersValueType>;
  itkOpenCLFilterMacro(OpenCLTransformToDisplacementFieldFilter);
  itkOpenCLSignatureMacro(SameField, I);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const TOutputImage * output = ImageSource<TOutputImage>::GetOutput();
    m_Grid->CopyInformation(output);
    request.SetImage("Input", m_Grid.GetPointer());
    ocl::detail::DescribeOutputGrid<TOutputImage>(*output, request);
    ocl::detail::DescribeTransform(this->GetTransform(), request);
  }

private:
  /** Every operation has an input. This one has no pixels. */
  const typename TOutputImage::Pointer m_Grid = TOutputImage::New();
};
} // namespace ocl_v1
} // namespace itk

#endif
