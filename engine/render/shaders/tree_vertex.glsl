// Places a vertex of a generated tree. The inputs are those of mesh.vert; see assets/leaves.hpp.
#include "frame.glsl"
#include "surfaces.glsl"
#include "tree_sway.glsl"

const float puff_unit = 1.0 / 64.0;

layout(push_constant) uniform Constants { int view; };

layout(location = 0) in vec3 vertex_position;
layout(location = 2) in vec2 vertex_uv;
layout(location = 4) in uvec4 vertex_material;
layout(location = 5) in vec3 instance_position;
layout(location = 6) in vec4 instance_rotation;
layout(location = 7) in float instance_scale;
layout(location = 9) in uvec2 instance_mesh_and_palette;

// Zero for bark.
uint spray() { return vertex_material.x == surface_foliage ? vertex_material.y : 0; }

// Zero for what is no puff.
float puff_radius() { return spray() != 0 ? float(vertex_material.z) * puff_unit : 0.0; }

// Returns the position relative to the eye. `bulge` is the normal that a puff has as a ball.
vec3 place_vertex(out vec3 bulge) {
  vec3 offset = rotate(instance_rotation, (vertex_position - vec3(vertex_uv * puff_radius(), 0.0)) * instance_scale);
  vec3 position = instance_position + offset;
  bulge = vec3(0.0);
  if (puff_radius() > 0.0) {
    // Each is rolled by an angle of its own, so that no two look alike.
    float roll = 40.0 * (vertex_position.z + 1.0);
    vec2 corner = mat2(cos(roll), sin(roll), -sin(roll), cos(roll)) * vertex_uv;
    mat3 axes = facing_axes(view, position);
    position += axes * vec3(corner, 0.0) * (puff_radius() * instance_scale);
    bulge = axes * vec3(corner, 0.35);
  }
  uint spring = instance_mesh_and_palette.y >> first_spring_bit;
  if (spring != 0) {
    float freedom = spray() != 0 ? float(vertex_material.w) / 255.0 : 0.0;
    position += tree_sway(spring, instance_position, instance_rotation, instance_scale, offset, freedom);
  }
  return position;
}
