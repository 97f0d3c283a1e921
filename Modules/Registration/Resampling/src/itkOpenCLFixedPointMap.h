#ifndef itkOpenCLFixedPointMap_h
#define itkOpenCLFixedPointMap_h

#include "itkOpenCLGridMapping.h"

namespace itk::ocl::detail
{
/** A linear map from output indices to input indices, for kernels with FixedPoint.clh. */
class FixedPointMap
{
public:
  static constexpr int FractionBits = 40;

  /** No value unless the mapping is linear, and fixed point holds it to 2^-23 of a pixel. */
  static std::optional<FixedPointMap> Of(const GridMapping & mapping,
                                         const ImageInfo & output,
                                         const ImageInfo & input);

  /** How far an index may lie from ITK's, in pixels. */
  double Drift() const { return m_Drift; }

  /** Whether all indices are simple fractions, as when an image is halved. Many values are then integers. */
  bool IsSimple() const;

  /** The FIXED_POINT_PARAMETERS for a part of the output and the samples in a buffer. `bias` adds to each index. */
  KernelArguments Arguments(const Box & part, const Box & samples, double bias) const;

private:
  FixedPointMap(const AffineMap & map, const ImageInfo & output, const ImageInfo & input);

  AffineMap m_Map;
  Box m_Whole;

  /** The index of the output's first pixel. */
  Coordinates m_Corner{};
  double m_Drift = 0;
};
} // namespace itk::ocl::detail

#endif
