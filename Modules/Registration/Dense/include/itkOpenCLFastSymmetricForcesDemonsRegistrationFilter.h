#ifndef itkOpenCLFastSymmetricForcesDemonsRegistrationFilter_h
#define itkOpenCLFastSymmetricForcesDemonsRegistrationFilter_h

#include "itkFastSymmetricForcesDemonsRegistrationFilter.h"
#include "itkOpenCLDemonsFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFastSymmetricForcesDemonsRegistrationFilter
 * \brief FastSymmetricForcesDemonsRegistrationFilter on an OpenCL device.
 *
 * All that is said of OpenCLDemonsRegistrationFilter holds here too. Unlike ITK's class, it takes a moving image on
 * another grid than the fixed image's. As in ITK, the warped image is truncated to the moving image's pixel type, whose
 * highest value counts as outside; so real pixels register best.
 * \ingroup OpenCLFilters */
template <typename TFixedImage, typename TMovingImage, typename TDisplacementField>
class OpenCLFastSymmetricForcesDemonsRegistrationFilter
  : public ocl::detail::SymmetricDemonsFilter<
      FastSymmetricForcesDemonsRegistrationFilter<TFixedImage, TMovingImage, TDisplacementField>>
{
public:
  itkOpenCLFilterMacro(OpenCLFastSymmetricForcesDemonsRegistrationFilter);
  itkOpenCLSignatureMacro(ScalarToField, I, I, O);
};
} // namespace ocl_v1
} // namespace itk

#endif
