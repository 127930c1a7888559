// The light of every point and spot: street lamps, shopfronts, vehicles, fires and a game's own. It
// casts no shadows. See light_pass.cpp.
#include "clusters.glsl"

struct Lamp {
  vec3 position;
  float radius;
  uvec2 direction_and_rim;
  uvec2 peak_and_falloff;
  uint sharpness_and_dip;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Lamps { Lamp at[]; };
layout(binding = 2, scalar) uniform LampClusters { Clusters lamp_clusters; };

// Light wraps this far round a surface, for the bounces that are not traced.
const float lamp_wrap = 0.2;

// What a surface that faces the lamp gets, at that offset from it.
vec3 lamp_shining(Lamp lamp, vec3 offset) {
  float squared = dot(offset, offset);
  float window = saturate(1.0 - squared / (lamp.radius * lamp.radius));
  vec4 axis = vec4(unpackSnorm2x16(lamp.direction_and_rim.x), unpackSnorm2x16(lamp.direction_and_rim.y));
  vec4 peak = vec4(unpackHalf2x16(lamp.peak_and_falloff.x), unpackHalf2x16(lamp.peak_and_falloff.y));
  vec2 edge = unpackHalf2x16(lamp.sharpness_and_dip);
  float ahead = dot(offset, axis.xyz);
  float above = max(offset.y - axis.y * ahead, 0.0);
  float cosine = ahead * inversesqrt(squared + above * above * (edge.y * edge.y - 1.0) + 1e-9);
  float cone = axis.w <= -1.0 ? 1.0 : smoothstep(0.0, 1.0, (cosine - axis.w) * edge.x);
  return peak.rgb * (cone * window * window / (1.0 + squared * peak.w));
}

struct Lamplight {
  vec3 diffuse;  // To be multiplied by the albedo.
  vec3 gloss;    // And by the reflectance of the coat, face on.
};

// GGX with Smith's visibility. A lamp is no point, so the highlight has a least width. Near grazing,
// it grows as that of a coat that reflects a few hundredths does.
float lamp_highlight(vec3 normal, vec3 to_eye, vec3 to_lamp, float roughness) {
  vec3 halfway = normalize(to_eye + to_lamp);
  float width = roughness * roughness + 0.025;
  float facing = saturate(dot(normal, halfway));
  float spread = width / (facing * facing * (width * width - 1.0) + 1.0);
  float lit = saturate(dot(normal, to_lamp));
  float seen = saturate(dot(normal, to_eye));
  float grazing = 1.0 - saturate(dot(to_eye, halfway));
  grazing *= grazing * grazing * grazing * grazing;
  return spread * spread * 0.5 * lit / max(mix(2.0 * lit * seen, lit + seen, width), 0.03) * (1.0 + 8.0 * grazing);
}

Lamplight gather_lamps(vec3 position, vec3 normal, float roughness, bool glossy) {
  Lamplight sum = Lamplight(vec3(0.0), vec3(0.0));
  if (lamp_clusters.count == 0) {
    return sum;
  }
  vec3 to_eye = -normalize(position);
  ClusterWalk walk = walk_from(lamp_clusters, position);
  for (uint index; next_item(lamp_clusters, walk, index);) {
    Lamp lamp = Lamps(lamp_clusters.items).at[index];
    vec3 offset = position - lamp.position;
    vec3 light = lamp_shining(lamp, offset);
    vec3 to_lamp = -offset * inversesqrt(dot(offset, offset) + 1e-9);
    sum.diffuse += light * saturate(mix(dot(normal, to_lamp), 1.0, lamp_wrap));
    if (glossy) {
      sum.gloss += light * lamp_highlight(normal, to_eye, to_lamp, roughness);
    }
  }
  return sum;
}

Lamplight lamps_on(vec3 position, vec3 normal, float roughness) {
  return gather_lamps(position, normal, roughness, shading_level > 0);
}

vec3 lamplight_on(vec3 position, vec3 normal) { return gather_lamps(position, normal, 1.0, false).diffuse; }

// What lamps add to a matte base, of which the share `gloss` has a coat. The rest has a dull sheen,
// which draws lamps out along a road.
vec3 lamplit(vec3 position, vec3 normal, vec3 albedo, float gloss, vec3 reflectance, float roughness) {
  Lamplight light = lamps_on(position, normal, mix(0.5, roughness, gloss));
  return albedo * light.diffuse + mix(vec3(0.03), reflectance, gloss) * light.gloss;
}
