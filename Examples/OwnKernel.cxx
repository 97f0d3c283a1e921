// A new neighbourhood filter: the mean of the neighbours that are close to a pixel's value, which keeps edges sharp.
// Usage: OwnKernel INPUT OUTPUT

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkOpenCLKernelImageFilter.h"

int main(int argc, char ** argv)
{
  if (argc != 3)
  {
    return 2;
  }
  using Scan = itk::Image<short, 3>;
  auto filter = itk::OpenCLKernelImageFilter<Scan>::New();
  filter->SetSource(R"(
    kernel void filter(IMAGES, float tolerance)
    {
      FOR_EACH_PIXEL(p)
      {
        float sum = 0, count = 0;
        FOR_EACH_OFFSET(offset)
        {
          const float value = READ(p + offset);
          const bool isClose = fabs(value - READ(p)) <= tolerance;
          sum += isClose ? value : 0;
          count += isClose;
        }
        WRITE(p, sum / count);
      }
    })");
  filter->SetRadius(2);
  filter->SetArguments(20.0F);
  filter->SetInput(itk::ReadImage<Scan>(argv[1]));
  itk::WriteImage(filter->GetOutput(), argv[2]);
}
