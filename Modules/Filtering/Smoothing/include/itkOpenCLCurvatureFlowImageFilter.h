#ifndef itkOpenCLCurvatureFlowImageFilter_h
#define itkOpenCLCurvatureFlowImageFilter_h

#include "itkCurvatureFlowImageFilter.h"
#include "itkOpenCLDiffusionFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLCurvatureFlowImageFilter
 * \brief CurvatureFlowImageFilter on an OpenCL device.
 *
 * It streams, with a halo of one pixel per iteration. ManualReinitialization and a user's difference function run on
 * the CPU. Observers of IterationEvent can read GetElapsedIterations() and abort, but cannot read the output or change
 * a parameter.
 *
 * An unstable TimeStep is an error.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLCurvatureFlowImageFilter
  : public ocl::detail::DiffusionFilter<CurvatureFlowImageFilter<TInputImage, TOutputImage>,
                                        CurvatureFlowFunction<TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLCurvatureFlowImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);

  /** ITK's own code needs the halo in its output; the device needs it only in the input. */
  void GenerateInputRequestedRegion() override
  {
    if (!this->RequestInputs())
    {
      Superclass::CPUFilterType::EnlargeOutputRequestedRegion(this->GetPrimaryOutput());
      Superclass::CPUFilterType::GenerateInputRequestedRegion();
    }
  }

protected:
  void EnlargeOutputRequestedRegion(DataObject * /*output*/) override {}
};
} // namespace ocl_v1
} // namespace itk

#endif
