#include "DicomStack.h"

#include "vnl/vnl_cross.h"

namespace itkcl
{
namespace
{
/** Frames at one place, in the order of time. */
std::vector<Frames> ByPlace(Frames frames, const Point & normal)
{
  const auto byOrder = [](const DicomFrame * a, const DicomFrame * b) { return a->Order < b->Order; };
  std::stable_sort(frames.begin(), frames.end(), byOrder);
  const SliceShape & shape = frames[0]->Shape;
  const auto height = [&](const DicomFrame * frame) { return dot_product(frame->Position, normal); };
  if (shape.HasPosition)
  {
    std::stable_sort(
      frames.begin(), frames.end(), [&](const DicomFrame * a, const DicomFrame * b) { return height(a) < height(b); });
  }
  std::vector<Frames> places;
  for (const DicomFrame * frame : frames)
  {
    const bool isNew = places.empty() || !shape.HasPosition ||
                       height(frame) - height(places.back()[0]) >
                         0.02 * std::min(shape.Spacing[0], frame->Thickness > 0 ? frame->Thickness : HUGE_VAL);
    (isNew ? places.emplace_back() : places.back()).push_back(frame);
  }
  for (Frames & place : places)
  {
    std::stable_sort(place.begin(), place.end(), byOrder);
  }
  return places;
}

void CheckRepeats(const std::vector<Frames> & places)
{
  const auto [fewest, most] = std::minmax_element(
    places.begin(), places.end(), [](const Frames & a, const Frames & b) { return a.size() < b.size(); });
  for (const Frames & place : places)
  {
    for (std::size_t i = 1; i < place.size(); ++i)
    {
      const auto & [a, b] = std::pair(place[i - 1], place[i]);
      if (a->Image != b->Image && a->Image->InstanceUid == b->Image->InstanceUid && a->Order == b->Order &&
          !a->Image->InstanceUid.empty())
      {
        Refuse("its slices ", a->Name(), " and ", b->Name(), " are copies at the same place. Remove one.");
      }
    }
  }
  if (fewest->size() != most->size())
  {
    Refuse("its slices ",
           (*most)[0]->Name(),
           " and ",
           (*most)[1]->Name(),
           " are at the same place, as ",
           most->size(),
           " time points would be, but there are only ",
           fewest->size(),
           " at that of ",
           (*fewest)[0]->Name(),
           ". Remove copies, or put each volume in a folder of its own.");
  }
}

/** How far a slice may be from the grid. Positions are often rounded to a tenth or a hundredth of a millimetre. */
double ToleranceOf(const Frames & frames, double gap)
{
  double rounding = 0;
  for (const double digit : { 0.001, 0.01, 0.1 })
  {
    const auto isRounded = [&](const DicomFrame * frame)
    {
      return std::all_of(frame->Position.begin(),
                         frame->Position.end(),
                         [&](double x) { return std::abs(std::remainder(x, digit)) < 1e-6; });
    };
    rounding = std::all_of(frames.begin(), frames.end(), isRounded) ? digit : rounding;
  }
  return std::min(rounding + 0.01 * gap, 0.2 * gap);
}

/** The step from one slice to the next. It leaves the normal only where a tilted gantry has made it. */
Point StepOf(const std::vector<Frames> & places, const Frames & frames, const Point & normal)
{
  const DicomFrame & first = *places.front()[0];
  if (!first.Shape.HasPosition || (places.size() == 1 && frames.size() == 1))
  {
    return normal * (first.Thickness > 0 ? first.Thickness : 1);
  }
  const auto gaps = static_cast<double>(places.size() - 1);
  Point step = gaps > 0 ? (places.back()[0]->Position - first.Position) / gaps
                        : normal * (first.Thickness > 0 ? first.Thickness : 1);
  const double gap = dot_product(step, normal);
  const double tolerance = ToleranceOf(frames, gap);
  step = (step - gap * normal).magnitude() * gaps <= tolerance ? gap * normal : step;

  const DicomFrame * worst = nullptr;
  double most = tolerance;
  for (std::size_t z = 0; z < places.size(); ++z)
  {
    for (const DicomFrame * frame : places[z])
    {
      const double distance = (frame->Position - first.Position - step * static_cast<double>(z)).inf_norm();
      worst = distance > most ? frame : worst;
      most = std::max(most, distance);
    }
  }
  if (worst != nullptr)
  {
    Refuse("its slices lie unevenly, so one may be missing, or the gap changes: ",
           worst->Name(),
           " is ",
           most,
           " mm from where even gaps of ",
           gap,
           " mm would put it.");
  }
  return step;
}
} // namespace

ImageInfo Arrange(Frames & frames)
{
  const SliceShape shape = frames[0]->Shape;
  const Point normal = vnl_cross_3d(shape.Directions[0], shape.Directions[1]).normalize();
  const std::vector<Frames> places = ByPlace(frames, normal);
  CheckRepeats(places);
  const Point step = StepOf(places, frames, normal);
  const Frames & first = places.front();
  for (std::size_t i = 0; i < frames.size(); ++i)
  {
    frames[i] = places[i % places.size()][i / places.size()];
  }

  ImageInfo image;
  image.HasTime = first.size() > 1;
  image.Dimension = image.HasTime ? 4 : 3;
  image.Unit = shape.HasSpacing ? LengthUnit::Millimetre : LengthUnit::Unknown;
  image.Largest.Size = {
    shape.Columns, shape.Rows, static_cast<std::int64_t>(places.size()), static_cast<std::int64_t>(first.size())
  };
  const double duration = first.back()->Time - first.front()->Time;
  image.Spacing = { shape.Spacing[0],
                    shape.Spacing[1],
                    step.magnitude(),
                    duration > 0 ? duration / static_cast<double>(first.size() - 1) : 1 };
  for (unsigned int row = 0; row < 3; ++row)
  {
    image.Origin[row] = first.front()->Position[row];
    image.Direction[row] = { shape.Directions[0][row], shape.Directions[1][row], step[row] / step.magnitude(), 0 };
  }
  return image;
}
} // namespace itkcl
