#ifndef itkOpenCLCatalogue_h
#define itkOpenCLCatalogue_h

#include "itkOpenCLOperation.h"

#include <limits>

namespace itk::ocl::detail
{
/** One of ITK's setters, without "Set". */
struct OpenCLFilters_EXPORT Parameter
{
  enum Kind
  {
    Flag,
    Integer,
    Real,
    /** Values of the first input's or the output's component type. */
    InputPixel,
    OutputPixel,
    Choice,
    String,
    /** Another input. Parse() adds one each time to a list of them, as "Name", "Name 2", ... */
    Image,
    /** An itk::TransformBase::ConstPointer among the settings. Parse() leaves a vector of the user's texts, which name
       files. */
    Transform
  };

  enum Count
  {
    One,
    /** One value stands for all axes. */
    EachAxis,
    Any,
    /** Any number of points, one after the other, each with a value per axis. Parse() adds one each time. */
    Points
  };

  /** The default is that of the command line and Python, as a user would write it, or "lowest", "highest", "least"
   * (numeric_limits::min) or "dimension". With an empty one the parameter may stay unset. A choice's is its options
   * with '|' between them, the default first. */
  Parameter(std::string name, Kind type, std::string defaultValue, std::string help);

  Parameter PerAxis() const { return this->With(&Parameter::Values, EachAxis); }
  Parameter AsList() const { return this->With(&Parameter::Values, Any); }
  Parameter AsPoints() const { return this->With(&Parameter::Values, Points); }
  Parameter AsGrid() const { return this->With(&Parameter::GivesOnlyGrid, true); }
  Parameter AsLength() const { return this->With(&Parameter::IsLength, true); }
  Parameter Unrounded() const { return this->With(&Parameter::IsUnrounded, true); }
  Parameter Required() const { return this->With(&Parameter::IsRequired, true); }
  Parameter Within(double minimum, double maximum) const
  {
    return this->With(&Parameter::Minimum, minimum).With(&Parameter::Maximum, maximum);
  }

  /** These state the default of ITK's class, of SimpleITK's, and for an input of bools, where that is another. */
  Parameter InItk(const std::string & value) const { return this->With(&Parameter::ItkDefault, value); }
  Parameter InSimpleItk(const std::string & value) const { return this->With(&Parameter::SimpleItkDefault, value); }
  Parameter ForMasks(const std::string & value) const { return this->With(&Parameter::MaskDefault, value); }
  Parameter NamedInSimpleItk(const std::string & name) const { return this->With(&Parameter::SimpleItkName, name); }

  /** Sets it from a user's text. */
  void Parse(const std::string & filter, const std::string & text, Settings & settings) const;

  /** For Points: the setting in which Parse() notes how many values each one had. */
  std::string LengthName() const { return Name + " length"; }

  /** Whether a physical length, such as 5mm, may stand for its count of pixels. It is so for each radius per axis. */
  bool TakesLength() const;

  /** For a physical length: the setting in which Parse() notes its unit, and the one in which a completed call has it
   * in pixels along each axis, before it was rounded down. */
  std::string UnitSetting() const { return Name + " unit"; }
  static std::string ReachSetting(const std::string & name) { return name + " reach"; }

  /** The setting for one of a list of images, counted from 1. */
  std::string ImageSetting(std::size_t number) const;

  /** Such as "integer per axis, 0 to 100". */
  std::string Domain() const;

  std::string Name;
  std::string SimpleItkName = Name;
  Kind Type;
  std::string Default;
  std::optional<std::string> ItkDefault;
  std::optional<std::string> SimpleItkDefault;
  std::optional<std::string> MaskDefault;
  std::string Help;
  Count Values = One;
  bool IsRequired = false;

  /** For an image whose pixels are never read. */
  bool GivesOnlyGrid = false;

  bool IsLength = false;

  /** For a real that keeps an integer as it was written, which a double may not hold. */
  bool IsUnrounded = false;

  std::vector<std::string> Choices;
  double Minimum = -std::numeric_limits<double>::max();
  double Maximum = std::numeric_limits<double>::max();

private:
  template <typename TMember, typename TValue>
  Parameter With(TMember member, const TValue & value) const
  {
    Parameter changed = *this;
    changed.*member = value;
    return changed;
  }
};

/** The largest radius that any operation takes. */
inline constexpr double MaximumRadius = 10000;

/** Rounding, for the filters that compute values between pixels; and whether a call's output is to be rounded. */
Parameter RoundingParameter();
bool RoundsToNearest(const Call & call);

/** How near a result is to ITK's. docs/accuracy.md states the bounds. */
struct AccuracyClass
{
  enum Kind
  {
    Exact,
    Rounded,
    /** It is whatever a user's code makes it. */
    Unknown
  };

  Kind Class;

  /** For the reference. */
  const char * Text;

  /** A bound of its own, as a share of the largest magnitude; 0 for that of its class. */
  double Share = 0;
};

inline constexpr AccuracyClass Identical{ AccuracyClass::Exact, "identical" };
inline constexpr AccuracyClass RealArithmetic{ AccuracyClass::Rounded, "real arithmetic" };

/** All that the command line, the manual and the ITK classes know of an operation. */
struct OpenCLFilters_EXPORT Description
{
  using Factory = std::function<OperationPointer(const Call &)>;
  using TypeRule = std::function<ScalarType(const std::vector<ImageInfo> & inputs)>;

  /** ITK's class name without "ImageFilter". */
  std::string Name;
  std::string ItkClass;
  /** False for one that ITK lacks, which has no class to be compared with. */
  bool IsInItk = true;
  /** False for one that only the command line and Python have. */
  bool HasClass = true;
  std::string Family;
  std::string Summary;
  std::vector<Parameter> Parameters;
  Factory Make;

  /** For a filter whose output's grid depends on the pixels. It gives the settings of a call that has not been
   * completed, with those that fix the grid. It looks only at the last input's pixels, and only a Step runs it. */
  std::function<Settings(const Call &, const Nodes & inputs, Evaluator &)> Survey;

  /** The output type where none is named; by default the input's. */
  TypeRule OutputType = [](const std::vector<ImageInfo> & inputs) { return inputs.front().Pixel.Type; };

  /** Whether SimpleITK's filter gives the input's type, though that rule does not. */
  bool SimpleItkKeepsType = false;

  AccuracyClass Accuracy = Identical;

  /** Whether each output value is one of the inputs' or a parameter's, so that labels stay labels. */
  bool PicksValues = false;

  /** The parameters of SimpleITK's function by position, under our names, if that order is not ours. */
  std::vector<std::string> SimpleItkOrder;

  /** Settings that only the C++ class and other operations give, such as an observer. */
  std::vector<std::string> HiddenSettings;

  /** The Key=Value words of calls on a 3D image with values from -20 to 120. The reference shows them, and the tests
   * and the benchmark run them. They name a further image as one of those that ExampleInput lists. Without any, the
   * defaults are the example. */
  std::vector<std::string> Examples;

  /** The examples' first input: "grey", "mask" of 0 and 1, "labels", "colour", "field", "hessian", "complex", or the
   * "spectrum" of a grey one. Further ones may also be a second image like the first ("other"), a small "kernel", or
   * one that is nowhere "below" or "above" it. */
  std::string ExampleInput = "grey";

  /** Whether it takes pixels of several components. */
  bool TakesComponents = false;
  /** Whether those may be complex. It is so unless the family is Intensity or Statistics, because the other filters
   * that take components are linear or move pixels. */
  bool TakesComplex = true;

  /** Whether any request makes it compute the whole output. */
  bool NeedsWholeImage = false;

  /** Whether it runs past the memory budget. */
  bool Tiles = true;

  /** Whether its inputs must lie on one grid. */
  bool NeedsSameGrid = true;

  /** Whether a time axis is to it like any other, because only the values matter or its parameters name axes. It is so
   * in the families Intensity and Statistics. Other operations see one time point at a time. */
  bool SpansTime = false;

  /** Whether it measures lengths or slopes, which would be wrong on a sheared grid. It is so in the family Features. */
  bool NeedsRightAngles = false;

  /** Whether the output holds labels, which a preview shows in colour. */
  bool GivesLabels = false;

  /** Whether its method is not ITK's, so that the factory substitutes it only when asked for by name. */
  bool DiffersByDesign = false;

  /** Whether a completed call of a C++ class gets another result than ITK's class gives, because that is wrong. Such a
   * call never falls back to ITK's class, and the factory leaves it to that class. */
  std::function<bool(const Call &)> Corrects;

  /** Which inputs must be masks of bools for the output to be one, as long as no pixel's value is named. */
  enum MaskRule
  {
    Never,
    FirstInput,
    AllInputs
  };
  MaskRule KeepsMask = Never;

  Description & Gives(ScalarType type);

  /** For a function whose values are seldom whole, or outgrow the input's type: the output is float if that holds every
   * input value, and otherwise double. */
  Description & GivesReals();

  Description & KeepingMask(MaskRule rule = FirstInput);
  Description & SpanningTime();
  Description & PickingValues();
  Description & Example(std::string words);
  Description & ExampleOn(std::string input, std::string words = {});

  /** These take names with spaces between them. */
  Description & InSimpleItkOrder(const std::string & names);
  Description & Hiding(const std::string & names);

  bool IsExact() const { return Accuracy.Class == AccuracyClass::Exact; }

  const Parameter * Find(const std::string & parameter) const;

  /** The call with its defaults filled in, its values checked, and one value per axis. */
  Call Complete(Call call) const;

  /** Throws OpenCLArgumentError for a wrong value, and OpenCLUnsupportedError for what has no device path. */
  OperationPointer Create(Call call) const;
};

template <typename TOperation>
OperationPointer MakeOperation(const Call & call)
{
  return std::make_shared<TOperation>(call);
}

/** Every operation. A file src/itkOpenCL<Name>Operations.cxx adds its own in Describe<Name>Operations(Catalogue &),
 * which the build finds by that name. */
class OpenCLFilters_EXPORT Catalogue
{
public:
  static const Catalogue & Get();

  /** Throws if the name is taken. */
  Description & Add(const std::string & family,
                    const std::string & name,
                    std::string summary,
                    std::vector<Parameter> parameters,
                    Description::Factory make);

  /** Ignores case. For an unknown name it throws, with a suggestion. */
  const Description & Find(const std::string & name) const;

  /** By the name of ITK's class, or of ours. */
  const Description & OfClass(std::string_view name) const;

  /** By name. */
  std::vector<const Description *> All() const;

private:
  std::map<std::string, Description> m_Descriptions;
  std::map<std::string, const Description *, std::less<>> m_ByClass;
};

/** A catalogued operation as a step inside another one's Apply(). Inputs after the first are named by its image
 * parameters, in their order. */
OpenCLFilters_EXPORT NodePointer ApplyStep(Evaluator & evaluator,
                                           const std::string & name,
                                           const Nodes & inputs,
                                           ScalarType outputType,
                                           const Settings & parameters = {});

/** CMake generates this. */
void DescribeAllOperations(Catalogue & catalogue);
} // namespace itk::ocl::detail

#endif
