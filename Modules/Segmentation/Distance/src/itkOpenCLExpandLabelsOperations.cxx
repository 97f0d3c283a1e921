#include "itkOpenCLCatalogue.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
class ExpandLabels : public Operation
{
public:
  explicit ExpandLabels(const Call & call)
    : Operation(call)
  {
    const auto & spacing = m_Output.Spacing;
    double finest = HUGE_VAL;
    double coarsest = 0;
    for (unsigned int axis = 0; axis < m_Output.SpaceAxes(); ++axis)
    {
      if (m_Output.Largest.Size[axis] > 1 || axis == 0)
      {
        m_Axes.push_back(axis);
        finest = std::min(finest, spacing[axis]);
        coarsest = std::max(coarsest, spacing[axis]);
      }
    }
    // A file keeps a spacing as a float, which must not push a pixel out that lies at just that distance.
    const Settings & given = call.Parameters;
    const std::string reach = Parameter::ReachSetting("Distance");
    const double distance = given.Has(reach) ? given.Real(reach) * spacing[0]
                                             : (given.Has("Distance") ? given.Real("Distance") : coarsest) * (1 + 1e-6);
    // Counted in the finest spacing, the squares of cubic pixels are whole numbers.
    m_Limit = static_cast<float>(std::min(std::pow(distance / finest, 2), 1e30));
    for (const unsigned int axis : m_Axes)
    {
      m_Weights[axis] = static_cast<float>(std::pow(spacing[axis] / finest, 2));
      m_Radius[axis] = static_cast<std::int64_t>(
        std::min(distance / spacing[axis] * (1 + 1e-6), static_cast<double>(m_Output.Largest.Size[axis])));
    }
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const Box most = this->InputBox(0, output).WithAxisOf(output, 0);
    BufferSizes sizes;
    for (std::size_t pass = 1; pass < std::min<std::size_t>(m_Axes.size(), 3); ++pass)
    {
      sizes.insert(sizes.end(), { this->Input().Pixel.Bytes(most), most.Pixels() * sizeof(float) });
    }
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const int run = queue.Capabilities().IsCpu ? 256 : 1;
    DeviceImage labels = inputs[0];
    DeviceImage squares;
    for (const unsigned int axis : m_Axes)
    {
      const bool isLast = axis == m_Axes.back();
      const Box region = labels.Region.WithAxisOf(output.Region, axis);
      const DeviceImage nearest = isLast ? output : DeviceImage(queue, labels.Pixel, region);
      const DeviceImage least = isLast ? DeviceImage() : DeviceImage(queue, { ScalarType::Float }, region);
      KernelSource source("ExpandLabels");
      source.Defines.SetType("INPUT", labels.Pixel.Type).SetType("OUTPUT", nearest.Pixel.Type).Set("RUN", run);
      source.Defines.Set("IS_FIRST", axis == 0).Set("IS_LAST", isLast);
      source.ItemsPerLaunch = std::max<std::int64_t>((std::int64_t{ 1 } << 32) / (m_Radius[axis] + 1) / run, 1 << 12);
      Extent along{};
      along[axis] = 1;
      queue.Kernel(source, "expandLabels")(DivideUp(region.Size[0], run) * Product(region.Size, 1, Axes),
                                           labels,
                                           squares,
                                           labels.Size4(),
                                           nearest,
                                           least,
                                           nearest.Size4(),
                                           labels.StartOf(nearest),
                                           ToInt4(along),
                                           m_Weights[axis],
                                           m_Limit);
      labels = nearest;
      squares = least;
    }
  }

private:
  std::vector<unsigned int> m_Axes;
  std::array<float, Axes> m_Weights{};
  float m_Limit;
};
} // namespace

void DescribeExpandLabelsOperations(Catalogue & catalogue)
{
  Description & expand =
    catalogue
      .Add(
        "Segmentation",
        "ExpandLabels",
        "Gives each pixel of 0 the nearest label within a distance, and of equally near ones the lowest.",
        { Parameter(
            "Distance", Parameter::Real, "", "Physical, between the centres of pixels. By default the largest spacing.")
            .AsLength()
            .Within(0, 1e15) },
        MakeOperation<ExpandLabels>)
      .ExampleOn("labels", "Distance=3")
      .KeepingMask()
      .PickingValues();
  expand.GivesLabels = expand.NeedsRightAngles = true;
  expand.IsInItk = false;
}
} // namespace itk::ocl::detail
