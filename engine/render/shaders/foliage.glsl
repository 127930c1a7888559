// What the foliage's shaders share. Positions are relative to the eye.
#extension GL_EXT_buffer_reference : require

const uint shape_grass = 0, shape_flowers = 1, shape_crop = 2, shape_fern = 3, shape_shrub = 4;

// The twin of `FoliageLayer` in effects/foliage.hpp, but `reach` is in metres.
struct Layer {
  uint shape;
  uint covers;
  uint seed;
  uint leaves;
  bool shadow;
  float density;
  float patches;
  float patch_size;
  vec2 altitude;
  vec2 height;
  float spread;
  float leaf;
  float stiffness;
  float reach;
  float detail;
  vec3 colour;
  vec3 tip;
  float blend;
};

struct Plant {
  vec3 position;
  float height;
  uint spread_and_leaf;  // Two halves, in metres.
  uint slope;            // Two halves: the ground's rise for each metre east and south.
  uint bend;             // Two halves: radians by which the air leans its top, east and south.
  uint flutter_and_far;  // Two halves: radians; and from 0 to 1, how far it has melted into the ground.
  uint colour;           // Its square root, like the next.
  uint tip;
  uint seed;
  uint layer;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Layers { Layer at[]; };

// Four numbers from 0 to 1.
vec4 chances(uint seed, uint number) {
  uint bits = seed + number * 0x9E3779B1u;
  bits = (bits ^ bits >> 16) * 0x2C1B3C6Du;
  bits = (bits ^ bits >> 13) * 0x297A2D39u;
  return unpackUnorm4x8(bits ^ bits >> 16);
}
