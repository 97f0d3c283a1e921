#ifndef itkOpenCLFourierBackEnd_h
#define itkOpenCLFourierBackEnd_h

#include "itkOpenCLDeviceFilter.h"

/** The class that ITK's New() gives for one of its abstract transforms: FFTW's if it has that. */
#if defined(ITK_USE_FFTWF) && defined(ITK_USE_FFTWD)
#define ITKCL_FFT_OF(name) FFTW##name##ImageFilter
#else
#define ITKCL_FFT_OF(name) Vnl##name##ImageFilter
#endif

namespace itk::ocl::detail
{
/** The base of the Fourier transforms. ITK's classes are abstract, so these derive from the one that computes on the
 * CPU, and stand in for the abstract one. */
template <typename TParent>
class FourierBackEnd : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(FourierBackEnd, DeviceFilter<TParent>);
  using CPUFilterType = typename TParent::Superclass;
  static constexpr bool IsBackEnd = true;
};
} // namespace itk::ocl::detail

#endif
