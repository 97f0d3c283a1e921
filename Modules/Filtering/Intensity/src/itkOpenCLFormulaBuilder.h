#ifndef itkOpenCLFormulaBuilder_h
#define itkOpenCLFormulaBuilder_h

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
/** What the classes with two operands say of their C++ pixel types. */
inline constexpr const char * OperandSettings = "FixedZero FixedComponents HasTwoVectors ConvertsOperands";

/** A value in a formula: its code and its type. */
struct Operand
{
  std::string Code;
  ScalarType Type = ScalarType::Int32;
  unsigned int Components = 1;

  Operand CastTo(ScalarType type) const;
};

/** Writes the formula of an operation that treats each component alike, though a constant may differ between them. */
class FormulaBuilder
{
public:
  explicit FormulaBuilder(const Call & call);

  const Call & GetCall() const { return m_Call; }
  ScalarType OutputType() const { return m_Call.OutputType; }

  /** These declare `name` as the current component of an input, or of a constant with one value or one each. */
  Operand Image(const std::string & name, std::size_t input);
  Operand Constant(const std::string & name, const Settings::Numbers & values, const std::string & parameter = {});

  /** A parameter as a constant. */
  Operand Setting(const std::string & name, const std::string & parameter)
  {
    return this->Constant(name, m_Call.Parameters.List(parameter), parameter);
  }

  /** The parameter that gives one of a binary filter's operands; empty if both are images. */
  std::string ConstantParameter() const;

  /** Declares x and y, the two operands of a binary filter. */
  std::pair<Operand, Operand> Operands();

  /** Adds statements that run before the expression. */
  template <typename... TParts>
  void Add(const TParts &... parts)
  {
    m_Statements += Text(parts..., "\n");
  }

  /** Declares `value` as a function from Elementary.clh of one or two operands. ITK computes these in double. */
  void Evaluate(const char * function, const std::vector<Operand> & arguments);

  /** The expression for the real `value` as an output component. */
  std::string ValueAsOutput();

  /** The operation's Verify() will throw this. Values that come from the pipeline may yet change. */
  void Refuse(std::string problem) { m_Problem = std::move(problem); }

  OperationPointer Make(const std::string & expression) const;

private:
  Operand ConstantOperand(const std::string & name, const std::string & parameter);

  const Call & m_Call;
  unsigned int m_Components = 1;
  Formula m_Formula;
  std::vector<std::pair<std::string, std::size_t>> m_Images;
  std::string m_Statements;
  std::string m_Problem;
  bool m_DiffersByComponent = false;
};

/** A type's name in a formula. Double is REAL, which is float on a device without it. */
const char * CodeName(ScalarType type);

/** The type for a function that ITK computes in double: float if that changes only the last bits of a float output. */
const char * WorkType(ScalarType output, ScalarType x, ScalarType y = ScalarType::Float);

/** The type of x + y in C++. */
ScalarType Promoted(ScalarType x, ScalarType y);

/** x + y, x - y or x * y as in C++, except that signed integers wrap. */
std::string Wrapping(const Operand & x, char sign, const Operand & y);

/** An expression for `value`, which is not negative, that saturates an integer output. */
std::string Saturated(const std::string & value);

/** Statements that declare `converted`: the real `value` as CAST(OUTPUT, value) gives it. CAST's nested conditions
 * become branches on a GPU, which halve the speed of a filter on bytes; these become selections. */
std::string ConvertValue(ScalarType output);

/** The statement that makes the REAL `value` whole where it is within an elementary function's error of that. Without
 * it 2.9999999999999996, for an exact 3, would be truncated to 2. */
std::string SnapToWhole(const std::string & value);

/** Makes an operation from the expression that `write` gives. */
Description::Factory FromFormula(std::function<std::string(FormulaBuilder &)> write);
} // namespace itk::ocl::detail

#endif
