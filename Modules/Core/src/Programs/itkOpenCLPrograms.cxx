#include "itkOpenCLPrograms.h"

#include "itkOpenCLBinaryCache.h"
#include "itkOpenCLEmbeddedSources.h"

#include <cstring>
#include <set>

namespace itk::ocl::detail
{
namespace
{
std::string Expand(const std::string & file, const std::string & generated, std::set<std::string> & seen)
{
  if (!seen.insert(file).second)
  {
    return {};
  }
  const std::string source(file == "Generated.clh" ? generated : EmbeddedSource(file));
  if (source.empty())
  {
    throw OpenCLError(Text("The library has no kernel file ", file, "."));
  }
  const std::string directive = "#include \"";
  std::string text = Text("#line 1 \"", file, "\"\n");
  std::size_t number = 0;
  for (const auto & line : Split(source, '\n'))
  {
    ++number;
    if (line.rfind(directive, 0) == 0)
    {
      text += Expand(Split(line, '"')[1], generated, seen);
      text += Text("#line ", number + 1, " \"", file, "\"\n");
    }
    else
    {
      text.append(line).append("\n");
    }
  }
  return text;
}

/** NVIDIA's compiler ignores #line, and cites "<kernel>:N:" in the whole text. This makes that "file:line:". */
std::string WithFileLines(std::string log, const std::string & source)
{
  std::vector<std::string> places(1);
  std::string file = "<kernel>";
  std::size_t number = 1;
  for (const std::string & line : Split(source, '\n'))
  {
    places.push_back(Text(file, ':', number++));
    if (const auto parts = Split(line, '"'); line.rfind("#line ", 0) == 0 && parts.size() > 1)
    {
      file = parts[1];
      number = std::strtoul(line.c_str() + std::strlen("#line "), nullptr, 10);
    }
  }
  const std::string mark = "<kernel>:";
  for (std::size_t at = log.find(mark); at != std::string::npos; at = log.find(mark, at + 1))
  {
    char * end = nullptr;
    const std::size_t cited = std::strtoul(log.c_str() + at + mark.size(), &end, 10);
    if (cited > 0 && cited < places.size())
    {
      log.replace(at, end - log.c_str() - at, places[cited]);
    }
  }
  return log;
}

std::string OptionsFor(const OpenCLDevice & device, const Capabilities & caps)
{
  // Oclgrind cannot interpret all that its own compiler makes of optimised or inlined code.
  const bool isOclgrind = device.GetPlatform().GetName() == "Oclgrind";
  // Warnings are off because some drivers print them, or their count, on the program's standard error.
  return Text("-cl-std=CL1.2 -w",
              caps.HasExactDivision ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
              caps.HasDenormals ? "" : " -cl-denorms-are-zero",
              (device.GetInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_FMA) != 0 ? "" : " -DEMULATES_FMA",
              isOclgrind ? " -cl-opt-disable -Drestrict= -Dalways_inline=noinline" : "");
}
} // namespace

std::string ExpandIncludes(const std::string & file, const std::string & generated)
{
  std::set<std::string> seen;
  return Expand(file, generated, seen);
}

Programs::Programs(Handle<cl_context> context,
                   OpenCLDevice device,
                   const Capabilities & caps,
                   std::atomic<std::uint64_t> & builds)
  : m_Context(std::move(context))
  , m_Device(std::move(device))
  , m_Options(OptionsFor(m_Device, caps))
  , m_Builds(builds)
{
}

Handle<cl_program> Programs::Get(const std::string & key,
                                 const std::string & name,
                                 const std::function<std::string()> & makeSource)
{
  const std::lock_guard lock(m_Mutex);
  if (const auto known = m_Programs.find(key); known != m_Programs.end())
  {
    return known->second;
  }
  auto started = m_Started.extract(key);
  const auto program = started ? started.mapped().get() : this->Make(name, makeSource());
  return m_Programs[key] = program;
}

void Programs::Start(const std::string & key, const std::string & name, const std::function<std::string()> & makeSource)
{
  const std::lock_guard lock(m_Mutex);
  if (m_Programs.count(key) == 0 && m_Started.count(key) == 0)
  {
    m_Started.emplace(key, std::async(std::launch::async, &Programs::Make, this, name, makeSource()));
  }
}

Handle<cl_program> Programs::Make(const std::string & name, const std::string & source) const
{
  const std::string diskKey = Join({ m_Device.GetPlatform().GetVersion(),
                                     m_Device.GetName(),
                                     m_Device.GetVersion(),
                                     m_Device.GetDriverVersion(),
                                     m_Options,
                                     source },
                                   "\n");
  const auto binary = LoadBinary(diskKey);
  Handle<cl_program> program = binary ? this->Load(*binary) : nullptr;
  if (!program)
  {
    program = this->Compile(name, source);
    // Asking PoCL for the binary makes it compile the kernels a second time.
    if (HasBinaryCache())
    {
      StoreBinary(diskKey, this->BinaryOf(program.get()));
    }
  }
  return program;
}

Handle<cl_program> Programs::Load(const std::string & binary) const
{
  cl_device_id device = m_Device.GetDeviceId();
  const auto * data = reinterpret_cast<const unsigned char *>(binary.data());
  const std::size_t size = binary.size();
  cl_int code = CL_SUCCESS;
  auto program =
    Own(clCreateProgramWithBinary(m_Context.get(), 1, &device, &size, &data, nullptr, &code), clReleaseProgram);
  const bool built =
    code == CL_SUCCESS && clBuildProgram(program.get(), 1, &device, m_Options.c_str(), nullptr, nullptr) == CL_SUCCESS;
  return built ? program : nullptr;
}

Handle<cl_program> Programs::Compile(const std::string & name, const std::string & source) const
{
  cl_device_id device = m_Device.GetDeviceId();
  const char * text = source.c_str();
  auto program =
    Create("create a program", clReleaseProgram, clCreateProgramWithSource, m_Context.get(), 1, &text, nullptr);
  ++m_Builds;
  const cl_int code = clBuildProgram(program.get(), 1, &device, m_Options.c_str(), nullptr, nullptr);
  if (code == CL_BUILD_PROGRAM_FAILURE)
  {
    const std::string log =
      QueryString("read a build log", clGetProgramBuildInfo, program.get(), device, CL_PROGRAM_BUILD_LOG);
    throw OpenCLError(Text("The kernel ", name, " does not compile for ", m_Device, ":\n", WithFileLines(log, source)),
                      code);
  }
  Check(code, "build a program");
  return program;
}

std::string Programs::BinaryOf(cl_program program) const
{
  // An adopted context may have more devices than ours, and the queries cover them all.
  cl_uint count = 0;
  if (clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof(count), &count, nullptr) != CL_SUCCESS || count == 0)
  {
    return {};
  }
  std::vector<std::size_t> sizes(count);
  if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof(std::size_t), sizes.data(), nullptr) !=
      CL_SUCCESS)
  {
    return {};
  }
  std::vector<std::string> binaries(count);
  std::vector<char *> targets(count);
  for (cl_uint i = 0; i < count; ++i)
  {
    binaries[i].resize(sizes[i]);
    targets[i] = binaries[i].data();
  }
  if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof(char *), targets.data(), nullptr) != CL_SUCCESS)
  {
    return {};
  }
  return binaries[static_cast<std::size_t>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin())];
}
} // namespace itk::ocl::detail
