// What the tests can see only in a process of its own. The first argument names the scene, and the output tells.

#include "Chain.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkOpenCLText.h"

#include <dlfcn.h>
#include <filesystem>
#include <sys/wait.h>
#include <unistd.h>

void UpdateStaticFilter(itk::OpenCLContext * context);

namespace
{
using namespace test;

bool isInMain = false;

void NoteCall(const char * name)
{
  if (!isInMain)
  {
    std::printf("%s outside main\n", name);
  }
}

#define WATCH(name, Argument)                                                                                          \
  extern "C" __attribute__((visibility("default"))) cl_int name(Argument argument)                                     \
  {                                                                                                                    \
    NoteCall(#name);                                                                                                   \
    return reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name))(argument);                                     \
  }

void Fork()
{
  UpdateStaticFilter(nullptr);
  if (fork() == 0)
  {
    alarm(60);
    try
    {
      UpdateStaticFilter(nullptr);
    }
    catch (const itk::OpenCLError & error)
    {
      std::cout << error.what() << std::endl;
    }
    _exit(0);
  }
  int status = 0;
  wait(&status);
  UpdateStaticFilter(nullptr);
  std::cout << "child status " << status << '\n';
}

void FallBack()
{
  using Image = itk::Image<short, 2>;
  const auto cast = itk::OpenCLCastImageFilter<Image, Image>::New();
  cast->SetInput(MakeImage<Image>({ 3, 3 }, Values(7, 7)));
  cast->Update();
  std::cout << "pixel " << cast->GetOutput()->GetPixel({ 1, 1 }) << ", on device " << cast->GetRanOnDevice() << '\n';
}

void CountReferences()
{
  cl_device_id id = nullptr;
  const auto print = [&]
  {
    cl_uint count = 0;
    clGetDeviceInfo(id, CL_DEVICE_REFERENCE_COUNT, sizeof(count), &count, nullptr);
    std::cout << count << ' ';
  };
  {
    const itk::OpenCLDevice part =
      itk::OpenCLDevice::GetBest().PartitionByAffinityDomain(itk::OpenCLDevice::AffinityDomain::NUMA).at(1);
    id = part.GetDeviceId();
    print();
    const itk::OpenCLDevice wrapped(id);
    print();
  }
  print();
}

/** Prints the filters that have a CPU parent but no entry in the parity tests' record. */
int CheckParityRecord(const std::filesystem::path & record)
{
  int missing = 0;
  for (const Description * filter : Catalogue::Get().All())
  {
    if (filter->IsInItk && filter->Family != "Custom" && !std::filesystem::exists(record / filter->Name))
    {
      std::cout << filter->Name << " has no parity test.\n";
      missing = 1;
    }
  }
  return missing;
}

int Play(const std::vector<std::string> & words)
{
  const std::map<std::string, std::function<void()>> scenes{
    { "load",
      []
      {
        std::cout << "driver loaded "
                  << (dlopen(Environment("ITKCL_MOCK_LIBRARY").c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr) << '\n';
      } },
    { "exit", [] { UpdateStaticFilter(itk::OpenCLContext::New()); } },
    { "fork", Fork },
    { "fallback", FallBack },
    { "references", CountReferences },
    { "double",
      []
      {
        itk::OpenCLContext::GetDefault()->CreateKernel(
          "kernel void k() {}", "k", itk::OpenCLDefines().SetType<double>("T"));
      } },
    { "sub-group",
      [] {
        itk::OpenCLContext::GetDefault()->CreateKernel("kernel void k() {}", "k", {}, itk::OpenCLSubGroupSize<16>());
      } },
  };
  if (words.at(0) == "parity")
  {
    return CheckParityRecord(words.at(1));
  }
  try
  {
    scenes.at(words.at(0))();
  }
  catch (const itk::OpenCLError & error)
  {
    std::cout << error.what() << '\n';
  }
  return 0;
}
} // namespace

WATCH(clFinish, cl_command_queue)
WATCH(clReleaseMemObject, cl_mem)
WATCH(clReleaseProgram, cl_program)
WATCH(clReleaseCommandQueue, cl_command_queue)
WATCH(clReleaseContext, cl_context)

int main(int argc, char ** argv)
{
  isInMain = true;
  const int status = Play({ argv + 1, argv + argc });
  isInMain = false;
  return status;
}
