#include "itkOpenCLBoundedLbfgs.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <vector>

namespace itk::ocl::detail
{
namespace
{
using Numbers = BoundedLbfgs::Vector;

constexpr std::size_t MostPairs = 8;
constexpr int MostTrials = 8;

struct Place
{
  Numbers Position;
  Numbers Gradient;
  double Value = 0;
};

/** A step, the change of the gradient over it, and their product. */
struct Pair
{
  Numbers Step;
  Numbers Change;
  double Curvature = 0;
};

/** Several sums at once, because one chain of additions would take most of an iteration's time on the host. */
double Dot(const Numbers & a, const Numbers & b)
{
  constexpr std::size_t lanes = 4;
  double sums[lanes]{};
  const std::size_t whole = a.size() / lanes * lanes;
  for (std::size_t i = 0; i < whole; i += lanes)
  {
    sums[0] += a[i] * b[i];
    sums[1] += a[i + 1] * b[i + 1];
    sums[2] += a[i + 2] * b[i + 2];
    sums[3] += a[i + 3] * b[i + 3];
  }
  for (std::size_t i = whole; i < a.size(); ++i)
  {
    sums[0] += a[i] * b[i];
  }
  return sums[0] + sums[1] + sums[2] + sums[3];
}

void AddMultiple(Numbers & sum, double factor, const Numbers & term)
{
  std::transform(sum.begin(), sum.end(), term.begin(), sum.begin(), [=](double s, double t) { return s + factor * t; });
}

/** The two-loop recursion. The newest pair comes first. */
Numbers QuasiNewtonStep(const std::deque<Pair> & pairs, const Numbers & gradient)
{
  Numbers step = -gradient;
  std::vector<double> shares;
  for (const Pair & pair : pairs)
  {
    shares.push_back(Dot(pair.Step, step) / pair.Curvature);
    AddMultiple(step, -shares.back(), pair.Change);
  }
  step *= pairs.front().Curvature / Dot(pairs.front().Change, pairs.front().Change);
  for (std::size_t i = pairs.size(); i-- > 0;)
  {
    AddMultiple(step, shares[i] - Dot(pairs[i].Change, step) / pairs[i].Curvature, pairs[i].Step);
  }
  return step;
}

/** Shortens the step until it goes down. */
std::optional<Place> Search(const BoundedLbfgs::Objective & objective,
                            const Place & from,
                            Numbers & step,
                            double roughness)
{
  Place to = from;
  for (int trial = 0; trial < MostTrials; ++trial)
  {
    to.Position = from.Position + step;
    to.Value = objective(to.Position, to.Gradient);
    double shortening = 0.25;
    if (std::isfinite(to.Value))
    {
      const double before = Dot(from.Gradient, step);
      const double after = Dot(to.Gradient, step);
      if (to.Value <= from.Value + 1e-4 * before || (to.Value <= from.Value + roughness && after <= -0.8 * before))
      {
        return to;
      }
      shortening = after > 0 ? std::clamp(before / (before - after), 0.1, 0.5) : 0.3;
    }
    step *= shortening;
  }
  return std::nullopt;
}
} // namespace

void BoundedLbfgs::Minimize(const Objective & objective, Numbers & position, const Observer & accepted) const
{
  Place here{ position, Numbers(position.size(), 0.0) };
  here.Value = objective(here.Position, here.Gradient);
  double lowest = here.Value;
  accepted(0, true);
  std::deque<Pair> pairs;
  double reach = FirstStep;
  for (unsigned int iteration = 1, shortSteps = 0; iteration <= Iterations && shortSteps < 2; ++iteration)
  {
    Numbers step = pairs.empty() ? -here.Gradient : QuasiNewtonStep(pairs, here.Gradient);
    const double length = step.inf_norm();
    if (!(length > 0))
    {
      break;
    }
    step *= (pairs.empty() ? reach : std::min(length, LongestStep)) / length;
    std::optional<Place> next = Search(objective, here, step, Roughness);
    if (!next)
    {
      break;
    }
    const double taken = step.inf_norm();
    shortSteps = taken < ShortestStep ? shortSteps + 1 : 0;
    Pair pair{ std::move(step), next->Gradient - here.Gradient };
    pair.Curvature = Dot(pair.Step, pair.Change);
    if (pair.Curvature > 0)
    {
      pairs.push_front(std::move(pair));
      pairs.resize(std::min(pairs.size(), MostPairs));
    }
    else
    {
      // The slope is getting steeper, as it does on the way to a narrow peak.
      pairs.clear();
      reach = std::min(2 * taken, LongestStep);
    }
    here = std::move(*next);
    const bool isBest = here.Value <= lowest;
    if (isBest)
    {
      lowest = here.Value;
      position = here.Position;
    }
    accepted(iteration, isBest);
  }
}
} // namespace itk::ocl::detail
