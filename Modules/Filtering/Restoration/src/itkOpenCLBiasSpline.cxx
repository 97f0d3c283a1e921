#include "itkOpenCLBiasSpline.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** The weights of the order + 1 nodes over a cell, at a fraction of it, by the recursion of Cox and de Boor. */
std::vector<double> BasisAt(double fraction, unsigned int order)
{
  std::vector<double> weights{ 1 };
  for (unsigned int degree = 1; degree <= order; ++degree)
  {
    std::vector<double> next(degree + 1);
    for (unsigned int k = 0; k < degree; ++k)
    {
      const double share = (fraction + degree - 1 - k) / degree;
      next[k] += weights[k] * (1 - share);
      next[k + 1] += weights[k] * share;
    }
    weights = next;
  }
  return weights;
}
} // namespace

BiasSpline::BiasSpline(const Queue & queue, const ImageInfo & image, unsigned int order, const Extent & nodes)
  : m_Queue(queue)
  , m_Size(image.Largest.Size)
  , m_Nodes(nodes)
  , m_Width(static_cast<cl_int>(order) + 1)
{
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    const auto cells = static_cast<double>(nodes[axis] - order);
    const double step = cells / static_cast<double>(std::max<std::int64_t>(m_Size[axis] - 1, 1));
    std::array<std::vector<float>, 3> tables;
    std::vector<cl_int> firstNodes;
    std::vector<cl_int2> spans(nodes[axis]);
    for (cl_int position = 0; position < m_Size[axis]; ++position)
    {
      // As in ITK, the last pixel lies a little inside the last cell.
      const double place = std::min(position * step, cells - 1e-3 * step);
      const cl_int first = firstNodes.emplace_back(static_cast<cl_int>(place));
      const std::vector<double> weights = BasisAt(place - first, order);
      const double squares = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
      for (cl_int k = 0; k < m_Width; ++k)
      {
        tables[0].push_back(static_cast<float>(weights[k]));
        tables[1].push_back(static_cast<float>(weights[k] * weights[k]));
        tables[2].push_back(static_cast<float>(weights[k] * weights[k] * weights[k] / squares));
        cl_int2 & span = spans[first + k];
        span = { { span.s[1] == 0 ? position : span.s[0], position + 1 } };
      }
    }
    m_Axes.push_back({ queue.Table(tables[0]),
                       queue.Table(tables[1]),
                       queue.Table(tables[2]),
                       queue.Table(firstNodes),
                       queue.Table(spans) });
  }
}

std::vector<float> BiasSpline::Gather(const OpenCLBuffer & pixels, bool isCubed) const
{
  // The last axis comes first, so that neighbouring items read neighbouring pixels while there are many.
  OpenCLBuffer values = pixels;
  Extent size = m_Size;
  for (auto axis = static_cast<unsigned int>(m_Axes.size()); axis-- > 0;)
  {
    const Axis & tables = m_Axes[axis];
    size[axis] = m_Nodes[axis];
    const auto count = static_cast<cl_int>(Product(size, 0, Axes));
    const OpenCLBuffer sums = m_Queue.Allocate(count * sizeof(float));
    m_Queue.Kernel({ "BiasField" }, "gatherOnNodes")(count,
                                                     count,
                                                     isCubed ? tables.Cubes : tables.Squares,
                                                     tables.FirstNodes,
                                                     m_Width,
                                                     static_cast<cl_int>(Product(size, 0, axis)),
                                                     static_cast<cl_int>(m_Size[axis]),
                                                     static_cast<cl_int>(m_Nodes[axis]),
                                                     tables.Spans,
                                                     values,
                                                     sums);
    values = sums;
  }
  return m_Queue.Read<float>(values, Product(m_Nodes, 0, Axes));
}

BiasSpline::Totals BiasSpline::Renew(const std::vector<double> & coefficients,
                                     const OpenCLBuffer & logs,
                                     const OpenCLBuffer & bias,
                                     const OpenCLBuffer & ratios) const
{
  constexpr cl_int fewItems = 1024;
  const cl_int items =
    m_Queue.Capabilities().IsCpu
      ? fewItems
      : static_cast<cl_int>(std::clamp<std::int64_t>(Product(m_Size, 0, Axes) / 16, fewItems, 1 << 17));
  OpenCLBuffer values = m_Queue.RealTable(coefficients, ScalarType::Float);
  Extent size = m_Nodes;
  for (unsigned int axis = 0; axis < m_Axes.size(); ++axis)
  {
    size[axis] = m_Size[axis];
    const auto count = static_cast<cl_int>(Product(size, 0, Axes));
    const bool isLast = axis + 1 == m_Axes.size();
    const OpenCLBuffer next = m_Queue.Allocate(isLast ? items * sizeof(cl_float4) : count * sizeof(float));
    std::vector<OpenCLArgument> arguments{ count,
                                           m_Axes[axis].Weights,
                                           m_Axes[axis].FirstNodes,
                                           m_Width,
                                           static_cast<cl_int>(Product(size, 0, axis)),
                                           static_cast<cl_int>(m_Size[axis]),
                                           static_cast<cl_int>(m_Nodes[axis]),
                                           values,
                                           next };
    if (isLast)
    {
      arguments.insert(arguments.end() - 1, { logs, bias, ratios });
      arguments.insert(arguments.begin() + 1, items);
    }
    m_Queue.Kernel({ "BiasField" }, isLast ? "renewBias" : "spreadFromNodes").Launch(isLast ? items : count, arguments);
    values = next;
  }
  const OpenCLBuffer joined = m_Queue.Allocate(fewItems * sizeof(cl_float4));
  m_Queue.Kernel({ "BiasField" }, "joinTotals")(fewItems, items, fewItems, values, joined);
  Totals all;
  for (const cl_float4 & own : m_Queue.Read<cl_float4>(joined, fewItems))
  {
    all = { all.Changes + own.s[0],
            all.SquaredChanges + own.s[1],
            std::min<double>(all.Lowest, own.s[2]),
            std::max<double>(all.Highest, own.s[3]) };
  }
  return all;
}

void BiasSpline::Refine(BiasProgress & spline, unsigned int order, unsigned int axis)
{
  // A basis function is a sum of order + 2 that are half as wide, with binomial weights.
  std::vector<double> shares{ std::ldexp(1, -static_cast<int>(order)) };
  for (unsigned int k = 0; k <= order; ++k)
  {
    shares.push_back(shares.back() * (order + 1 - k) / (k + 1));
  }
  const std::int64_t inner = Product(spline.Nodes, 0, axis);
  const std::int64_t before = spline.Nodes[axis];
  const std::int64_t after = spline.Nodes[axis] = 2 * before - order;
  std::vector<double> refined(Product(spline.Nodes, 0, Axes));
  for (std::int64_t i = 0; i < static_cast<std::int64_t>(spline.Coefficients.size()); ++i)
  {
    for (std::int64_t k = 0; k <= order + 1; ++k)
    {
      if (const std::int64_t node = 2 * (i / inner % before) + k - order; node >= 0 && node < after)
      {
        refined[i % inner + inner * (node + after * (i / inner / before))] += shares[k] * spline.Coefficients[i];
      }
    }
  }
  spline.Coefficients = std::move(refined);
}
} // namespace itk::ocl::detail
