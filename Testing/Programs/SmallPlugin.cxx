#include "CommonFilters.h"

const bool added = itk::ocl::detail::AddToPlugin<short, 2>();
