#include "Report.h"

#include "Json.h"
#include "itkOpenCLText.h"

#include <fstream>
#include <iostream>

namespace itkcl
{
namespace
{
/** These are lists even of one value, so that a script need not know how many there are. */
bool IsList(const std::string & name)
{
  return name == "Labels" || name == "Thresholds" || name.find("PerLabel") != std::string::npos;
}

Json ToJson(const Settings::Numbers & numbers, bool isList)
{
  Json list = Json::array();
  for (const Scalar & number : numbers)
  {
    list.push_back(IsReal(number.Type())     ? Json(number.As<double>())
                   : IsSigned(number.Type()) ? Json(number.As<std::int64_t>())
                                             : Json(number.As<std::uint64_t>()));
  }
  return list.size() == 1 && !isList ? list.front() : list;
}

Json ResultsOf(const OperationFilter & filter)
{
  Json results = Json::object();
  for (const std::string & name : filter.GetResults().Names())
  {
    if (filter.GetResults().IsNumeric(name))
    {
      results[name] = ToJson(filter.GetResults().List(name), IsList(name));
    }
  }
  return results;
}
} // namespace

void Report::AddKernels(itk::OpenCLContext & context)
{
  for (const auto & event : context.TakeEvents())
  {
    KernelMilliseconds[event.GetLabel()] += event.GetMilliseconds();
  }
}

void Report::Write(const std::string & file, const itk::OpenCLContext * context) const
{
  std::vector<std::string> devices;
  for (const auto & device : context != nullptr ? context->GetDevices() : std::vector<itk::OpenCLDevice>())
  {
    devices.push_back(device.GetName());
  }
  Json steps = Json::array();
  for (const auto & filter : Filters)
  {
    const auto time = KernelMilliseconds.find(filter->GetObjectName());
    steps.push_back({ { "name", filter->GetNameOfClass() },
                      { "milliseconds", time != KernelMilliseconds.end() ? time->second : 0.0 },
                      { "results", ResultsOf(*filter) } });
  }
  for (std::size_t i = 0; Registration && i < Registration->Levels.size(); ++i)
  {
    const RegistrationLevel & level = Registration->Levels[i];
    steps.push_back({ { "name", level.Stage },
                      { "level", level.Level },
                      { "metric", level.Metric },
                      { "milliseconds", level.Milliseconds },
                      { "initialization", i == 0 ? Json(Registration->Initialization) : Json() },
                      { "iterations", level.Iterations },
                      { "evaluations", level.Evaluations },
                      { "samples", level.Samples },
                      { "initial_value", level.InitialValue },
                      { "final_value", level.FinalValue } });
  }
  const itk::OpenCLStatistics statistics = context != nullptr ? context->GetStatistics() : itk::OpenCLStatistics();
  Json report{ { "device", Join(devices, ", ") },
               { "unit", Unit == LengthUnit::Unknown ? Json() : Json(UnitName(Unit)) },
               { "divisions", Divisions },
               { "pieces", Tiles },
               { "steps", steps },
               { "start_milliseconds", StartMilliseconds },
               { "read_milliseconds", ReadMilliseconds },
               { "compute_milliseconds", ComputeMilliseconds },
               { "write_milliseconds", WriteMilliseconds },
               { "total_milliseconds", TotalMilliseconds },
               { "uploads", statistics.Uploads },
               { "downloads", statistics.Downloads },
               { "uploaded_bytes", statistics.UploadedBytes },
               { "downloaded_bytes", statistics.DownloadedBytes },
               { "launches", statistics.Launches },
               { "builds", statistics.Builds },
               { "peak_device_bytes", statistics.PeakDeviceBytes } };
  if (Registration)
  {
    report["agreement"] = Registration->Agreement;
    report["smallest_jacobian"] = Registration->SmallestJacobian;
    report["background"] = Registration->Background;
  }
  std::ofstream stream(file, std::ios::binary);
  stream << Printed(report);
  if (!stream.flush())
  {
    throw std::runtime_error("Cannot write the report.");
  }
}

std::string Report::Results() const
{
  std::string lines;
  for (const auto & filter : Filters)
  {
    const Json results = ResultsOf(*filter);
    for (const auto & result : results.items())
    {
      // JSON has no word for an infinity, and so says null.
      const std::string value = result.value().is_number_float() && !std::isfinite(result.value().get<double>())
                                  ? Scalar(result.value().get<double>()).ToString()
                                  : result.value().dump();
      lines += Text(filter->GetNameOfClass(), ' ', result.key(), '=', value, '\n');
    }
  }
  return lines;
}
} // namespace itkcl
