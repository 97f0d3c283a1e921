#ifndef itkOpenCLTileMeasures_h
#define itkOpenCLTileMeasures_h

#include "itkOpenCLBinPartition.h"
#include "itkOpenCLLabelMeasures.h"

namespace itk::ocl::detail
{
/** The measures of one tile's labels, in ascending order. Only the settings of `wanted` are read. */
MeasureList MeasureTile(const Reducer::Tile & tile,
                        const LabelMeasures & wanted,
                        const BinPartition & bins,
                        bool isInDouble);

/** The most that it holds for a tile of so many pixels. */
BufferSizes MeasureTileTemporaries(std::int64_t pixels, const BinPartition & bins);
} // namespace itk::ocl::detail

#endif
