#ifndef itkOpenCLDiffeomorphicDemonsRegistrationFilter_h
#define itkOpenCLDiffeomorphicDemonsRegistrationFilter_h

#include "itkDiffeomorphicDemonsRegistrationFilter.h"
#include "itkOpenCLDemonsFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDiffeomorphicDemonsRegistrationFilter
 * \brief DiffeomorphicDemonsRegistrationFilter on an OpenCL device.
 *
 * All that is said of OpenCLDemonsRegistrationFilter holds here too. Unlike ITK's class, it takes a moving image on
 * another grid than the fixed image's. As in ITK, the warped image is truncated to the moving image's pixel type, whose
 * highest value counts as outside; so real pixels register best.
 * \ingroup OpenCLFilters */
template <typename TFixedImage, typename TMovingImage, typename TDisplacementField>
class OpenCLDiffeomorphicDemonsRegistrationFilter
  : public ocl::detail::SymmetricDemonsFilter<
      DiffeomorphicDemonsRegistrationFilter<TFixedImage, TMovingImage, TDisplacementField>>
{
public:
  itkOpenCLFilterMacro(OpenCLDiffeomorphicDemonsRegistrationFilter);
  itkOpenCLSignatureMacro(ScalarToField, I, I, O);
  itkOpenCLParametersMacro(UseFirstOrderExp);
};
} // namespace ocl_v1
} // namespace itk

#endif
