#ifndef itkOpenCLInterpolation_h
#define itkOpenCLInterpolation_h

#include "itkOpenCLAffineMap.h"
#include "itkOpenCLCatalogue.h"

#include <mutex>

namespace itk::ocl::detail
{
/** How an operation reads its first input between the pixels and beyond them. */
class Interpolation
{
public:
  static std::vector<Parameter> Parameters();

  /** `outside` names the parameter with the value beyond the image. */
  Interpolation(const Call & call, const std::string & outside);

  const ImageInfo & Image() const { return m_Image; }
  bool IsLinear() const { return m_Method == Linear; }
  bool IsNearest() const { return m_Method == NearestNeighbour; }
  bool Extrapolates() const { return m_Extrapolates; }

  /** A value for each component, in the output's type. */
  const Settings::Numbers & Outside() const { return m_Outside; }

  /** Whether each value depends on the whole image. */
  bool HasPrefilter() const { return m_Method == BSpline && m_Taps > 2 && !m_TakesCoefficients; }

  /** The type of the sums. */
  ScalarType Work(const Capabilities & caps) const;

  /** Whether a slight error in an index makes only a slight one in the value. */
  bool IsSmooth() const;

  /** The samples that any index within the bounds needs. */
  Box Support(const Bounds & indices) const;

  /** How many of them one value takes. */
  std::int64_t Reads() const;

  /** Sets REAL, and what chooses the method in Sample.clh and Taps.clh. */
  void AddDefines(OpenCLDefines & defines, const Capabilities & caps) const;

  /** The image, or its spline coefficients. Those are computed at once, and kept for the later divisions of a stream.
   */
  NodePointer Samples(const NodePointer & image, Evaluator & evaluator) const;

private:
  /** As the choices of the parameter Interpolator. */
  enum Method
  {
    Linear,
    NearestNeighbour,
    BSpline,
    Sinc,
    Label
  };

  struct Coefficients
  {
    std::mutex Mutex;
    OpenCLContext::ConstPointer Context;
    NodePointer Values;
  };

  ImageInfo m_Image;
  ScalarType m_OutputType;
  Method m_Method;
  std::int64_t m_Taps;
  int m_Window;
  int m_Border;
  std::int64_t m_WindowRadius;
  bool m_Extrapolates;
  bool m_Rounds;
  bool m_NormalizesSinc;
  bool m_HasFloatCoefficients;
  bool m_TakesCoefficients;
  Settings::Numbers m_Outside;
  std::shared_ptr<Coefficients> m_Coefficients = std::make_shared<Coefficients>();
};
} // namespace itk::ocl::detail

#endif
