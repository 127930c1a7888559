// What every shader knows of trees. The block is the twin of `TreeBlock` in tree_pass.cpp.
#ifndef TREES_GLSL
#define TREES_GLSL

// Twin of the component.
struct Tree {
  float sway;
  float period;
  float damping;
  float flutter;
};

struct TreeOutline {
  float middle;
  float radius;
  float half_height;
};

struct TreeKind {
  TreeOutline outline;
  Tree tree;
};

layout(binding = 7, scalar) uniform Trees {
  uvec2 springs;        // An address.
  float mesh_distance;  // Zero if there are no impostors.
  float full_distance;
  float last_distance;
  float pixels_per_radian;
  uint samples;
  TreeKind kinds[64];
} trees;

// Goes from 0 to 1 as an impostor takes over from a tree whose foot is at `position`.
float impostor_share(vec3 position) {
  return saturate((length(position) / trees.mesh_distance - 0.85) / 0.15);
}

// The same for an instance, which may have none. `bits` are its mesh, views and level.
float impostor_share(vec3 position, uint bits) {
  return bits >> 31 != 0 && trees.mesh_distance > 0.0 ? impostor_share(position) : 0.0;
}

// The ways right and up on a card that faces a view, and the way to the viewer.
mat3 facing_axes(int view, vec3 position) {
  vec3 back = view == 0 ? normalize(-position) : frame.to_light;
  vec3 right = normalize(cross(view == 0 ? -frame.ray_down : vec3(1e-3, 1.0, 0.0), back));
  return mat3(right, cross(back, right), back);
}

#endif
