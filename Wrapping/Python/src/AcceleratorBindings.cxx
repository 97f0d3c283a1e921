// What itkcl.accelerate needs to stand in for SimpleITK.

#include "Bindings.h"
#include "ItkRegistration.h"
#include "itkOpenCLBiasProgress.h"
#include "itkOpenCLDemonsObserver.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLLabelMeasures.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/variant.h>

namespace itkcl::python
{
namespace
{
using NamedValues = std::map<std::string, std::variant<std::string, Reals>>;

void AddTo(Settings & settings, const NamedValues & values)
{
  for (const auto & value : values)
  {
    std::visit([&](const auto & held) { settings.Set(value.first, held); }, value.second);
  }
}

/** A list for each numeric result. */
nb::dict ToLists(const Settings & results)
{
  nb::dict lists;
  for (const std::string & name : results.Names())
  {
    if (results.IsNumeric(name))
    {
      nb::list numbers;
      for (const Scalar & number : results.List(name))
      {
        numbers.append(ToPython(number));
      }
      lists[name.c_str()] = numbers;
    }
  }
  return lists;
}

/** Lets `iterated` follow demons or N4. It gets their measurements, and says whether to stop. */
void Follow(Step & step, Settings & results, const std::function<bool(const Settings &)> & iterated)
{
  const auto takes = [&](const char * name)
  { return std::count(step.Filter->HiddenSettings.begin(), step.Filter->HiddenSettings.end(), name) > 0; };
  if (takes(DemonsObserver::Name))
  {
    const auto halts = std::make_shared<bool>();
    const auto tell = [=, given = step.Parameters](const DemonsProgress & progress)
    {
      Settings now;
      now.Set("ElapsedIterations", progress.Elapsed)
        .Set("Metric", progress.Metric)
        .Set("RMSChange", progress.RMSChange);
      *halts = (progress.Elapsed > 0 && (iterated(now) || given.Real("MaximumRMSError") > progress.RMSChange)) ||
               progress.Elapsed >= given.Integer("NumberOfIterations");
    };
    step.Parameters.SetObject(DemonsObserver::Name, DemonsObserver{ tell, [halts] { return *halts; }, {} });
  }
  if (takes(BiasProgress::ObserverName))
  {
    const BiasProgress::Observer tell = [iterated, &results](const BiasProgress & progress)
    {
      results.Set("CurrentLevel", progress.Level).Set("ElapsedIterations", progress.Iterations);
      results.Set("CurrentConvergenceMeasurement", progress.Convergence);
      results.Set("Nodes", progress.Nodes).Set("Coefficients", progress.Coefficients);
      if (!progress.IsFinished)
      {
        iterated(results);
      }
    };
    step.Parameters.SetObject(BiasProgress::ObserverName, tell);
  }
}

/** Makes a step give ITK's answer, with the hidden settings of our class. Throws if it would not. */
void FollowItk(Step & step, const NamedValues & hidden, const std::vector<Layout> & inputs)
{
  step.FollowsItk = true;
  step.Parameters.Set(PrefersDouble, true);
  AddTo(step.Parameters, hidden);
  std::vector<ImageInfo> infos;
  std::transform(inputs.begin(), inputs.end(), std::back_inserter(infos), ToInfo);
  if (step.Filter->Corrects && step.Filter->Corrects(step.Filter->Complete(step.ToCall(infos))))
  {
    throw itk::OpenCLArgumentError("itkcl corrects ITK's result for these settings");
  }
  step.Create(infos);
}

auto ApplyFollowed(Session & session, Step step, const std::vector<const Pixels *> & inputs, nb::handle observer)
{
  Settings results;
  Follow(step,
         results,
         [observer](const Settings & now)
         {
           const nb::gil_scoped_acquire gil;
           return nb::cast<bool>(observer(ToLists(now)));
         });
  const Values values = ValuesOf(inputs);
  const auto output = std::make_shared<Pixels>(Unlocked([&] { return session.Apply(step, values, results); }));
  if (const std::string sizes = "SizeOfObjectsInPixels"; results.Has(sizes) && !results.IsNumeric(sizes))
  {
    results.Set(sizes, *results.Object<std::shared_ptr<std::vector<itk::SizeValueType>>>(sizes));
  }
  if (results.Has("Overlaps"))
  {
    std::vector<std::uint64_t> counts;
    for (const LabelOverlap & overlap : results.Object<std::vector<LabelOverlap>>("Overlaps"))
    {
      counts.insert(counts.end(), { overlap.Source, overlap.Target, overlap.Intersection });
    }
    results.Set("Overlaps", counts);
  }
  return std::pair(output, ToLists(results));
}

/** SimpleITK shows even a new image's memory only as read-only. */
void FetchInto(Session & session, const Pixels & pixels, const BytesIn & bytes)
{
  const NodePointer & node = pixels.Held->Image;
  const HostImage target = View(bytes, node->Info().Pixel, node->Info().Largest);
  session.Lend({ pixels.Held },
               {},
               [&](const std::vector<AnyImage::Pointer> &, const Session::Poll &)
               { Evaluator(&session.Context()).ToHost(node, target); });
}

/** The arrays must outlive it. An image with no bytes is only a grid. */
void MakeTask(ItkRegistration::Task * place,
              const NamedValues & settings,
              const std::map<std::string, std::pair<Layout, BytesIn>> & images,
              const std::map<std::string, Transform> & transforms)
{
  ItkRegistration::Task task;
  AddTo(task.Settings, settings);
  for (const auto & [name, image] : images)
  {
    const ImageInfo info = ToInfo(image.first);
    task.Images[name] = { info, image.second.size() > 0 ? View(image.second, info.Pixel, info.Largest) : HostImage() };
  }
  for (const auto & [name, transform] : transforms)
  {
    task.Transforms[name] = const_cast<itk::TransformBase *>(transform.Held.GetPointer());
  }
  if (itk::TransformBase::Pointer & initial = task.Transforms.at("initial");
      std::string(initial->GetNameOfClass()) == "CompositeTransform")
  {
    // As in SimpleITK, only the last member is optimised.
    initial = NewComposite(PartsOf(*initial));
  }
  new (place) ItkRegistration::Task(std::move(task));
}

void ExecuteTask(ItkRegistration & registration,
                 Session & session,
                 const ItkRegistration::Task & task,
                 nb::handle observer)
{
  const ItkRegistration::Observer tell = [observer](const std::string & event)
  {
    const nb::gil_scoped_acquire gil;
    observer(event);
  };
  const nb::gil_scoped_release release;
  session.Evaluate("Register", [&](Evaluator & evaluator) { registration.Execute(task, evaluator, tell); });
}

double EvaluateTask(const ItkRegistration::Task & task, Session & session)
{
  double value = 0;
  session.Evaluate("Metric", [&](Evaluator & evaluator) { value = ItkRegistration::MetricEvaluate(task, evaluator); });
  return value;
}
} // namespace

void BindAccelerator(nb::module_ & module)
{
  module.def("follow_itk", &FollowItk);
  module.def("apply_followed", &ApplyFollowed);
  module.def("fetch_into", &FetchInto, WithoutGil());
  nb::class_<ItkRegistration::Task>(module, "ItkRegistrationTask")
    .def("__init__", &MakeTask, nb::keep_alive<1, 3>())
    .def_prop_ro("optimised",
                 [](const ItkRegistration::Task & task)
                 { return Transform{ PartsOf(*task.Transforms.at("initial")).back().GetPointer() }; })
    .def("metric_evaluate", &EvaluateTask, WithoutGil());
  nb::class_<ItkRegistration>(module, "ItkRegistration")
    .def(nb::init<>())
    .def("execute", &ExecuteTask)
    .def("measure", &ItkRegistration::Measure)
    .def("stop_condition", &ItkRegistration::StopCondition)
    .def("stop", &ItkRegistration::Stop);
}
} // namespace itkcl::python
