#ifndef itkOpenCLFlooding_h
#define itkOpenCLFlooding_h

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLPixelGraph.h"

namespace itk::ocl::detail
{
/** The watershed of an image from markers, which have the output's type. Watershed.cl describes it. The mask is
 * null, or has a byte for each pixel. No marker lies where it is 0, and no water enters there. */
void FloodFromMarkers(const PixelGraph & graph,
                      const DeviceImage & image,
                      const DeviceImage & markers,
                      const OpenCLBuffer & mask,
                      bool marksLines,
                      const DeviceImage & output,
                      Evaluator & evaluator);

/** What that needs for an image of this pixel type, with the graph. */
BufferSizes FloodingTemporaries(const Box & region, ScalarType pixel);
} // namespace itk::ocl::detail

#endif
