#ifndef itkOpenCLDemonsRegistrationFilter_h
#define itkOpenCLDemonsRegistrationFilter_h

#include "itkDemonsRegistrationFilter.h"
#include "itkOpenCLDemonsFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDemonsRegistrationFilter
 * \brief DemonsRegistrationFilter on an OpenCL device.
 *
 * It repeats ITK's roundings, in double; a device without fp64 computes in float, and so only comes close.
 *
 * It always computes the whole field, which stays on the device between iterations and must fit there. Observers of
 * IterationEvent can read the metric, change parameters, stop the run, and download the field so far with this class's
 * GetOutput() or GetDisplacementField(). ManualReinitialization, a user's difference function, another interpolator,
 * and an initial field whose region is not the fixed image's run on the CPU.
 * \ingroup OpenCLFilters */
template <typename TFixedImage, typename TMovingImage, typename TDisplacementField>
class OpenCLDemonsRegistrationFilter
  : public ocl::detail::DemonsFilter<DemonsRegistrationFilter<TFixedImage, TMovingImage, TDisplacementField>>
{
public:
  itkOpenCLFilterMacro(OpenCLDemonsRegistrationFilter);
  itkOpenCLSignatureMacro(ScalarToField, I, I, O);
  itkOpenCLParametersMacro(UseMovingImageGradient);
};
} // namespace ocl_v1
} // namespace itk

#endif
