#ifndef itkOpenCLMeasurements_h
#define itkOpenCLMeasurements_h

#include "itkOpenCLAnyImage.h"
#include "itkOpenCLEvaluator.h"

#include <iosfwd>

namespace itk::ocl::detail
{
/** A table with a row for each label other than 0, in ascending order, and for each time point in turn if there is a
 * time axis. Its columns are, in this order:
 *
 * | Name | Type | |
 * |---|---|---|
 * | label | int64; uint64 if a label needs it | |
 * | voxels | int64 | |
 * | volume | double | Physical. |
 * | centroid_x, _y, _z, _t | double | Physical; one for each axis of the labels. |
 * | bbox_start_x, ..., bbox_size_x, ... | int64 | The bounding box, in indices. |
 * | mean, sigma, minimum, maximum | double | With an image. Sigma is that of a sample, and 0 for one voxel. |
 * | dice, hausdorff | double | With a reference. The distance is physical, between the centres of voxels. |
 *
 * A label that only the reference has gets 0 in the integer columns and the volume, and NaN for its centroid and
 * intensities. One that either lacks has a Dice of 0 and an infinite distance. */
struct OpenCLFilters_EXPORT Measurements
{
  struct Column
  {
    std::string Name;
    ScalarType Type;
    /** One for each row, of 64 bits. */
    std::shared_ptr<void> Values;
  };

  /** Updates the images, which must be scalar and on one grid. `image` and `reference` may be null. Labels of a real
   * type must be whole numbers. The table does not depend on the context's memory budget. */
  static Measurements Of(const OpenCLContext::Pointer & context,
                         AnyImage & labels,
                         AnyImage * image = nullptr,
                         AnyImage * reference = nullptr,
                         const Evaluator::Monitor & monitor = {});

  /** With a header line. It does not depend on the locale, and its numbers read back exactly. */
  void WriteCsv(std::ostream & stream) const;

  std::vector<Column> Columns;
  std::size_t Rows = 0;
  LengthUnit Unit = LengthUnit::Unknown;
};
} // namespace itk::ocl::detail

#endif
