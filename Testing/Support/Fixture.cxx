#include "Fixture.h"

#include "itksys/SystemTools.hxx"

// From 5.3 on, ITK's classes find their Fourier transforms only through a factory.
#if defined(ITK_USE_FFTWF) && defined(ITK_USE_FFTWD) && __has_include("itkFFTWFFTImageFilterInitFactory.h")
#include "itkFFTWFFTImageFilterInitFactory.h"
#define ITKCL_FFT_FACTORY FFTWFFTImageFilterInitFactory
#elif __has_include("itkPocketFFTImageFilterInitFactory.h")
#include "itkPocketFFTImageFilterInitFactory.h"
#define ITKCL_FFT_FACTORY PocketFFTImageFilterInitFactory
#elif __has_include("itkVnlFFTImageFilterInitFactory.h")
#include "itkVnlFFTImageFilterInitFactory.h"
#define ITKCL_FFT_FACTORY VnlFFTImageFilterInitFactory
#endif

namespace test
{
extern const char * const TestsThatNeedDouble;

namespace
{
void SetVariable(const std::string & name, const std::string & value)
{
  value.empty() ? itksys::SystemTools::UnPutEnv(name) : itksys::SystemTools::PutEnv(name + "=" + value);
}
} // namespace

std::string ErrorOf(const std::function<void()> & action)
{
  try
  {
    action();
  }
  catch (const itk::ExceptionObject & error)
  {
    return error.GetDescription();
  }
  return "no exception";
}

bool IsFullRun()
{
  return !Environment("ITKCL_TEST_FULL").empty();
}

itk::OpenCLContext::Pointer NewContext(const std::function<void(Capabilities &)> & alter)
{
  return MakeContext({ itk::OpenCLContext::GetDefault()->GetDevice() }, alter);
}

void ActAsGpu(Capabilities & caps)
{
  caps.IsCpu = false;
  caps.SharesHostMemory = false;
  caps.LocalMemory = std::uint64_t{ 32 } << 10;
}

itk::OpenCLContext::Pointer GpuLikeContext()
{
  // Intel's CPU driver crashes in its vectorised form of boxTranspose, a kernel that only GPUs are otherwise given.
  const itk::OpenCLDevice device = itk::OpenCLContext::GetDefault()->GetDevice();
  const bool canAct = device.IsCPU() && device.GetPlatform().GetVendorType() != itk::OpenCLPlatform::Intel;
  static const auto * const context = new itk::OpenCLContext::Pointer(canAct ? NewContext(ActAsGpu) : nullptr);
  return *context;
}

std::vector<itk::OpenCLContext::Pointer> BothContexts()
{
  std::vector contexts{ itk::OpenCLContext::GetDefault(), GpuLikeContext() };
  contexts.resize(contexts.back() ? 2 : 1);
  return contexts;
}

itk::OpenCLContext::Pointer WithoutDouble()
{
  return NewContext([](Capabilities & caps) { caps.HasDouble = false; });
}

itk::OpenCLContext::Pointer Copying()
{
  return NewContext([](Capabilities & caps) { caps.SharesHostMemory = false; });
}

itk::OpenCLContext::Pointer WithBudget(std::uint64_t bytes)
{
  const auto context = NewContext();
  context->SetMemoryBudget(bytes);
  return context;
}

ScopedVariable::ScopedVariable(std::string name, const std::string & value)
  : m_Name(std::move(name))
  , m_Before(Environment(m_Name.c_str()))
{
  SetVariable(m_Name, value);
}

ScopedVariable::~ScopedVariable()
{
  SetVariable(m_Name, m_Before);
}
} // namespace test

int main(int argc, char ** argv)
{
  testing::InitGoogleTest(&argc, argv);
  const test::ScopedVariable noFallback("ITKCL_FALLBACK", "error");
#ifdef ITKCL_FFT_FACTORY
  itk::ITKCL_FFT_FACTORY::RegisterFactories();
#endif
  // ITK warns of each truncated Gaussian.
  itk::Object::GlobalWarningDisplayOff();
  const itk::OpenCLDevice device = test::SelectDevices(test::Environment("ITKCL_DEVICE"), "ITKCL_DEVICE").front();
  std::cout << "Device: " << device << '\n';
  if (!device.HasDouble())
  {
    std::cout << "Skipping the tests that need double precision: see NeedsDouble.cxx.\n";
    std::string & filter = testing::GTEST_FLAG(filter);
    filter +=
      (filter.find('-') == std::string::npos ? "-" : ":") + test::Join(test::Words(test::TestsThatNeedDouble), ":");
  }
  if (!test::HasRealImages())
  {
    std::cout << "Skipping the real images: ITKCL_TEST_DATA does not name their folder.\n";
  }
  return RUN_ALL_TESTS();
}
