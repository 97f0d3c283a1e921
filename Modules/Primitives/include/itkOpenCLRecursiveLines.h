#ifndef itkOpenCLRecursiveLines_h
#define itkOpenCLRecursiveLines_h

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
/** A recursive Gaussian, or one of its derivatives, along one axis. */
struct GaussianPass
{
  unsigned int Axis = 0;
  unsigned int Order = 0;

  /** In physical units. */
  double Sigma = 1;
  bool NormalizeAcrossScale = false;

  /** The share of the Gaussian's tails that a float result may leave out. With 0 it gets ITK's very bits. */
  double NegligibleTail = 0;
};

/** What a filter's passes may leave out without missing the bound of its output type. */
double NegligibleTailFor(ScalarType output, const Settings & parameters);

/** Throws if that parameter's sigma is not positive, or the operation's input is too short along the axis. */
void VerifyPass(const Operation & operation, const std::string & parameter, unsigned int axis, double sigma);

/** One pass, as ITK's RecursiveGaussianImageFilter computes it. It needs whole lines, so a chain of these that does
 * not fit on the device runs in tiles along each axis in turn. */
class OpenCLFilters_EXPORT RecursiveLines : public Operation
{
public:
  RecursiveLines(const Call & call, const GaussianPass & pass);

  void Verify() const override;
  Box InputBox(std::size_t input, const Box & output) const override;
  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override;
  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override;

private:
  /** Otherwise it is in pairs of floats. */
  bool IsInDouble(const Capabilities & caps) const;

  /** How many blocks away an item of RecursiveBlocks.cl starts. No value if that kernel does not serve. */
  std::optional<std::int64_t> Reach(const Capabilities & caps) const;

  void LaunchLines(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;
  void LaunchBlocks(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;

  GaussianPass m_Pass;
};
} // namespace itk::ocl::detail

#endif
