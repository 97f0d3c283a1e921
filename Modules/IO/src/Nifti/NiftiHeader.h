#ifndef NiftiHeader_h
#define NiftiHeader_h

// NIfTI-1, NIfTI-2 and Analyze headers are all handled as NIfTI-2's, which holds whatever the others do.

#include "Formats.h"
#include "vnl/vnl_matrix_fixed.h"

#include <nifti2_io.h>

namespace itkcl
{
/** From a voxel's indices to its place in RAS space, in the header's unit. */
using Affine = vnl_matrix_fixed<double, 4, 4>;

struct NiftiType
{
  int Code;
  PixelFormat Pixel;
  itk::IOPixelEnum Kind;
};

/** Scalars come first. */
const std::vector<NiftiType> & NiftiTypes();

/** Copies the fields that both versions have, apart from the header's size and its magic word. */
template <typename TFrom, typename TTo>
void CopyFields(const TFrom & from, TTo & to)
{
#define ITKCL_COPY(field) to.field = static_cast<std::remove_reference_t<decltype(to.field)>>(from.field)
  for (int i = 0; i < 8; ++i)
  {
    ITKCL_COPY(dim[i]), ITKCL_COPY(pixdim[i]), ITKCL_COPY(srow_x[i % 4]), ITKCL_COPY(srow_y[i % 4]),
      ITKCL_COPY(srow_z[i % 4]);
  }
  ITKCL_COPY(datatype), ITKCL_COPY(bitpix), ITKCL_COPY(vox_offset), ITKCL_COPY(scl_slope), ITKCL_COPY(scl_inter);
  ITKCL_COPY(intent_code), ITKCL_COPY(intent_p1), ITKCL_COPY(intent_p2), ITKCL_COPY(intent_p3);
  ITKCL_COPY(toffset), ITKCL_COPY(xyzt_units), ITKCL_COPY(qform_code), ITKCL_COPY(sform_code);
  ITKCL_COPY(quatern_b), ITKCL_COPY(quatern_c), ITKCL_COPY(quatern_d);
  ITKCL_COPY(qoffset_x), ITKCL_COPY(qoffset_y), ITKCL_COPY(qoffset_z);
#undef ITKCL_COPY
  std::copy(std::begin(from.descrip), std::end(from.descrip), to.descrip);
  std::copy(std::begin(from.intent_name), std::end(from.intent_name), to.intent_name);
}

Affine QformOf(const nifti_2_header & header);

/** The sform if it is set, or else the qform. With neither it is Analyze's: left-handed, with 0 in the middle. */
Affine AffineOf(const nifti_2_header & header);

/** The factors from a header's units. */
std::pair<LengthUnit, double> LengthUnitOf(const nifti_2_header & header);
double SecondsOf(const nifti_2_header & header);

/** NIfTI lists a symmetric matrix's lower triangle row by row, and ITK its upper one. For each of NIfTI's entries, this
 * gives its place among ITK's. It is empty unless a triangle has so many. */
std::vector<unsigned int> TriangleOrder(unsigned int entries);
} // namespace itkcl

#endif
