// Whole registrations.

#include "Bindings.h"
#include "itkOpenCLRegistration.h"

namespace itkcl::python
{
namespace
{
auto Run(Session & session,
         const RegistrationOptions & given,
         const Pixels & fixed,
         const Pixels & moving,
         const Pixels * fixedMask,
         const Pixels * movingMask,
         const Transform * start)
{
  RegistrationResult result;
  const auto work = [&](const std::vector<AnyImage::Pointer> & images, const Session::Poll & poll)
  {
    RegistrationOptions options = given;
    options.FixedMask = images[2];
    options.MovingMask = images[3];
    options.InitialTransform = start != nullptr ? start->Held : nullptr;
    options.Context = &session.Context();
    options.Progress = [poll](const RegistrationProgress & progress) { poll(progress.Fraction); };
    result = Register(*images[0], *images[1], options);
  };
  Unlocked([&] { session.Lend(ValuesOf({ &fixed, &moving, fixedMask, movingMask }), "Register", work); });
  return std::tuple(Transform{ result.Transform.GetPointer() }, result);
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
    .def_rw("grid_spacing", &RegistrationOptions::GridSpacing)
    .def_rw("force", &RegistrationOptions::Force)
    .def_rw("background", &RegistrationOptions::Background);
  nb::class_<RegistrationLevel>(module, "RegistrationLevel")
    .def_ro("stage", &RegistrationLevel::Stage)
    .def_ro("metric", &RegistrationLevel::Metric)
    .def_ro("level", &RegistrationLevel::Level)
    .def_ro("iterations", &RegistrationLevel::Iterations)
    .def_ro("evaluations", &RegistrationLevel::Evaluations)
    .def_ro("samples", &RegistrationLevel::Samples)
    .def_ro("initial_value", &RegistrationLevel::InitialValue)
    .def_ro("final_value", &RegistrationLevel::FinalValue)
    .def_ro("milliseconds", &RegistrationLevel::Milliseconds);
  nb::class_<RegistrationResult>(module, "RegistrationResult")
    .def_ro("initialization", &RegistrationResult::Initialization)
    .def_ro("levels", &RegistrationResult::Levels)
    .def_ro("agreement", &RegistrationResult::Agreement)
    .def_ro("smallest_jacobian", &RegistrationResult::SmallestJacobian)
    .def_ro("background", &RegistrationResult::Background);
  const auto optional = nb::arg().none();
  module.def("register", &Run, nb::arg(), nb::arg(), nb::arg(), nb::arg(), optional, optional, optional);
}
} // namespace itkcl::python
