#ifndef itkOpenCLMinimax_h
#define itkOpenCLMinimax_h

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLPixelGraph.h"

namespace itk::ocl::detail
{
/** Reconstruction by erosion of `starts` over `levels`, into `levels`. False, with nothing done, if a start lies below
 * its level. Minimax.cl describes it. */
bool RaiseToPasses(const PixelGraph & graph,
                   const DeviceImage & levels,
                   const DeviceImage & starts,
                   Evaluator & evaluator);

/** Starts that let water in at the image's border only. */
DeviceImage StartsAtBorders(const PixelGraph & graph, const DeviceImage & levels);

/** What RaiseToPasses() needs for an image of this pixel type, with the graph, the levels and the starts. */
BufferSizes MinimaxTemporaries(const Box & region, ScalarType pixel);
} // namespace itk::ocl::detail

#endif
