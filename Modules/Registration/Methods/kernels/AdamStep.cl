// Turns the forces on a field's voxels into a step, by Adam's method (Kingma and Ba, 2015), which Jena and others
// (2024) apply to diffeomorphisms. Each voxel moves about as far as any other that is pulled steadily, however faint
// its edge. It has one mean square for all its components, so the step does not depend on the axes of space.

// `keeps` are the shares of the mean and the mean square that stay, and `corrections` undo their start at 0.
kernel void stepByAdam(int count,
                       global float * restrict forces,
                       global float * restrict moments,
                       float2 keeps,
                       float2 corrections,
                       float faintest,
                       float length)
{
  if (ITEM >= count)
  {
    return;
  }
  global float * force = forces + ITEM * DIMENSION;
  float square = 0;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    square += force[axis] * force[axis];
  }
  global float * meanSquare = moments + (size_t)DIMENSION * count + ITEM;
  *meanSquare = square += keeps.y * (*meanSquare - square);
  const float factor = length * corrections.x / (sqrt(square * corrections.y) + faintest);
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    global float * mean = moments + (size_t)axis * count + ITEM;
    *mean = force[axis] + keeps.x * (*mean - force[axis]);
    force[axis] = *mean * factor;
  }
}
