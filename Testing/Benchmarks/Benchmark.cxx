// Times each row resident and host to host, beside ITK's CPU filters, and prints one JSON object per row.
// benchmark.py runs it, adds CuPy and makes the table.

#include "Benchmark.h"

#include "itkOpenCLCatalogue.h"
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
struct Options
{
  std::vector<std::int64_t> Size{ 512 };
  std::vector<std::string> Only;
  std::string Export;
  int Runs = 7;
  bool SkipsItk = false;
};

/** The median time of updating a whole chain afresh, in milliseconds. */
double Time(const Chain & chain, int warmUps, int runs, const std::function<void()> & update)
{
  std::vector<double> times;
  for (int run = -warmUps; run < runs; ++run)
  {
    chain.front()->Modified();
    const auto start = std::chrono::steady_clock::now();
    update();
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin() + warmUps, times.end());
  return times[warmUps + runs / 2];
}

/** A row's output; for a filter that gives only numbers, those numbers. */
Picture OutputOf(const Row & row, const Chain & chain)
{
  if (row.Output != nullptr)
  {
    itk::DataObject & output = *chain.back()->GetIndexedOutputs().front();
    output.Update();
    return Picture::Of(output, *row.Output);
  }
  const std::vector<double> numbers = row.Numbers(*chain.back());
  Picture picture(Plain({ static_cast<std::int64_t>(numbers.size()) }, { ScalarType::Double }));
  std::copy(numbers.begin(), numbers.end(), reinterpret_cast<double *>(picture.Bytes.data()));
  return picture;
}

Tolerance ToleranceOf(const Row & row, const Chain & cpu, ScalarType type)
{
  const std::string name = cpu.back()->GetNameOfClass();
  const std::string stem =
    name.substr(0, std::min({ name.rfind("ImageFilter"), name.rfind("RegistrationFilter"), name.rfind("Filter") }));
  const bool isExact = Catalogue::Get().Find(stem).Accuracy == "identical";
  return row.Bound.value_or(isExact ? Tolerance() : Tolerance::ForRealArithmetic(type));
}

void Export(const Picture & picture, const std::string & path)
{
  std::ofstream stream(path, std::ios::binary);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  stream.write(picture.Bytes.data(), static_cast<std::streamsize>(picture.Bytes.size()));
}

nlohmann::ordered_json Measure(const Row & row, const Options & options)
{
  const auto context = itk::OpenCLContext::GetDefault();
  const Picture picture = InputPicture(row.Takes, options.Size, row.InputType);
  const auto image = row.MakeImage(picture);
  nlohmann::ordered_json record{ { "name", row.Name },
                                 { "device", context->GetDevice().GetName() },
                                 { "size", options.Size } };

  Picture result;
  {
    const auto resident = row.MakeResident(image);
    const Chain chain = row.MakeChain(true, resident->GetIndexedOutputs().front());
    const auto update = [&] { dynamic_cast<itk::OpenCLFilter &>(*chain.back()).UpdateOnDevice(); };
    record["resident_ms"] = Time(chain, 2, options.Runs, update) / row.Iterations;
    context->SetProfiling(true);
    Time(chain, 0, 1, update);
    context->SetProfiling(false);
    for (const auto & event : context->TakeEvents())
    {
      auto & total = record["kernels_ms"][event.GetKernelName()];
      total = (total.is_null() ? 0.0 : total.get<double>()) + event.GetMilliseconds() / row.Iterations;
    }
    result = OutputOf(row, chain);
  }
  context->ReleaseIdleMemory();
  context->ResetStatistics();
  std::string difference;
  {
    const Chain chain = row.MakeChain(true, image);
    record["first_host_ms"] = Time(chain, 0, 1, [&] { chain.back()->Update(); }) / row.Iterations;
    record["host_ms"] = Time(chain, 1, options.Runs, [&] { chain.back()->Update(); }) / row.Iterations;
    record["peak_bytes_per_voxel"] =
      static_cast<double>(context->GetStatistics().PeakDeviceBytes) / static_cast<double>(picture.Region.Pixels());
    difference = Difference(OutputOf(row, chain), result);
  }
  if (!options.SkipsItk)
  {
    const Chain chain = row.MakeChain(false, image);
    const auto update = [&] { chain.back()->Update(); };
    // A quick filter is run again, so that it too is timed warm.
    const double first = Time(chain, 0, 1, update);
    record["itk_ms"] = (first < 500 ? Time(chain, 0, options.Runs, update) : first) / row.Iterations;
    difference += Difference(result, OutputOf(row, chain), ToleranceOf(row, chain, result.Info.Pixel.Type));
  }
  record["check"] = !difference.empty() ? "WRONG: " + difference : options.SkipsItk ? "unchecked" : "equal";
  if (!options.Export.empty() && !row.CuPy.empty())
  {
    Export(picture, options.Export + "/input.raw");
    Export(result, options.Export + "/output.raw");
    record["cupy"] = { { "expression", row.CuPy },
                       { "input_type", UserName(row.InputType) },
                       { "output_type", UserName(result.Info.Pixel.Type) },
                       { "iterations", row.Iterations } };
  }
  return record;
}

int Run(const Options & options)
{
  int status = 0;
  for (const Row & row : Row::All())
  {
    const auto matches = [&](const std::string & part)
    { return Lowercase(row.Name).find(Lowercase(part)) != std::string::npos; };
    if (options.Only.empty() || std::any_of(options.Only.begin(), options.Only.end(), matches))
    {
      const auto record = Measure(row, options);
      status = record["check"].get<std::string>().rfind("WRONG", 0) == 0 ? 1 : status;
      std::cout << record << std::endl;
      if (record.contains("cupy"))
      {
        // The reader answers with a line when it is done with the files and the device.
        std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      }
    }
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
  app.add_option("--size", options.Size, "One edge, or x,y,z")
    ->delimiter(',')
    ->expected(1, 3)
    ->check(CLI::PositiveNumber);
  app.add_option("--only", options.Only, "The rows whose names contain this");
  app.add_option("--runs", options.Runs, "Timed runs per figure")->check(CLI::PositiveNumber);
  app.add_option("--export", options.Export, "A folder for each row's pixels; waits for a line after each");
  app.add_flag("--no-itk", options.SkipsItk, "Leave out ITK's CPU filters, and so the check against them");
  CLI11_PARSE(app, argc, argv);
  options.Size.resize(3, options.Size.size() == 1 ? options.Size.front() : 1);
  itksys::SystemTools::PutEnv("ITKCL_FALLBACK=error");
  return test::Run(options);
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
