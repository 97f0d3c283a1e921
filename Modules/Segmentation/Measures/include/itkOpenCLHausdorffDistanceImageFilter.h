#ifndef itkOpenCLHausdorffDistanceImageFilter_h
#define itkOpenCLHausdorffDistanceImageFilter_h

#include "itkHausdorffDistanceImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHausdorffDistanceImageFilter
 * \brief HausdorffDistanceImageFilter on an OpenCL device.
 *
 * Its distance maps are double, as ITK's; without fp64 they are float. The output is a copy of the first input.
 * UpdateOnDevice() gives the numbers without downloading it.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2>
class OpenCLHausdorffDistanceImageFilter
  : public ocl::detail::DeviceFilter<HausdorffDistanceImageFilter<TInputImage1, TInputImage2>>
{
public:
  itkOpenCLFilterMacro(OpenCLHausdorffDistanceImageFilter);
  using RealType = typename Superclass::RealType;
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(UseImageSpacing);

  RealType GetHausdorffDistance() const override
  {
    return m_HasResults ? m_Distance : Superclass::GetHausdorffDistance();
  }

  RealType GetAverageHausdorffDistance() const override
  {
    return m_HasResults ? m_Average : Superclass::GetAverageHausdorffDistance();
  }

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.SetImage("Input2", dynamic_cast<const TInputImage2 *>(this->ProcessObject::GetInput(1)));
  }

  void TakeResults(const ocl::detail::Settings & results) override
  {
    m_Distance = results.Real("HausdorffDistance");
    m_Average = results.Real("AverageHausdorffDistance");
    m_HasResults = true;
  }

  /** Only the CPU parent comes here. */
  void GenerateData() override
  {
    m_HasResults = false;
    Superclass::GenerateData();
  }

private:
  RealType m_Distance = 0;
  RealType m_Average = 0;
  bool m_HasResults = false;
};
} // namespace ocl_v1
} // namespace itk

#endif
