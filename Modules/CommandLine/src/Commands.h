#ifndef Commands_h
#define Commands_h

#include "itkOpenCLRegistration.h"

#include <optional>
#include <string>
#include <vector>

// The subcommands. Each throws itk::OpenCLArgumentError for wrong usage, and any other exception for a failure.
namespace itkcl
{
void ListDevices(bool asJson);

enum class Format
{
  Text,
  Json,
  Markdown
};

/** An empty name lists them all. */
void ListFilters(const std::string & name, Format format);

/** The texts of --device and --memory. Empty ones leave the choice to the environment. */
struct DeviceOptions
{
  std::string Choice;
  std::string Memory;
};

/** The texts of --series and --spacing. */
struct FileOptions
{
  std::vector<std::string> Series;
  std::string Spacing;
};

void Describe(const std::string & path, const FileOptions & options, bool asJson);

struct RunOptions
{
  std::string Input;
  std::string Output;
  std::vector<std::string> Steps;
  FileOptions Files;
  DeviceOptions Device;
  std::string Report;
  std::string Preview;

  /** 0 lets the run choose. */
  unsigned int Divisions = 0;
};

void Run(const RunOptions & options);

struct BatchOptions
{
  /** Its files are patterns. */
  RunOptions Each;
  bool SkipsExisting = false;

  /** 0 lets the batch choose. */
  std::size_t Jobs = 0;
};

/** Gives the exit status. It catches interrupts itself. */
int Batch(const BatchOptions & options);

struct MeasureOptions
{
  std::string Labels;
  std::optional<std::string> Image;
  std::optional<std::string> Reference;
  std::vector<std::string> Columns;
  std::optional<double> Tolerance;
  bool ListsPairs = false;
  FileOptions Files;
  DeviceOptions Device;
};

void Measure(const MeasureOptions & options);

struct PointsOptions
{
  std::string Input;
  std::string Output;
  std::vector<std::string> Transforms;
  DeviceOptions Device;
};

void MapPointFile(const PointsOptions & options);

/** Files, and the options whose texts are not yet the library's. */
struct RegisterOptions
{
  std::string Fixed;
  std::string Moving;
  FileOptions Files;
  itk::ocl::detail::RegistrationOptions Method;
  std::optional<std::string> Stages;
  std::string FixedMask;
  std::string MovingMask;
  std::vector<std::string> InitialTransforms;
  std::string Transform;
  std::string Inverse;
  std::string Image;
  std::string Table;
  std::string Preview;
  std::string Report;
  DeviceOptions Device;
};

void Register(const RegisterOptions & words);
} // namespace itkcl

#endif
