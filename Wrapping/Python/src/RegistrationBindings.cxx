// Whole registrations.

#include "Bindings.h"
#include "itkOpenCLRegistration.h"

namespace itkcl::python
{
namespace
{
using Input = std::pair<Layout, BytesIn>;

/** It does not own the memory, which registration only reads. */
AnyImage::Pointer AsImage(const std::optional<Input> & input)
{
  if (!input)
  {
    return nullptr;
  }
  const ImageInfo info = ToInfo(input->first);
  const HostImage pixels = View(input->second, info.Pixel, info.Largest);
  AnyImage::Pointer image = AnyImage::New();
  image->SetInfo(info);
  image->SetRegions(image->GetLargestPossibleRegion());
  image->GetPixelContainer()->SetImportPointer(static_cast<unsigned char *>(pixels.Data.get()), input->second.size());
  return image;
}

auto Run(Session & session,
         RegistrationOptions options,
         const Input & fixed,
         const Input & moving,
         const std::optional<Input> & fixedMask,
         const std::optional<Input> & movingMask,
         const std::optional<Transform> & start)
{
  options.FixedMask = AsImage(fixedMask);
  options.MovingMask = AsImage(movingMask);
  options.InitialTransform = start ? start->Held : nullptr;
  options.Context = &session.Context();
  const AnyImage::Pointer images[] = { AsImage(fixed), AsImage(moving) };
  RegistrationResult result;
  const auto work = [&](Evaluator & evaluator)
  {
    options.Progress = [&](const RegistrationProgress &) { evaluator.Advance(0); };
    result = Register(*images[0], *images[1], options);
  };
  Unlocked([&] { session.Use({}, "Register", work); });
  return std::tuple(Transform{ result.Transform.GetPointer() }, result.Initialization, result.Levels);
}
} // namespace

void BindRegistration(nb::module_ & module)
{
  nb::class_<RegistrationOptions>(module, "RegistrationOptions")
    .def(nb::init<>())
    .def_rw("stages", &RegistrationOptions::Stages)
    .def_rw("metric", &RegistrationOptions::Metric)
    .def_rw("initialization", &RegistrationOptions::Initialization)
    .def_rw("levels", &RegistrationOptions::Levels)
    .def_rw("iterations", &RegistrationOptions::Iterations)
    .def_rw("samples", &RegistrationOptions::Samples)
    .def_rw("grid_spacing", &RegistrationOptions::GridSpacing);
  nb::class_<RegistrationLevel>(module, "RegistrationLevel")
    .def_ro("stage", &RegistrationLevel::Stage)
    .def_ro("level", &RegistrationLevel::Level)
    .def_ro("iterations", &RegistrationLevel::Iterations)
    .def_ro("samples", &RegistrationLevel::Samples)
    .def_ro("initial_value", &RegistrationLevel::InitialValue)
    .def_ro("final_value", &RegistrationLevel::FinalValue)
    .def_ro("milliseconds", &RegistrationLevel::Milliseconds);
  const auto optional = nb::arg().none();
  module.def("register", &Run, nb::arg(), nb::arg(), nb::arg(), nb::arg(), optional, optional, optional);
}
} // namespace itkcl::python
