#ifndef Report_h
#define Report_h

#include "itkOpenCLOperationFilter.h"
#include "itkOpenCLRegistration.h"

namespace itkcl
{
using namespace itk::ocl::detail;

/** What a run did. Each filter's object name is its position in the chain. */
struct Report
{
  /** Adds the kernels that a profiling context has run since the last call. */
  void AddKernels(itk::OpenCLContext & context);

  /** The context is null where there were no steps. */
  void Write(const std::string & file, const itk::OpenCLContext * context) const;

  /** The numbers that the filters found, one to a line. */
  std::string Results() const;

  std::vector<OperationFilter::Pointer> Filters;

  /** In place of filters. Its levels are the steps. */
  std::optional<RegistrationResult> Registration;
  std::map<std::string, double> KernelMilliseconds;
  LengthUnit Unit = LengthUnit::Unknown;
  std::size_t Divisions = 0;
  std::size_t Tiles = 0;
  double StartMilliseconds = 0;
  double ReadMilliseconds = 0;
  double ComputeMilliseconds = 0;
  double WriteMilliseconds = 0;
  double TotalMilliseconds = 0;
};
} // namespace itkcl

#endif
