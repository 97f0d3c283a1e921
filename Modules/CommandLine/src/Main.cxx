#include "Commands.h"
#include "Console.h"
#include "Interrupts.h"
#include "itkObject.h"
#include "itkOpenCLError.h"
#include "itkOpenCLText.h"

#include <CLI/CLI.hpp>

namespace itkcl
{
namespace
{
using namespace itk::ocl::detail;

/** Throws for a word that the parser had no place for, and suggests the nearest command or option. */
void RejectLeftovers(const CLI::App & app)
{
  const auto commands = app.get_subcommands();
  for (const std::string & word : app.remaining(true))
  {
    std::vector<std::string> names;
    if (word.rfind('-', 0) == 0)
    {
      for (const CLI::Option * option : (commands.empty() ? app : *commands.front()).get_options())
      {
        for (const std::string & name : option->get_lnames())
        {
          names.push_back("--" + name);
        }
      }
      const std::string name = word.substr(0, word.find('='));
      throw itk::OpenCLArgumentError(Text("There is no option ", name, ". ", Suggestion(name, names)));
    }
    for (const CLI::App * command : app.get_subcommands({}))
    {
      names.push_back(command->get_name());
    }
    throw itk::OpenCLArgumentError(
      commands.empty() ? Text("There is no command \"", word, "\". ", Suggestion(word, names))
                       : Text("\"", word, "\" is one argument too many for ", commands.front()->get_name(), "."));
  }
}

/** Shows what each value is, without the parser's own words for its type and its checks. */
class HelpFormatter : public CLI::Formatter
{
public:
  std::string make_option_opts(const CLI::Option * option) const override
  {
    const std::string type = option->get_type_name();
    const std::string value = option->get_default_str();
    return option->get_positional() || option->get_items_expected_max() == 0
             ? ""
             : Text(' ', type.substr(0, type.find(':')), value.empty() ? "" : Text(" (", value, ')'));
  }
};

void AddDeviceOptions(CLI::App & command, DeviceOptions & device)
{
  command
    .add_option("--device", device.Choice, "An index, gpu, cpu or part of a name; several with commas between them.")
    ->type_name("DEVICE");
  command.add_option("--memory", device.Memory, "The most memory to use on a device, such as 512M.")
    ->type_name("BYTES");
}

void AddFileOptions(CLI::App & command, FileOptions & files)
{
  command
    .add_option("--series",
                files.Series,
                "Where there are several series: one's number, description or UID. Repeat it for other inputs.")
    ->type_name("SERIES")
    ->allow_extra_args(false);
  command
    .add_option(
      "--spacing", files.Spacing, "The true spacing of a file that has none or a wrong one, such as 0.2,0.2,1.5um.")
    ->type_name("X,Y,Z");
}

CLI::App * AddRegister(CLI::App & app, RegisterOptions & options)
{
  CLI::App * command = app.add_subcommand("register", "Align a moving image with a fixed one, in 2D or 3D.");
  const auto add = [&](const char * name, const char * kind, auto & value, const char * help)
  { return command->add_option(name, value, help)->type_name(kind); };
  add("FIXED", "FILE", options.Fixed, "The image that stays where it is: a file, or a folder of slices.")->required();
  add("MOVING", "FILE", options.Moving, "The image to align with it, or a series of them in time.")->required();
  add("--stages",
      "LIST",
      options.Stages,
      "Any of translation,rigid,affine,bspline,dense,demons, in order. For a series the default is rigid.")
    ->default_str("rigid,affine");
  add("--metric",
      "NAME",
      options.Method.Metric,
      "mattes, correlation, localcorrelation or meansquares. Only mattes and auto suit unlike contrasts.")
    ->capture_default_str();
  add("--fixed-mask", "FILE", options.FixedMask, "Only where this image is not 0 does the fixed one count.");
  add("--moving-mask", "FILE", options.MovingMask, "The same for the moving one.");
  add("--initialization",
      "NAME",
      options.Method.Initialization,
      "Start from moments, centers, headers, or a search of all shifts and turns; auto takes the best.")
    ->capture_default_str();
  add("--initial-transform",
      "FILE",
      options.InitialTransforms,
      "Start from this transform, or from several as Resample takes them. The result includes it.")
    ->allow_extra_args(false);
  add("--levels", "N", options.Method.Levels, "How many resolutions. By default the coarsest is 24 to 48 pixels long.")
    ->check(CLI::Range(1, 1000));
  add(
    "--iterations", "N", options.Method.Iterations, "The most per level: by default 100, or 50 for bspline and demons.")
    ->check(CLI::Range(1, 1000000));
  add("--samples", "N", options.Method.Samples, "About how many points the metric looks at.")
    ->check(CLI::Range(100, 2000000000));
  add("--grid-spacing",
      "LENGTH",
      options.Method.GridSpacing,
      "Between B-spline nodes, in physical units. By default 1/20 of the image.")
    ->check(CLI::PositiveNumber);
  command->add_flag("--force", options.Method.Force, "Keep a result even if the images do not support it.");
  add("--out-transform",
      "FILE",
      options.Transform,
      "Write the transform from fixed points to moving ones: .tfm, .mat, .h5, or a displacement field as .nii.gz, .mha "
      "or .nrrd.");
  add("--out-inverse", "FILE", options.Inverse, "The same for the transform from moving points to fixed ones.");
  add("--out-table",
      "FILE",
      options.Table,
      "For a series: write each time point's motion as CSV. Otherwise it is printed.");
  add("--out-image", "FILE", options.Image, "Write the moving image on the fixed one's grid.");
  add("--interpolator", "NAME", options.Method.Interpolator, "For that image: nearest, linear, bspline, sinc or label.")
    ->capture_default_str();
  add("--background",
      "VALUE",
      options.Method.Background,
      "Its value beyond the moving image. By default that one's background.");
  add("--preview", "FILE", options.Preview, "Write overlays as PNG, before and after: fixed magenta, moving green.");
  add("--report", "FILE", options.Report, "Write times, values and statistics as JSON.");
  AddFileOptions(*command, options.Files);
  AddDeviceOptions(*command, options.Device);
  command->footer("Example:\n  itkcl register a.nii.gz b.nii.gz --stages rigid,affine,dense --out-transform t.h5 "
                  "--out-image w.nii.gz");
  return command;
}

CLI::App * AddBatch(CLI::App & app, BatchOptions & options)
{
  CLI::App * command = app.add_subcommand("batch", "Run filters on many images.");
  command
    ->add_option(
      "INPUTS", options.Each.Input, "A path with wildcards, such as scans/{id}.nii.gz or, in quotes, scans/*.nii.gz.")
    ->required();
  command->add_option("OUTPUTS", options.Each.Output, "A path with the same wildcards, or a folder.")->required();
  command->add_option("STEP", options.Each.Steps, "As for run. The files that they name may have the wildcards too.");
  command->add_flag("--skip-existing", options.SkipsExisting, "Pass over an input whose output is there.");
  command
    ->add_option(
      "--jobs", options.Jobs, "The most files under way at once. By default 3 to 12, by the number of cores.")
    ->type_name("N")
    ->check(CLI::Range(1, 256));
  AddFileOptions(*command, options.Each.Files);
  AddDeviceOptions(*command, options.Each.Device);
  command->footer("Example:\n  itkcl batch scans/{id}.nii.gz out/{id}.nii.gz Median Mask MaskImage=masks/{id}.nii.gz");
  return command;
}

int Dispatch(int argc, char ** argv)
{
  CLI::App app("ITK's filters on an OpenCL device.", "itkcl");
  app.formatter(std::make_shared<HelpFormatter>())->get_formatter()->column_width(32);
  app.set_version_flag("--version", "itkcl " ITKCL_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  bool asJson = false;
  bool asMarkdown = false;

  CLI::App * devices = app.add_subcommand("devices", "List the OpenCL devices, and mark the default one.");
  devices->add_flag("--json", asJson, "Print JSON.");

  std::string filter;
  CLI::App * filters = app.add_subcommand("filters", "List the filters, or describe one.");
  filters->add_option("NAME", filter, "A filter, such as Median.");
  filters->add_flag("--markdown", asMarkdown, "Print the manual's reference.")
    ->excludes(filters->add_flag("--json", asJson, "Print JSON."));

  std::string file;
  FileOptions inspecting;
  CLI::App * info = app.add_subcommand("info", "Print an image's size, type and geometry, or list its series.");
  info->add_option("FILE", file, "An image file, or a folder of slices.")->required();
  info->add_flag("--json", asJson, "Print JSON.");
  AddFileOptions(*info, inspecting);

  RunOptions options;
  CLI::App * run = app.add_subcommand("run", "Run filters on an image.");
  run->add_option("INPUT", options.Input, "An image file, or a folder of slices.")->required();
  run->add_option("OUTPUT", options.Output, "The image to write. Its extension chooses the format.")->required();
  run->add_option("STEP",
                  options.Steps,
                  "A filter's name, then its Key=Value words; then the next filter. With none, the file is converted.");
  AddFileOptions(*run, options.Files);
  AddDeviceOptions(*run, options.Device);
  run
    ->add_option(
      "--divisions", options.Divisions, "Stream the image in this many slabs. By default each has about 512 MiB.")
    ->type_name("N")
    ->check(CLI::Range(1, 1000000));
  run->add_option("--report", options.Report, "Write times and statistics as JSON.")->type_name("FILE");
  run->add_option("--preview", options.Preview, "Write the middle slices of input and result as PNG.")
    ->type_name("FILE");
  run->footer("\"itkcl filters\" lists the filters, and \"itkcl filters NAME\" gives one's keys.\n\n"
              "Example:\n  itkcl run ct.nii.gz mask.nii.gz Median Radius=1 BinaryThreshold LowerThreshold=150");

  BatchOptions batching;
  const CLI::App * batch = AddBatch(app, batching);

  MeasureOptions measuring;
  CLI::App * measure = app.add_subcommand("measure", "Print a CSV row for each label other than 0.");
  measure->add_option("LABELS", measuring.Labels, "A label image.")->required();
  CLI::Option * intensities =
    measure->add_option("IMAGE", measuring.Image, "An image, for the intensities under each label in each channel.");
  CLI::Option * against =
    measure->add_option("--against", measuring.Reference, "Other labels, for each one's overlap and distances.")
      ->type_name("FILE");
  CLI::Option * columns =
    measure
      ->add_option("--columns",
                   measuring.Columns,
                   "Names with commas between them, or default, or all. Only named ones include median and feret.")
      ->type_name("NAMES")
      ->delimiter(',')
      ->allow_extra_args(false);
  measure
    ->add_option("--tolerance", measuring.Tolerance, "The distance for surface_dice. By default the largest spacing.")
    ->needs(against);
  measure->add_flag("--touching", measuring.ListsPairs, "Print a row for each two labels that touch.")
    ->excludes(intensities, against, columns);
  AddFileOptions(*measure, measuring.Files);
  AddDeviceOptions(*measure, measuring.Device);
  measure->footer("Volumes, centroids and distances are physical, and bounding boxes are in indices.\n\n"
                  "Example:\n  itkcl measure labels.nii.gz ct.nii.gz --against truth.nii.gz > table.csv");

  RegisterOptions registering;
  const CLI::App * registration = AddRegister(app, registering);
  PointsOptions mapping;
  CLI::App * points = app.add_subcommand("points", "Map a CSV file of physical points through transforms.");
  points->add_option("INPUT", mapping.Input, "A table with the columns x, y and, in 3D, z. Its other columns are kept.")
    ->required();
  points->add_option("OUTPUT", mapping.Output, "The table to write.")->required();
  points
    ->add_option("TRANSFORM",
                 mapping.Transforms,
                 "Transform=FILE, or Transform=[FILE,1] for its inverse. Points go through them in order.")
    ->required();
  AddDeviceOptions(*points, mapping.Device);
  points->footer("A registration's transform takes the fixed image's points to the moving one's.\n\n"
                 "Example:\n  itkcl points on_moving.csv on_fixed.csv \"Transform=[t.h5,1]\"");

  app.footer("\"itkcl SUBCOMMAND --help\" describes one.");

  try
  {
    app.parse(argc, argv);
  }
  catch (const CLI::Success & request)
  {
    return app.exit(request);
  }
  catch (const CLI::ParseError & error)
  {
    RejectLeftovers(app);
    throw itk::OpenCLArgumentError(
      Text(error.what(),
           ". See itkcl ",
           app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ",
           "--help."));
  }
  RejectLeftovers(app);
  int status = 0;
  if (!*devices && !*filters && !*batch)
  {
    CatchInterrupts();
  }

  if (*devices)
  {
    ListDevices(asJson);
  }
  else if (*filters)
  {
    ListFilters(filter, asJson ? Format::Json : asMarkdown ? Format::Markdown : Format::Text);
  }
  else if (*info)
  {
    Describe(file, inspecting, asJson);
  }
  else if (*run)
  {
    Run(options);
  }
  else if (*batch)
  {
    status = Batch(batching);
  }
  else if (*measure)
  {
    Measure(measuring);
  }
  else if (*points)
  {
    MapPointFile(mapping);
  }
  else if (*registration)
  {
    Register(registering);
  }
  else
  {
    std::cerr << app.help();
    return 2;
  }
  if (!std::cout.flush())
  {
    throw std::runtime_error("Cannot write to standard output.");
  }
  return status;
}
} // namespace
} // namespace itkcl

int main(int argc, char ** argv)
{
  try
  {
    itkcl::OpenConsole();
    // ITK sets up its factories and its clock with its first object, which two threads must not do at once.
    itk::Object::New();
    itkcl::Leave(itkcl::Dispatch(argc, argv));
  }
  catch (const std::exception & error)
  {
    // An interrupt takes the files away from under the work, which is no failure to tell of.
    itkcl::Finish({});
    itkcl::Leave(itkcl::SayFailure(error));
  }
}
