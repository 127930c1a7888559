// The frame that shader_compiler.cpp sets a game's shader into. All that comes before the game's
// code is public, and described in docs/shaders.md: it may only gain names that start with `sprawl_`.
#version 460

struct SurfacePoint {
  vec3 world;
  vec3 local;
  vec2 uv;
  vec3 to_eye;
  float distance;
  float seconds;
  float night;
  vec4 colour;
  vec3 values;
};

struct SurfaceLook {
  vec3 colour;
  float opacity;
  vec3 normal;
  float metallic;
  float roughness;
  vec3 glow;
};

float sprawl_random(ivec3 cell) {
  uint bits = uint(cell.x) * 0x8da6b343u + uint(cell.y) * 0xd8163841u + uint(cell.z) * 0xcb1ab31fu;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  bits = (bits ^ bits >> 12) * 0x297a2d39u;
  return float(bits >> 8) / 16777216.0;
}

float sprawl_noise(vec3 place) {
  ivec3 cell = ivec3(floor(place));
  vec3 far = smoothstep(0.0, 1.0, fract(place));
  float sum = 0.0;
  for (int corner = 0; corner < 8; ++corner) {
    ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
    vec3 weight = mix(1.0 - far, far, vec3(side));
    sum += sprawl_random(cell + side) * weight.x * weight.y * weight.z;
  }
  return sum;
}

#pragma game_code
const bool sprawl_blends = false;
void material(SurfacePoint point, inout SurfaceLook look) {}
#pragma game_call

// The code after this names no member of the structs, since it may be renamed.
void sprawl_call(SurfacePoint point, inout vec4 base, inout vec3 bent, inout vec2 finish, inout vec3 glow) {
  SurfaceLook look = SurfaceLook(base.rgb, base.a, bent, finish.x, finish.y, glow);
  material(point, look);
  base = vec4(look.colour, look.opacity);
  bent = look.normal;
  finish = vec2(look.metallic, look.roughness);
  glow = look.glow;
}

#pragma engine_code
#include "model_shading.glsl"
#include "surfaces.glsl"

layout(location = 8) in vec3 local_position;
layout(location = 9) in vec3 world_position;
layout(location = 10) flat in vec3 given_values;
layout(location = 11) flat in vec4 given_colour;
layout(location = 12) flat in uint plain_surface;

layout(location = 0) out vec4 radiance;

// Metallic and roughness.
vec2 finish_of(uint surface) {
  if (surface == surface_metal) {
    return vec2(1.0, 0.4);
  }
  return vec2(0.0, surface == surface_paint ? 0.2 : (surface == surface_glass ? 0.1 : 1.0));
}

// A NaN would spread over the picture with the bloom.
vec3 within(vec3 given, float most) { return clamp(mix(given, vec3(0.0), isnan(given)), 0.0, most); }

void main() {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 face = normalize(normal + vec3(0.0, 1e-6, 0.0));
  vec4 base = clamp(colour, 0.0, 1.0);
  vec3 bent = face;
  vec2 finish = finish_of(plain_surface);
  vec3 glow = vec3(0.0);
  if (material_address != uvec2(0)) {
    Material imported = Material(material_address);
    base = base_colour();
    bent = mapped_normal(face);
    finish = read_map(metal_roughness_map).bg * vec2(imported.metallic, imported.roughness);
    glow = imported.emissive * read_map(emissive_map).rgb;
  }
  bent *= side;
  sprawl_call(SurfacePoint(world_position, local_position, uv, normalize(-position), length(position),
                           frame.seconds, frame.night, given_colour, given_values),
              base, bent, finish, glow);
  vec3 shares = within(vec3(finish, base.a), 1.0);
  if (!sprawl_blends && shares.z < 0.5) {
    discard;
  }
  vec3 albedo = within(base.rgb, 1.0);
  bool turned = dot(bent, bent) > 1e-12 && dot(bent, bent) < 1e12;
  Shading shading = matte(albedo * (1.0 - shares.x), turned ? normalize(bent) : face * side);
  shading.gloss = mix(1.0 - shares.y * shares.y, 1.0, shares.x);
  shading.reflectance = mix(vec3(0.05), albedo, shares.x);
  shading.roughness = clamp(shares.y, 0.08, 0.75);
  shading.glow = within(glow, 100.0);
  radiance = shade(shading, position, face * side);
  if (sprawl_blends) {
    radiance.a = shares.z;
  }
}
