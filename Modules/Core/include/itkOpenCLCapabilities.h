#ifndef itkOpenCLCapabilities_h
#define itkOpenCLCapabilities_h

#include "itkOpenCLContext.h"
#include "itkOpenCLScalar.h"

namespace itk::ocl::detail
{
/** What the library relies on in a device. Kernels choose their shape from this, never from a vendor's name.
 * Tests alter it to take the paths of devices that they do not have. */
struct OpenCLFilters_EXPORT Capabilities
{
  static Capabilities Of(const OpenCLDevice & device);

  /** The widest real type: REAL in a formula. */
  ScalarType RealType() const { return HasDouble ? ScalarType::Double : ScalarType::Float; }

  bool HasFastDouble() const { return HasDouble && !HasSlowDouble; }

  /** A value that compares with 0 on the device as it does on the host: without denormals, the nearest normal one. */
  Scalar Representable(const Scalar & value) const;

  /** Kernels take their CPU shape: wide vectors and no local memory. */
  bool IsCpu = false;

  /** Host memory is wrapped, not copied. */
  bool SharesHostMemory = false;

  bool HasDouble = false;

  /** Double runs at a small fraction of float's rate, as on most GPUs. Kernels keep it for what needs it. */
  bool HasSlowDouble = false;

  /** Floats are divided with correct rounding, and those below 2^-126 are not taken for 0. OpenCL promises neither. */
  bool HasExactDivision = false;
  bool HasDenormals = false;

  bool HasAtomics64 = false;

  /** The PTX instructions min.s16x2 and max.s16x2. */
  bool HasPackedMinMax = false;

  /** Kernels that only compare pixels take two narrow ones at a time. Any device can, but it pays only with those. */
  bool PrefersPairs = false;

  /** Plain reads that race with atomics must be atomics too, as a race checker demands. */
  bool NeedsAtomicLoads = false;

  /** It falls when a driver allows a kernel fewer items than the device's limit; see WithFittingGroups(). */
  std::size_t MaximumGroupSize = 1;
  std::uint64_t LocalMemory = 0;
  std::uint64_t MaximumAllocation = 0;

  /** The most scalars in one image on the device. Kernels index with int; larger images run in tiles. */
  std::uint64_t MaximumElements = (std::uint64_t{ 1 } << 31) - (std::uint64_t{ 1 } << 24);
};

/** A context whose devices' capabilities are changed by `alter`. */
OpenCLFilters_EXPORT OpenCLContext::Pointer MakeContext(const std::vector<OpenCLDevice> & devices,
                                                        const std::function<void(Capabilities &)> & alter);
} // namespace itk::ocl::detail

#endif
