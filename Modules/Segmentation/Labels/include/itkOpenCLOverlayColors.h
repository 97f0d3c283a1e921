#ifndef itkOpenCLOverlayColors_h
#define itkOpenCLOverlayColors_h

#include <cstddef>
#include <vector>

namespace itk::ocl::detail
{
/** Red, green and blue of each colour of a LabelOverlayFunctor or LabelToRGBFunctor. It shows them only when
 * `paint` calls it for a label, so a colour that
 * no label of the type can have stays black. */
template <typename TLabel, typename TFunctor, typename TPaint>
std::vector<double> OverlayColors(TFunctor functor, const TPaint & paint)
{
  const std::size_t count = functor.GetNumberOfColors();
  std::vector<double> colors(3 * count);
  for (std::size_t i = 0; i < count; ++i)
  {
    // ITK takes a negative label's remainder after converting it to size_t.
    for (const auto label : { static_cast<TLabel>(i), static_cast<TLabel>(~i) })
    {
      functor.SetBackgroundValue(label == 0 ? 1 : 0);
      const auto color = paint(functor, label);
      for (unsigned int k = 0; k < 3; ++k)
      {
        colors[3 * (static_cast<std::size_t>(label) % count) + k] = static_cast<double>(color[k]);
      }
    }
  }
  return colors;
}
} // namespace itk::ocl::detail

#endif
