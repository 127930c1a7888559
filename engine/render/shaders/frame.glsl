// What every shader knows of the frame. Positions are relative to the eye, and colours are linear
// and exposed. The block is the twin of `FrameUniforms` in environment.cpp.
#extension GL_EXT_scalar_block_layout : require

// From 0 to 3, and known when a pipeline is made, so that a branch on it costs nothing.
layout(constant_id = 0) const int shading_level = 2;

const int most_views = 6;
const float pi = 3.14159265;

layout(binding = 0, scalar) uniform Frame {
  mat4 to_clip[most_views];
  vec4 planes[most_views][6];
  vec4 cascade_texels;  // Metres.
  vec3 ray_right;       // From the picture's centre to its edges, one metre ahead.
  vec3 ray_down;
  vec3 ray_ahead;
  vec3 pattern_eye;  // The eye's world position, with X and Z wrapped at 4096 m.
  ivec2 eye_cell;    // In the terrain's finest cells.
  vec2 eye_in_cell;  // Metres.
  vec3 to_sun;
  vec3 to_light;
  vec3 light;
  vec3 ambient_up;
  vec3 ambient_down;
  vec3 ambient_sunward;
  vec3 ambient_away;
  vec3 contact_position;
  mat3 to_contact;
  vec2 contact_half_size;
  float night;
  float seconds;  // Wrapped at 4096.
  float nearest;
  float horizon;
  float shadow_distance;
  int cascades;
  int view_count;  // The camera, the cascades, then perhaps one that looks straight down.
  bool soft_shadows;
  bool smoke_casts;
} frame;

layout(binding = 12) uniform sampler2D sky_table;
layout(binding = 13) uniform sampler2D noise_texture;
layout(binding = 14) uniform sampler2DArrayShadow shadow_cascades;
layout(binding = 15) uniform sampler2D terrain_heights;
layout(binding = 16) uniform sampler2D terrain_surface;
layout(binding = 17) uniform sampler2D radiance_image;
layout(binding = 18) uniform sampler2D depth_image;
layout(binding = 19) uniform sampler2D noisy_occlusion_image;
layout(binding = 20) uniform sampler2D occlusion_image;
layout(binding = 21) uniform sampler2D toned_image;
layout(binding = 23) uniform sampler2D billow_texture;
layout(binding = 24) uniform sampler2D smoke_map;

// Towards a place in the picture, given from 0 to 1. It reaches one metre ahead.
vec3 ray_through(vec2 place) {
  vec2 centred = place * 2.0 - 1.0;
  return frame.ray_ahead + frame.ray_right * centred.x + frame.ray_down * centred.y;
}

vec3 rotate(vec4 rotation, vec3 vector) {
  return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

float saturate(float value) { return clamp(value, 0.0, 1.0); }

vec3 from_srgb(vec3 colour) {
  return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}
