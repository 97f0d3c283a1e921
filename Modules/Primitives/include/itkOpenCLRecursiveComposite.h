#ifndef itkOpenCLRecursiveComposite_h
#define itkOpenCLRecursiveComposite_h

#include "itkOpenCLRecursiveLines.h"

namespace itk::ocl::detail
{
/** An operation that Apply() makes from passes along every axis. */
class OpenCLFilters_EXPORT RecursiveComposite : public Operation
{
public:
  /** `sigma` names the parameter, which has one value or one per axis. With `skips`, an axis is not smoothed if its
   * sigma is 0 or it has one pixel. */
  explicit RecursiveComposite(const Call & call, std::string sigma = "Sigma", bool skips = false);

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
  bool IsSkipped(unsigned int axis) const;

  std::string m_Sigma;
  bool m_Skips;
};

/** The parameters that the filters of this family share. */
OpenCLFilters_EXPORT Parameter SigmaParameter(const std::string & name = "Sigma");
OpenCLFilters_EXPORT Parameter NormalizeAcrossScaleParameter();
} // namespace itk::ocl::detail

#endif
