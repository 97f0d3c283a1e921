// Knows nothing of the module. It prints a checksum of a median, from a filter that lives until after main().

#include "itkMedianImageFilter.h"

#include <numeric>

using Image = itk::Image<short, 2>;
const auto median = itk::MedianImageFilter<Image, Image>::New();

int main()
{
  const auto image = Image::New();
  image->SetRegions(Image::SizeType{ { 600, 500 } });
  image->Allocate();
  const std::size_t count = image->GetBufferedRegion().GetNumberOfPixels();
  for (std::size_t i = 0; i < count; ++i)
  {
    image->GetBufferPointer()[i] = static_cast<short>(i * i % 1009);
  }
  median->SetInput(image);
  median->Update();
  const short * pixels = median->GetOutput()->GetBufferPointer();
  std::cout << std::accumulate(
                 pixels, pixels + count, 0U, [](unsigned int sum, short value) { return 31 * sum + value; })
            << '\n';
}
