#ifndef Series_h
#define Series_h

#include "Commands.h"
#include "FileHeader.h"

namespace itkcl
{
/** Whether the moving image holds many like the fixed one: it has four axes, or is a stack of slices of its size. */
bool IsSeries(const ImageInfo & moving, const ImageInfo & fixed);

/** Aligns each time point on its own, and writes the outputs. A fixed image that is a series stands for its first. */
void RegisterSeries(const AnyImage & fixed,
                    const AnyImage & series,
                    const RegisterOptions & words,
                    RegistrationOptions options,
                    const Provenance & origin);
} // namespace itkcl

#endif
