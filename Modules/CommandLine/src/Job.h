#ifndef Job_h
#define Job_h

#include "ImageWriter.h"
#include "Preview.h"
#include "Report.h"
#include "StepPipeline.h"
#include "Stopwatch.h"

#include <mutex>

namespace itkcl
{
/** Runs steps from one file to another, in slabs if they are large. */
class Job
{
public:
  /** The host memory for one division's input and output, halos apart. */
  static constexpr std::int64_t DivisionBytes = std::int64_t{ 512 } << 20;

  /** Reads the headers. Jobs that run side by side hold `device` while they compute, and draw no progress bar. */
  Job(const RunOptions & options, std::vector<Step> steps, std::mutex * device = nullptr);

  std::int64_t InputBytes() const;

  /** Gives the numbers that the steps have found, one to a line. */
  std::string Run();

private:
  std::unique_lock<std::mutex> TakeDevice() const;
  void Prepare();
  void Writing(const std::function<void()> & action) const;

  /** Files that will be held whole anyway, or that fit in a division, are read before the device is needed. */
  void ReadAhead(const std::vector<Reader::Pointer> & readers) const;

  /** Draws the bar. */
  void Show(double inDivision, const std::string & activity);
  void Observe();

  /** Whether the steps need the whole image for one of so many divisions, so that each would only repeat the work. */
  bool StepsNeedAll(std::int64_t count) const;
  std::int64_t ChooseDivisions(const ImageWriter & writer) const;
  void Stream(ImageWriter & writer);

  const Stopwatch m_Total;
  const RunOptions & m_Options;
  std::mutex * const m_Device;
  StepPipeline m_Steps;
  const std::vector<Reader::Pointer> & m_Readers = m_Steps.Readers();
  AnyImage * const m_Result = &m_Steps.Result();
  itk::OpenCLContext::Pointer m_Context;
  std::vector<MiddleSlices> m_Slices;
  Report m_Report;
  std::int64_t m_Division = 0;
  std::size_t m_Tiles = 1;
  double m_Progress = 0;
};
} // namespace itkcl

#endif
