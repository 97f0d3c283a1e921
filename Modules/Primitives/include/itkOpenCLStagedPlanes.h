#ifndef itkOpenCLStagedPlanes_h
#define itkOpenCLStagedPlanes_h

#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** The values of BORDER in Border.clh. */
enum class Border
{
  Repeat,
  Constant,
  Wrap
};

/** The host's side of StagedPlanes.clh: the shape of a kernel that includes it, and its launch. */
struct StagedPlanes
{
  /** For a kernel that includes StagedKeys.clh. */
  static StagedPlanes ForKeys(const Extent & radius, ScalarType type, const Capabilities & caps);

  std::uint64_t LocalBytes() const;

  /** Whether the device is a GPU with room for the tile and `extra` more bytes of local memory. */
  bool Fits(const Capabilities & caps, std::uint64_t extra = 0) const;

  /** `more` are the kernel's arguments after WALK_PARAMETERS. */
  void Launch(const Queue & queue,
              KernelSource source,
              const std::string & kernel,
              const DeviceImage & input,
              const DeviceImage & output,
              const std::vector<OpenCLArgument> & more = {}) const;

  Extent Radius{};
  std::int64_t Components = 1;

  /** In bytes. */
  std::size_t CellSize = 4;

  /** An item's outputs in each plane. */
  std::int64_t Rows = 1;
  std::int64_t Width = 1;

  Border Edge = Border::Repeat;
  Scalar Outside = 0;

  /** The planes that a group makes, for a kernel that has no loop over them; 0 lets Launch() choose. */
  std::int64_t Depth = 0;
};
} // namespace itk::ocl::detail

#endif
