// Precedes the source of an OpenCLKernelImageFilter. docs/own-filters.md describes these macros for users.
// Positions are ITK's indices, so a kernel gives the same pixels for any tile.

#define IMAGES                                                                                                         \
  global const INPUT *restrict input_, global OUTPUT *restrict output_, int4 inputStart_, int4 inputSize_,             \
    int4 outputStart_, int4 outputSize_, float4 SPACING

// This item's pixel in the output buffer; -1 for an item beyond the image.
INLINE int PixelOfItem_(int4 size)
{
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  const size_t index = x + size.x * (y + size.y * get_global_id(2));
  const bool isBeyond = (get_work_dim() > 1 && x >= size.x) || (get_work_dim() > 2 && y >= size.y);
  return isBeyond || index >= VolumeOf(size) ? -1 : (int)index;
}

#define FOR_EACH_PIXEL(position)                                                                                       \
  for (int pixel_ = PixelOfItem_(outputSize_); pixel_ >= 0;                                                            \
       pixel_ = IS_SINGLE_TASK && pixel_ + 1 < VolumeOf(outputSize_) ? pixel_ + 1 : -1)                                \
    for (int4 position = outputStart_ + PositionOf(pixel_, outputSize_), once_ = 1; once_.x != 0; once_ = 0)

#define FOR_EACH_OFFSET(offset)                                                                                        \
  for (int4 offset = -RADIUS; offset.w <= RADIUS.w; ++offset.w)                                                        \
    for (offset.z = -RADIUS.z; offset.z <= RADIUS.z; ++offset.z)                                                       \
      for (offset.y = -RADIUS.y; offset.y <= RADIUS.y; ++offset.y)                                                     \
        for (offset.x = -RADIUS.x; offset.x <= RADIUS.x; ++offset.x)

#define READ_COMPONENT(position, component)                                                                            \
  input_[IndexOf(ClampedPosition((position)-inputStart_, inputSize_), inputSize_) * INPUT_COMPONENTS + (component)]
#define READ(position) READ_COMPONENT(position, 0)

#define WRITE_COMPONENT(position, component, value)                                                                    \
  (output_[IndexOf((position)-outputStart_, outputSize_) * OUTPUT_COMPONENTS + (component)] = CAST(OUTPUT, value))
#define WRITE(position, value) WRITE_COMPONENT(position, 0, value)
