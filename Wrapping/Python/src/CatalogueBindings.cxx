// The filters' descriptions, and steps made from them.

#include "Bindings.h"
#include "itkOpenCLText.h"

namespace itkcl::python
{
namespace
{
/** Whether bytes give bytes and words give words. */
bool KeepsType(const Description & filter)
{
  const auto keeps = [&](ScalarType type) { return filter.OutputType({ ImageInfo{ { type }, 0, {} } }) == type; };
  return keeps(ScalarType::UInt8) && keeps(ScalarType::Int16);
}

void BindDescriptions(nb::module_ & module)
{
  nb::enum_<Parameter::Kind>(module, "Kind")
    .value("FLAG", Parameter::Flag)
    .value("INTEGER", Parameter::Integer)
    .value("REAL", Parameter::Real)
    .value("INPUT_PIXEL", Parameter::InputPixel)
    .value("OUTPUT_PIXEL", Parameter::OutputPixel)
    .value("CHOICE", Parameter::Choice)
    .value("STRING", Parameter::String)
    .value("IMAGE", Parameter::Image)
    .value("TRANSFORM", Parameter::Transform);
  nb::enum_<Parameter::Count>(module, "Count")
    .value("ONE", Parameter::One)
    .value("EACH_AXIS", Parameter::EachAxis)
    .value("ANY", Parameter::Any)
    .value("POINTS", Parameter::Points);
  nb::class_<Parameter>(module, "Parameter")
    .def_ro("name", &Parameter::Name)
    .def_ro("simpleitk_name", &Parameter::SimpleItkName)
    .def_ro("gives_only_grid", &Parameter::GivesOnlyGrid)
    .def_ro("kind", &Parameter::Type)
    .def_ro("count", &Parameter::Values)
    .def_ro("default", &Parameter::Default)
    .def_ro("simpleitk_default", &Parameter::SimpleItkDefault)
    .def_ro("mask_default", &Parameter::MaskDefault)
    .def_ro("help", &Parameter::Help)
    .def_ro("is_required", &Parameter::IsRequired)
    .def_ro("choices", &Parameter::Choices)
    .def_prop_ro("takes_length", &Parameter::TakesLength)
    .def_prop_ro("domain", &Parameter::Domain);
  nb::enum_<Description::MaskRule>(module, "MaskRule")
    .value("NEVER", Description::Never)
    .value("FIRST_INPUT", Description::FirstInput)
    .value("ALL_INPUTS", Description::AllInputs);
  nb::class_<AccuracyClass>(module, "Accuracy")
    .def_prop_ro("is_exact", [](const AccuracyClass & accuracy) { return accuracy.Class == AccuracyClass::Exact; })
    .def_prop_ro("is_rounded", [](const AccuracyClass & accuracy) { return accuracy.Class == AccuracyClass::Rounded; })
    .def_ro("text", &AccuracyClass::Text)
    .def_ro("share", &AccuracyClass::Share);
  nb::class_<Description>(module, "Description")
    .def_ro("name", &Description::Name)
    .def_ro("summary", &Description::Summary)
    .def_ro("parameters", &Description::Parameters)
    .def_ro("itk_class", &Description::ItkClass)
    .def_ro("is_in_itk", &Description::IsInItk)
    .def_ro("has_class", &Description::HasClass)
    .def_ro("family", &Description::Family)
    .def_ro("differs_by_design", &Description::DiffersByDesign)
    .def_ro("accuracy", &Description::Accuracy)
    .def_ro("picks_values", &Description::PicksValues)
    .def_ro("simpleitk_order", &Description::SimpleItkOrder)
    .def_ro("examples", &Description::Examples)
    .def_ro("example_input", &Description::ExampleInput)
    .def_ro("needs_same_grid", &Description::NeedsSameGrid)
    .def_ro("keeps_mask", &Description::KeepsMask)
    .def_prop_ro("keeps_type", &KeepsType)
    .def_ro("gives_labels", &Description::GivesLabels);
  module.def(
    "descriptions", [] { return Catalogue::Get().All(); }, nb::rv_policy::reference);
  module.def("suggestion", &Suggestion);
}

/** The number k of an Expression, which keeps its type. */
void SetConstant(Step & step, const std::string & type, const BytesIn & bytes)
{
  const HostImage number = View(bytes, { TypeNamed(type) }, Box::Around({}));
  step.Parameters.SetObject("TypedConstants",
                            std::map<std::string, Scalar>{ { "k", Scalar::Load(number.Pixel.Type, bytes.data()) } });
}
} // namespace

void BindCatalogue(nb::module_ & module)
{
  BindDescriptions(module);
  nb::class_<Step>(module, "Step")
    .def("__init__",
         [](Step * step, const std::string & filter)
         {
           (new (step) Step(filter))->HasDouble = []
           {
             const nb::gil_scoped_acquire lock;
             return nb::cast<bool>(nb::module_::import_("itkcl._session").attr("has_double")());
           };
         })
    .def_prop_ro(
      "filter", [](const Step & step) { return step.Filter; }, nb::rv_policy::reference)
    .def("parse",
         [](Step & step, const Parameter & parameter, const std::string & text)
         { parameter.Parse(step.Filter->Name, text, step.Parameters); })
    .def("add_image",
         [](Step & step, const std::string & name)
         { step.Filter->Find(name)->Parse(step.Filter->Name, "", step.Parameters); })
    .def("set_transform",
         [](Step & step, const std::string & name, const Transform & transform)
         { step.Parameters.SetObject(name, transform.Held); })
    .def("set_type", [](Step & step, const std::string & type) { step.Type = TypeNamed(type); })
    .def("set_constant", &SetConstant);
}
} // namespace itkcl::python
