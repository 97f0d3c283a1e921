#ifndef itkOpenCLSeparableConvolution_h
#define itkOpenCLSeparableConvolution_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** Inner products along one axis after another, with a zero-flux border, as a chain of ITK's
 * NeighborhoodOperatorImageFilter computes them. Each pass's result is cast to the output type. With
 * PrefersDouble among the call's parameters, float outputs too are summed in double, and so get ITK's very bits. */
class OpenCLFilters_EXPORT SeparableConvolution : public Operation
{
public:
  struct Pass
  {
    unsigned int Axis = 0;

    /** An odd number, from the lowest offset to the highest. */
    std::vector<double> Weights;

    std::int64_t Radius() const { return static_cast<std::int64_t>(Weights.size() / 2); }
  };

  /** A flag among a call's parameters: sums in float round each product too, as ITK's filters of vector images do. */
  static constexpr const char * RoundsProducts = "RoundsProducts";

  /** At least one pass, and at most one per axis. A pass along y followed by one along x is the fastest ending. A short
   * one along x followed by one along y also takes a single launch on a GPU, and for any number of components. */
  SeparableConvolution(const Call & call, std::vector<Pass> passes);

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override;
  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override;

private:
  /** Whether ConvolveTerm.clh's estimates stand in for sums in double. */
  bool Estimates(const Capabilities & caps) const;
  ScalarType SumType(const Capabilities & caps) const;

  /** How many passes, from this one on, one launch makes. */
  std::size_t PassesAt(std::size_t first, const Capabilities & caps) const;

  /** The region of the result after some passes. */
  Box After(std::size_t passes, const Box & output) const;

  void LaunchPasses(const Queue & queue,
                    std::size_t first,
                    const DeviceImage & source,
                    const DeviceImage & target) const;

  std::vector<Pass> m_Passes;
  bool m_SumsInDouble;
  bool m_RoundsProducts;
};

/** Convolves each of an image's axes with its weights, going back and forth between its buffer and a spare one that is
 * no smaller. They may change places. */
OpenCLFilters_EXPORT void ConvolveInTurns(const Queue & queue,
                                          DeviceImage & image,
                                          OpenCLBuffer & spare,
                                          const std::vector<std::vector<double>> & weights);

/** Whether ITK's GaussianOperator goes wrong for a variance in pixels, under the MaximumKernelWidth of the settings. */
bool IsBeyondItksGaussian(double variance, const Settings & parameters);

/** The coefficients of ITK's GaussianOperator, or sound ones where it goes wrong. */
std::vector<double> GaussianWeights(double variance, double maximumError, const Settings & parameters);
} // namespace itk::ocl::detail

#endif
