#ifndef itkOpenCLPatch_h
#define itkOpenCLPatch_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** A box's size, with x in scalars. */
Extent SizeInScalars(const Box & box, PixelFormat pixel);

/** The scalars from one pixel to the next along each axis. */
Extent PitchesOf(const DeviceImage & image);

/** The entries of a table that has some for each axis; see Patch.clh. */
std::uint64_t TableEntries(const Box & box, PixelFormat pixel);

/** Launches a kernel that includes Patch.clh, with `run` rows per item. The kernel is named as its file is. */
void LaunchPatches(const Queue & queue,
                   KernelSource source,
                   const Extent & size,
                   std::int64_t run,
                   const std::vector<OpenCLArgument> & arguments);
} // namespace itk::ocl::detail

#endif
