#ifndef itkOpenCLPrograms_h
#define itkOpenCLPrograms_h

#include "itkOpenCLCapabilities.h"
#include "itkOpenCLDriver.h"

#include <atomic>
#include <future>
#include <map>
#include <mutex>

namespace itk::ocl::detail
{
/** An embedded file with its #include lines resolved. "Generated.clh" stands for `generated`. */
std::string ExpandIncludes(const std::string & file, const std::string & generated = {});

/** A device's programs, from memory, else from the disk, else from the compiler. */
class Programs
{
public:
  Programs(Handle<cl_context> context,
           OpenCLDevice device,
           const Capabilities & caps,
           std::atomic<std::uint64_t> & builds);

  /** `key` must determine the source, which is made only if the program is not in memory. */
  Handle<cl_program> Get(const std::string & key,
                         const std::string & name,
                         const std::function<std::string()> & makeSource);

  /** Starts to make a program on another thread, for a later Get(). */
  void Start(const std::string & key, const std::string & name, const std::function<std::string()> & makeSource);

private:
  Handle<cl_program> Make(const std::string & name, const std::string & source) const;
  Handle<cl_program> Load(const std::string & binary) const;
  Handle<cl_program> Compile(const std::string & name, const std::string & source) const;
  std::string BinaryOf(cl_program program) const;

  const Handle<cl_context> m_Context;
  const OpenCLDevice m_Device;
  const std::string m_Options;
  std::atomic<std::uint64_t> & m_Builds;

  std::mutex m_Mutex;
  std::map<std::string, Handle<cl_program>> m_Programs;
  /** Last, because its threads use the other members. */
  std::map<std::string, std::future<Handle<cl_program>>> m_Started;
};
} // namespace itk::ocl::detail

#endif
