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

/** One pass, as ITK's RecursiveGaussianImageFilter computes it. It needs whole lines, so a chain of these that does
 * not fit on the device runs in slabs along each axis in turn. */
class OpenCLFilters_EXPORT RecursiveLines : public Operation
{
public:
  RecursiveLines(const Call & call, const GaussianPass & pass);

  void Verify() const override;
  Box InputBox(std::size_t input, const Box & output) const override;
  BufferSizes Temporaries(const Box & output, const Capabilities & can) const override;
  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override;

private:
  /** How many blocks away an item of RecursiveBlocks.cl starts. No value if that kernel does not serve. */
  std::optional<std::int64_t> Reach(const Capabilities & can) const;

  void LaunchLines(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;
  void LaunchBlocks(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;

  GaussianPass m_Pass;
};

/** An operation that Apply() makes from passes along every axis. */
class OpenCLFilters_EXPORT RecursiveComposite : public Operation
{
public:
  /** `sigma` names the parameter, which has one value or one per axis. */
  explicit RecursiveComposite(const Call & call, std::string sigma = "Sigma");

  void Verify() const override;
  Box InputBox(std::size_t input, const Box & output) const override;

protected:
  unsigned int Dimension() const { return m_Output.Dimension; }
  double Sigma(unsigned int axis = 0) const;

  /** A pass with a float result: ITK's composites hold floats between passes, whatever the pixel type. */
  NodePointer Pass(const NodePointer & input, unsigned int axis, unsigned int order, double sigma) const;

  /** Passes of order 0 in ITK's order: along the last axis, then from x on. */
  NodePointer Smoothed(const NodePointer & input) const;

  Settings m_Parameters;

private:
  std::string m_Sigma;
};

/** The parameters that the filters of this family share. */
OpenCLFilters_EXPORT Parameter SigmaParameter(const std::string & name = "Sigma");
OpenCLFilters_EXPORT Parameter NormalizeAcrossScaleParameter();
} // namespace itk::ocl::detail

#endif
