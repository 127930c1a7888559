// An imported material, as the fragment shaders read it.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_nonuniform_qualifier : require
#include "frame.glsl"

layout(binding = 48) uniform sampler2D texture_table[];

// Of `TextureSlot`.
const int base_colour_map = 0;
const int metal_roughness_map = 1;
const int normal_map = 2;
const int occlusion_map = 3;
const int emissive_map = 4;

struct Map {
  int entry;  // Negative for none.
  vec3 to_u;
  vec3 to_v;
};

// Twin of `MaterialRecord` in model_data.cpp.
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Material {
  vec4 base_colour;
  vec3 emissive;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  float alpha_cutoff;
  uint two_sided;
  uint unlit;
  Map maps[5];
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) flat in uvec2 material_address;

vec2 map_place(int slot) {
  Material material = Material(material_address);
  return vec3(uv, 1.0) * mat2x3(material.maps[slot].to_u, material.maps[slot].to_v);
}

// White where there is no map. A triangle has one material, so derivatives hold within the branch.
vec4 read_map(int slot) {
  int entry = Material(material_address).maps[slot].entry;
  return entry < 0 ? vec4(1.0) : texture(texture_table[nonuniformEXT(entry)], map_place(slot));
}

// Where a triangle covers only some samples, its colour may be extrapolated.
vec4 base_colour() {
  return Material(material_address).base_colour * clamp(colour, 0.0, 1.0) * read_map(base_colour_map);
}

bool is_hidden_side() { return !gl_FrontFacing && Material(material_address).two_sided == 0; }

bool is_cut_out(float alpha) {
  return is_hidden_side() || alpha < Material(material_address).alpha_cutoff;
}
