// Times each row resident and host to host, checks it against ITK's CPU filters, and prints one JSON object per row.
// benchmark.py runs it, adds the GPU peers and makes the table.

#include "Benchmark.h"

#include "Promise.h"
#include "Result.h"
#include "itkOpenCLText.h"
#include "itksys/SystemTools.hxx"

#include <CLI/CLI.hpp>
#include <chrono>
#include <nlohmann/json.hpp>

namespace test
{
std::vector<Row> & Row::All()
{
  static std::vector<Row> rows;
  return rows;
}

namespace
{
using Record = nlohmann::ordered_json;

struct Options
{
  Size Edges{ 512 };
  std::vector<std::string> Only;
  std::vector<std::size_t> Numbers;
  std::string Export;
  std::size_t Stride = 101;
  std::size_t Runs = 7;
  bool TakesAll = false;
  bool SkipsItk = false;
  bool SkipsDevice = false;
};

/** The time of updating a whole chain afresh, in milliseconds. */
double Once(const Filters & chain, const std::function<void()> & update)
{
  chain.front()->Modified();
  const auto start = std::chrono::steady_clock::now();
  update();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/** The median of at least `runs` times, and of as many as fill 30 ms. */
double Median(const Filters & chain, std::size_t runs, const std::function<void()> & update)
{
  std::vector<double> times;
  for (double total = 0; times.size() < runs || total < 30;)
  {
    total += times.emplace_back(Once(chain, update));
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/** Floats within their bound of ITK's may fall on the other side of a threshold. So a chain of real arithmetic and then
 * exact steps is checked in two parts: the floats here, and the rest once ITK's steps have run on our floats. */
template <typename TImage>
std::string ContinueFromOurFloats(const Filters & ours, const Filters & cpu)
{
  std::size_t exact = cpu.size();
  while (exact > 0 && DescriptionOf(*ours[exact - 1]).IsExact())
  {
    --exact;
  }
  const auto floatsOf = [&](const Filters & chain)
  { return dynamic_cast<TImage *>(chain[exact - 1]->GetIndexedOutputs().front().GetPointer()); };
  if (exact == 0 || exact == cpu.size() || floatsOf(cpu) == nullptr)
  {
    return {};
  }
  floatsOf(ours)->Update();
  const Picture picture = Picture::Of(floatsOf(ours));
  std::string difference =
    Difference(picture, Picture::Of(floatsOf(cpu)), Tolerance::ForRealArithmetic(ScalarType::Float));
  picture.CopyTo(picture.Region, floatsOf(cpu)->GetBufferPointer());
  cpu[exact]->Modified();
  return difference;
}

Record Export(const std::vector<char> & bytes, ScalarType type, const Options & options)
{
  static int count = 0;
  const std::string path = Text(options.Export, "/", count++, ".raw");
  std::ofstream stream(path, std::ios::binary);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return { { "file", path }, { "type", UserName(type) } };
}

/** Gives the checksum of the result. */
std::uint64_t TimeResident(const Row & row, const Options & options, Record & record)
{
  const auto context = itk::OpenCLContext::GetDefault();
  Trial trial(Trial::Way::Resident, options.Edges);
  const Filters chain = row.MakeChain(trial);
  const auto update = [&last = dynamic_cast<itk::OpenCLFilter &>(*chain.back())] { last.UpdateOnDevice(); };
  Once(chain, update);
  record["resident_ms"] = Median(chain, options.Runs, update) / row.Iterations;
  context->SetProfiling(true);
  Once(chain, update);
  context->SetProfiling(false);
  for (const auto & event : context->TakeEvents())
  {
    auto & total = record["kernels_ms"][event.GetKernelName()];
    total = (total.is_null() ? 0.0 : total.get<double>()) + event.GetMilliseconds() / row.Iterations;
  }
  const Result result(row, chain);
  record["least_bytes"] = result.Bytes();
  static std::map<const Picture *, Record> exported;
  for (const Picture * input : trial.Inputs)
  {
    record["least_bytes"] = record["least_bytes"].get<std::size_t>() + input->Bytes.size();
    if (!options.Export.empty())
    {
      Record & file = exported[input];
      record["inputs"].push_back(file = file.is_null() ? Export(input->Bytes, input->Info.Pixel.Type, options) : file);
    }
  }
  if (!options.Export.empty())
  {
    record["sample"] = Export(result.Sample(options.Stride), result.Type(), options);
    record["sample"]["stride"] = options.Stride;
  }
  return result.Checksum();
}

/** Gives the difference from ITK's result. */
std::string TimeItk(
  const Row & row, const Options & options, const Filters & ours, const Result & result, Record & record)
{
  Trial trial(Trial::Way::Itk, options.Edges);
  const Filters chain = row.MakeChain(trial);
  const auto update = [&] { chain.back()->Update(); };
  const double first = Once(chain, update);
  const Tolerance bound = row.Bound.value_or(StatedBound(*ours.back(), result.Type()));
  Result reference(row, chain);
  if (std::string_view(chain.back()->GetNameOfClass()).find("Projection") != std::string_view::npos)
  {
    reference.TakeOriginOf(result);
  }
  std::string difference = result.DifferenceFrom(reference, bound);
  if (!difference.empty() && chain.size() > 1)
  {
    record["differs_end_to_end"] = difference;
    difference =
      row.Dimension == 2 ? ContinueFromOurFloats<Floats2>(ours, chain) : ContinueFromOurFloats<Floats3>(ours, chain);
    difference += result.DifferenceFrom(Result(row, chain), bound);
  }
  // A quick filter is run again, so that it too is timed warm. That follows the check, because ITK's N4 adds each run's
  // field to the last.
  record["itk_ms"] = (first < 300 ? Median(chain, 3, update) : first) / row.Iterations;
  return difference;
}

void Measure(const Row & row, const Options & options, Record & record)
{
  const auto context = itk::OpenCLContext::GetDefault();
  record["device"] = context->GetDevice().GetName();
  const std::uint64_t resident = options.SkipsDevice ? 0 : TimeResident(row, options, record);
  context->ReleaseIdleMemory();

  Trial trial(Trial::Way::HostToHost, options.Edges);
  const Filters chain = row.MakeChain(trial);
  const auto update = [&] { chain.back()->Update(); };
  context->ResetStatistics();
  const double first = Once(chain, update);
  if (!options.SkipsDevice)
  {
    record["first_host_ms"] = first / row.Iterations;
    Once(chain, update);
    record["host_ms"] = Median(chain, options.Runs, update) / row.Iterations;
    record["peak_device_bytes"] = context->GetStatistics().PeakDeviceBytes;
  }
  const Result result(row, chain);
  record["checksum"] = result.Checksum();
  std::string difference = options.SkipsDevice || record["checksum"] == resident ? "" : "the resident result differs";
  if (!options.SkipsItk)
  {
    difference += TimeItk(row, options, chain, result, record);
  }
  record["check"] = !difference.empty() ? "WRONG: " + difference : options.SkipsItk ? "unchecked" : "equal";
}

bool IsChosen(std::size_t number, const Options & options)
{
  const Row & row = Row::All()[number];
  if (row.Dimension != options.Edges.size())
  {
    return false;
  }
  if (options.Only.empty() && options.Numbers.empty())
  {
    return row.IsInTable || options.TakesAll;
  }
  const std::string label = Lowercase(row.Name + ", " + UserName(row.InputType));
  const auto matches = [&](const std::string & part) { return label.find(Lowercase(part)) != std::string::npos; };
  return std::any_of(options.Only.begin(), options.Only.end(), matches) ||
         std::count(options.Numbers.begin(), options.Numbers.end(), number) > 0;
}

int Run(const Options & options)
{
  int status = 0;
  for (std::size_t number = 0; number < Row::All().size(); ++number)
  {
    if (!IsChosen(number, options))
    {
      continue;
    }
    const Row & row = Row::All()[number];
    Record record{ { "name", row.Name },
                   { "type", UserName(row.InputType) },
                   { "size", options.Edges },
                   { "number", number },
                   { "serial_in_itk", row.IsSerialInItk } };
    Measure(row, options, record);
    status = record["check"].get<std::string>().rfind("WRONG", 0) == 0 ? 1 : status;
    std::cout << record << std::endl;
  }
  return status;
}
} // namespace
} // namespace test

int main(int argc, char ** argv)
try
{
  test::Options options;
  CLI::App app("Times the OpenCL filters beside ITK's.");
  app.add_option("--size", options.Edges, "A cube's edge, x,y or x,y,z")
    ->delimiter(',')
    ->expected(1, 3)
    ->check(CLI::PositiveNumber);
  app.add_flag("--all", options.TakesAll, "Every row, and not only the table's");
  app.add_option("--only", options.Only, "The rows whose \"name, type\" contains this");
  app.add_option("--number", options.Numbers, "The rows with these numbers");
  app.add_option("--runs", options.Runs, "The least timed runs per figure")->check(CLI::PositiveNumber);
  app.add_option("--export", options.Export, "A folder for the inputs, and a sample of each result");
  app.add_option("--stride", options.Stride, "The sample's step")->check(CLI::PositiveNumber);
  app.add_flag("--no-itk", options.SkipsItk, "Leave out ITK's CPU filters, and so the check against them");
  app.add_flag(
    "--only-itk", options.SkipsDevice, "Run the device's filters once, for that check, and do not time them");
  CLI11_PARSE(app, argc, argv);
  if (options.Edges.size() == 1)
  {
    options.Edges.assign(3, std::int64_t{ options.Edges.front() });
  }
  itksys::SystemTools::PutEnv("ITKCL_FALLBACK=error");
  return test::Run(options);
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
