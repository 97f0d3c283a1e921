#ifndef itkOpenCLMeasureTable_h
#define itkOpenCLMeasureTable_h

#include "itkOpenCLMeasure.h"
#include "itkOpenCLMeasureColumns.h"

namespace itk::ocl::detail
{
/** The image and the reference may be null. */
struct MeasuredNodes
{
  NodePointer Labels;
  NodePointer Image;
  NodePointer Reference;
};

/** Real labels must be whole, and fit in 64 bits. Check this first, because an image of intensities that is given by
 * mistake has nearly as many values as pixels. `labels` becomes the node to read them from. */
void RequireWholeLabels(Evaluator & evaluator, NodePointer & labels, const std::string & role);

/** The table of OpenCLMeasure(). The nodes become those to read the images from. */
OpenCLTable MeasureTable(Evaluator & evaluator,
                         MeasuredNodes & nodes,
                         const MeasureSubject & subject,
                         const std::vector<MeasureColumn> & columns,
                         std::optional<double> tolerance = {});

/** The table of OpenCLTouchingPairs(). */
OpenCLTable ContactTable(Evaluator & evaluator, const NodePointer & labels);
} // namespace itk::ocl::detail

#endif
