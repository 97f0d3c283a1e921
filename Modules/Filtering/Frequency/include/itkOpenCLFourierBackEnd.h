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
/** ITK adds a reference to each object that it gets from a factory. In ITK 5.2, the New() of a Fourier transform never
 * drops it, so the filter and its images would stay for ever. The factory has that one reference skipped. */
struct SkipsReference
{
  mutable bool SkipsNextReference = false;
};

/** The base of the Fourier transforms. ITK's classes are abstract, so these derive from the one that computes on the
 * CPU, and stand in for the abstract one. */
template <typename TParent>
class FourierBackEnd
  : public DeviceFilter<TParent>
  , public SkipsReference
{
public:
  itkOpenCLBaseMacro(FourierBackEnd, DeviceFilter<TParent>);
  using CPUFilterType = typename TParent::Superclass;
  static constexpr bool IsBackEnd = true;

  void Register() const override
  {
    if (SkipsNextReference)
    {
      SkipsNextReference = false;
      return;
    }
    DeviceFilter<TParent>::Register();
  }
};
} // namespace itk::ocl::detail

#endif
