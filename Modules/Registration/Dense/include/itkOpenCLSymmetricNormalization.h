#ifndef itkOpenCLSymmetricNormalization_h
#define itkOpenCLSymmetricNormalization_h

#include "itkOpenCLFields.h"
#include "itkOpenCLMetricEngine.h"

namespace itk::ocl::detail
{
/** The fields of ITK's SyN on a device, and its iteration (Avants and others, 2008).
 *
 * Each of the two images has a *half*: a field from its own space to one in the middle, and that field's inverse. An
 * iteration compares the images in the middle, and moves each half a step towards the other. */
class OpenCLFilters_EXPORT SymmetricNormalization
{
public:
  enum Side
  {
    FixedSide,
    MovingSide
  };

  /** What is the same through one level. */
  struct Level
  {
    /** Its Points are the virtual domain. The moving image's Gradient is FromImage or ByDifferences, and serves both.
     */
    MetricSetup Metric;
    /** Of the Gaussian that smooths each image, along each axis and in physical units; empty for none. */
    std::array<std::vector<double>, 2> Sigmas;
    std::array<DeviceTransform, 2> InitialTransforms;
    bool ResamplesImages = true;
  };

  /** What an observer may change between iterations. */
  struct Rule
  {
    double LearningRate = 0;
    double UpdateVariance = 0;
    double TotalVariance = 0;
    bool AveragesUpdates = false;
    Coordinates Weights{ 1, 1, 1, 1 };
  };

  /** The fields are of this type. */
  SymmetricNormalization(OpenCLContext & context, ScalarType type);
  ~SymmetricNormalization();
  ITK_DISALLOW_COPY_AND_MOVE(SymmetricNormalization);

  /** Whether these are the fixed parameters of a displacement field on that grid. */
  static bool IsGrid(const Array<double> & parameters, const ImageInfo & grid);

  /** Continues from a half of an earlier run. Otherwise both start as the identity. */
  void Restore(Side side, const WholeImage & field, const WholeImage & inverse) { m_Halves[side] = { field, inverse }; }

  /** Resamples the halves onto the level's domain. */
  void Begin(Level level);

  /** Gives the metric's value before the step. */
  double Iterate(const Rule & rule);

  /** Lets go of all but the halves. */
  void End();

  const WholeImage & Half(Side side, bool isInverse) const { return m_Halves[side][isInverse ? 1 : 0]; }

  /** The field from this side's space to the other's. */
  WholeImage Across(Side from) const;

  /** Writes a field's vectors, as float or double. */
  void Download(const WholeImage & field, void * vectors, ScalarType type) const;

private:
  struct Work;

  /** Each side's way towards the other, and the metric's mean value. */
  double ForcesInMiddle(const std::array<DeviceImage, 2> & forces, const Coordinates & weights) const;
  MetricSetup SetupFor(const MetricImage & still, const MetricImage & moved) const;
  DeviceImage Smoothed(const DeviceImage & field, double variance) const;

  OpenCLContext::Pointer m_Context;
  Queue m_Queue;
  ScalarType m_Type;
  std::array<std::array<WholeImage, 2>, 2> m_Halves;
  std::unique_ptr<Work> m_Work;
};
} // namespace itk::ocl::detail

#endif
