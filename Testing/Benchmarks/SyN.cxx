// SyN with neighbourhood correlation on a deformed cube, beside ITK's class with the same settings.
// Usage: itkcl-benchmark-syn [EDGE]. The default is 128^3.

#include "../Support/SynSetup.h"
#include "Inputs.h"
#include "itkOpenCLSyNImageRegistrationMethod.h"

#include <chrono>

namespace test
{
namespace
{
using Cube = itk::Image<float, 3>;
using DeviceSyn = itk::OpenCLSyNImageRegistrationMethod<Cube, Cube>;

double Seconds(DeviceSyn::Superclass & method, const Cube * fixed, const Cube * moving)
{
  SetUpSyn(method, fixed, moving, { 40, 20, 10 });
  method.SetMetric(itk::ANTSNeighborhoodCorrelationImageToImageMetricv4<Cube, Cube>::New());
  method.SetConvergenceThreshold(-1);
  const auto start = std::chrono::steady_clock::now();
  method.Update();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Compare(std::int64_t edge)
{
  const Picture & volume = InputPicture(Input::Volume, { edge, edge, edge }, { ScalarType::Float });
  Picture bent = volume;
  for (std::size_t i = 0; i + 6 < volume.Scalars(); ++i)
  {
    const std::size_t row = i / edge % edge;
    bent.Set(i, volume.At(i + static_cast<std::size_t>(3 + 3 * std::sin(0.1 * static_cast<double>(row)))));
  }
  const auto fixed = ToImage<Cube>(volume);
  const auto moving = ToImage<Cube>(bent);
  const auto ours = DeviceSyn::New();
  const auto theirs = DeviceSyn::Superclass::New();
  Seconds(*DeviceSyn::New(), fixed, moving);
  const double device = Seconds(*ours, fixed, moving);
  std::cout << ours->GetContext()->GetDevice().GetName() << ": " << device << " s" << std::endl;
  const double cpu = Seconds(*theirs, fixed, moving);
  const auto * a = ours->GetTransform()->GetDisplacementField()->GetBufferPointer();
  const auto * b = theirs->GetTransform()->GetDisplacementField()->GetBufferPointer();
  double error = 0;
  for (std::size_t i = 0; i < volume.Scalars(); ++i)
  {
    error += (a[i] - b[i]).GetNorm() / static_cast<double>(volume.Scalars());
  }
  std::cout << "ITK on " << itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads() << " threads: " << cpu << " s, "
            << cpu / device << " times as long. The fields differ by a mean of " << error << " voxels.\n";
}
} // namespace
} // namespace test

int main(int argc, char ** argv)
try
{
  test::Compare(argc > 1 ? std::stol(argv[1]) : 128);
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
