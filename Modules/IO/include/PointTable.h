#ifndef PointTable_h
#define PointTable_h

#include "AtomicFile.h"

namespace itkcl
{
/** A CSV file of physical points. All but its coordinates is kept as it is. */
class PointTable
{
public:
  /** The coordinates are in the columns x, y and z, or centroid_x and so on. A file without a heading has no other
   * columns. Errors name the path and the line. */
  PointTable(const std::string & path, unsigned int dimension);

  void Write(const AtomicFile & output) const;

  /** Point by point. */
  std::vector<double> Coordinates;

private:
  /** Where a coordinate stands in the text. */
  struct Place
  {
    std::size_t Start;
    std::size_t End;
    std::size_t Coordinate;
  };

  void Parse(unsigned int dimension);

  std::string m_Text;
  std::vector<Place> m_Places;
  bool m_HasDecimalComma = false;
};
} // namespace itkcl

#endif
