#ifndef itkOpenCLTypeName_h
#define itkOpenCLTypeName_h

#include "itkFixedArray.h"
#include "itkOpenCLScalar.h"

#include <complex>

namespace itk
{
template <typename TValue>
class VariableLengthVector;

namespace ocl::detail
{
template <typename TComponent, unsigned int VCount>
struct PixelLayout
{
  using Component = TComponent;
  static constexpr unsigned int Count = VCount;
};

// Overloads, not specialisations, so that RGBPixel, Vector and the other children of FixedArray match.
template <typename TPixel, typename TComponent, unsigned int VCount>
PixelLayout<TComponent, VCount> LayoutOf(const FixedArray<TComponent, VCount> *);
template <typename TPixel, typename TComponent>
PixelLayout<TComponent, 0> LayoutOf(const VariableLengthVector<TComponent> *);
template <typename TPixel, typename TComponent>
PixelLayout<TComponent, 2> LayoutOf(const std::complex<TComponent> *);
template <typename TPixel>
PixelLayout<TPixel, 1> LayoutOf(const void *);

template <typename TPixel>
using Layout = decltype(LayoutOf<TPixel>(static_cast<const TPixel *>(nullptr)));

template <typename TPixel>
inline constexpr bool IsComplex = std::is_same_v<TPixel, std::complex<typename Layout<TPixel>::Component>>;

template <typename TPixel>
constexpr ScalarType ComponentTypeOf()
{
  return ScalarTypeOf<typename Layout<TPixel>::Component>();
}
} // namespace ocl::detail

inline namespace ocl_v1
{
/** The OpenCL C name of a scalar, or of the components of a multi-component pixel. Other types do not compile.
 *
 * \code
 * itk::OpenCLTypeName<std::uint16_t>();              // "ushort"
 * itk::OpenCLTypeName<itk::Vector<float, 3>>();      // "float": float3 would take 16 bytes, the pixel takes 12
 * itk::OpenCLComponentCount<itk::Vector<float, 3>>(); // 3
 * \endcode
 * \ingroup OpenCLFilters */
template <typename TPixel>
constexpr const char * OpenCLTypeName()
{
  return ocl::detail::KernelName(ocl::detail::ComponentTypeOf<TPixel>());
}

/** The components in a pixel: 1 for a scalar, and 0 for VariableLengthVector, whose image knows the count.
 * \ingroup OpenCLFilters */
template <typename TPixel>
constexpr unsigned int OpenCLComponentCount()
{
  static_cast<void>(ocl::detail::ComponentTypeOf<TPixel>());
  return ocl::detail::Layout<TPixel>::Count;
}
} // namespace ocl_v1
} // namespace itk

#endif
