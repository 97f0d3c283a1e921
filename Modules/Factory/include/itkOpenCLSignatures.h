#ifndef itkOpenCLSignatures_h
#define itkOpenCLSignatures_h

// The words of itkOpenCLSignatureMacro. In it, I is the input's type, O the output's, and K a structuring element's.

#include "itkBinaryBallStructuringElement.h"
#include "itkFlatStructuringElement.h"
#include "itkOpenCLOverrides.h"
#include "itkRGBPixel.h"
#include "itkSymmetricSecondRankTensor.h"

namespace itk::ocl::detail
{
template <typename TPixel, typename = void>
inline constexpr bool HasLuminance = false;
template <typename TPixel>
inline constexpr bool HasLuminance<TPixel, std::void_t<decltype(&TPixel::GetLuminance)>> = true;

template <typename TPixel, typename = void>
inline constexpr bool HasNorm = false;
template <typename TPixel>
inline constexpr bool HasNorm<TPixel, std::void_t<decltype(&TPixel::GetNorm)>> = true;

template <typename I>
using HessiansOf = Image<SymmetricSecondRankTensor<double, I::ImageDimension>, I::ImageDimension>;
template <typename I>
using SpectraOf = Image<std::complex<typename I::PixelType>, I::ImageDimension>;
template <typename I>
using ColoursOf = Image<RGBPixel<unsigned char>, I::ImageDimension>;

/** The conditions under which the factory overrides a filter. Where O is an integer, it is also that of a mask. */
template <typename I, typename O>
struct Signatures
{
  using From = typename I::PixelType;
  using To = typename O::PixelType;
  static constexpr unsigned int Dimension = I::ImageDimension;
  static constexpr bool ToScalar = Dimension == O::ImageDimension && IsScalar<To>;
  static constexpr bool ToField = std::is_same_v<O, Image<Vector<float, Dimension>, Dimension>> ||
                                  std::is_same_v<O, Image<Vector<double, Dimension>, Dimension>>;

  static constexpr bool Same = std::is_same_v<I, O>;
  static constexpr bool SameScalar = Same && ToScalar;
  static constexpr bool SameInteger = Same && std::is_integral_v<From>;
  static constexpr bool SameReal = Same && std::is_floating_point_v<From>;
  static constexpr bool SameField = Same && ToField;
  static constexpr bool ScalarToScalar = IsScalar<From> && ToScalar;
  static constexpr bool SameOrScalars = Same || ScalarToScalar;
  static constexpr bool ScalarToInteger = ScalarToScalar && std::is_integral_v<To>;
  static constexpr bool ScalarToReal = ScalarToScalar && !std::is_integral_v<To>;
  static constexpr bool ScalarToField = IsScalar<From> && ToField;
  static constexpr bool IntegerToInteger = ScalarToInteger && std::is_integral_v<From>;
  static constexpr bool RealToInteger = ScalarToInteger && !std::is_integral_v<From>;
  static constexpr bool ComponentsToScalar = !IsScalar<From> && ToScalar;
  static constexpr bool ColourToScalar = ComponentsToScalar && HasLuminance<From>;
  static constexpr bool VectorToScalar = ComponentsToScalar && HasNorm<From>;
};
} // namespace itk::ocl::detail

#endif
