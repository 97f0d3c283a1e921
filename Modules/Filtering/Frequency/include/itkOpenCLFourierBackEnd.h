#ifndef itkOpenCLFourierBackEnd_h
#define itkOpenCLFourierBackEnd_h

#include "itkOpenCLDeviceFilter.h"

/** The class that ITK's New() gives for one of its abstract transforms: FFTW's if it has that, and otherwise
 * PocketFFT's, which took the place of VNL's after ITK 6.0's betas. */
#if defined(ITK_USE_FFTWF) && defined(ITK_USE_FFTWD)
#define ITKCL_FFT_OF(name) FFTW##name##ImageFilter
#define ITKCL_FFT_HEADER_OF(name) ITKCL_QUOTED(itkFFTW##name##ImageFilter.h)
#elif __has_include("itkPocketFFTCommon.h")
#define ITKCL_FFT_OF(name) PocketFFT##name##ImageFilter
#define ITKCL_FFT_HEADER_OF(name) ITKCL_QUOTED(itkPocketFFT##name##ImageFilter.h)
#else
#define ITKCL_FFT_OF(name) Vnl##name##ImageFilter
#define ITKCL_FFT_HEADER_OF(name) ITKCL_QUOTED(itkVnl##name##ImageFilter.h)
#endif
#define ITKCL_QUOTED(text) #text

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
