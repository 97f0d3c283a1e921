#include "itkOpenCLFormulaBuilder.h"

namespace itk::ocl::detail
{
namespace
{
void DeclareOperands(FormulaBuilder & builder)
{
  const Call & call = builder.GetCall();
  const bool isTyped = call.Parameters.Has(Typed("MaskingValue"));
  const Operand mask = builder.Operands().second;
  if (mask.Components != 1)
  {
    throw OpenCLUnsupportedError(
      Text(call.Name, " takes a scalar mask, but MaskImage has ", mask.Components, " components per pixel."));
  }
  const Scalar & masking = call.Parameters.Number(isTyped ? Typed("MaskingValue") : "MaskingValue");
  if (!masking.FitsIn(mask.Type))
  {
    builder.Refuse(Text("MaskingValue=", masking.ToString(), " is not valid (the mask is ", UserName(mask.Type), ")."));
  }
  builder.Constant("masking", { masking.CastTo(mask.Type) });
  builder.Setting("outside", "OutsideValue");
}
} // namespace

void DescribeMaskOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name, const char * summary, const char * expression) -> Description &
  {
    const auto write = [expression](FormulaBuilder & builder)
    {
      DeclareOperands(builder);
      return expression;
    };
    Description & mask = catalogue.Add(
      "Intensity",
      name,
      summary,
      { Parameter("MaskImage", Parameter::Image, "", "The mask, of any scalar type.").Required(),
        { "MaskingValue", Parameter::Real, "0", "The value of the mask's background." },
        Parameter("OutsideValue", Parameter::OutputPixel, "0", "The replacement: one value, or one per component.")
          .AsList() },
      FromFormula(write));
    mask.TakesComponents = mask.TakesComplex = true;
    return mask.KeepingMask().Hiding(OperandSettings).Hiding("TypedConstant1 TypedConstant2");
  };
  add("Mask", "Replaces the pixels where a mask is background.", "y != masking ? CAST(OUTPUT, x) : outside")
    .Example("MaskImage=@mask OutsideValue=9")
    .PickingValues()
    .InSimpleItkOrder("OutsideValue MaskingValue");
  add("MaskNegated", "Replaces the pixels where a mask is not background.", "y != masking ? outside : CAST(OUTPUT, x)")
    .Example("MaskImage=@mask MaskingValue=1")
    .PickingValues()
    .InSimpleItkOrder("OutsideValue MaskingValue");
}
} // namespace itk::ocl::detail
