// The shadows of the sun or the moon: of the world, from the cascades, and of the clouds.

layout(binding = 28) uniform sampler2DArray cascade_depths;

const float light_radius = 0.009;  // Radians. Twice the sun's, as through thin haze.
const float finest_edge = 1.1;     // Texels from the middle of a shadow's edge to its end.
const float widest_edge = shading_level > 2 ? 9.0 : 5.5;
const int edge_taps = shading_level > 2 ? 28 : 14;

float shadow_tap(vec3 place, int cascade) {
  return textureGrad(shadow_cascades, vec4(place.xy, cascade, place.z), vec2(0), vec2(0));
}

// Four filtered taps make a tent three texels wide.
float tent_shadow(vec3 place, int cascade, float texel) {
  float lit = 0.0;
  for (int tap = 0; tap < 4; ++tap) {
    lit += shadow_tap(place + vec3((vec2(tap & 1, tap >> 1) - 0.5) * texel, 0.0), cascade);
  }
  return lit / 4.0;
}

// The edge widens with the distance to what casts it. Taps lie in the plane of the surface, which
// has `slope`, and in the same pattern for every pixel, so that nothing flickers.
float widening_shadow(vec3 place, vec2 slope, int cascade, float texel) {
  vec2 casters = vec2(0.0);  // Their summed distances, in the cascade's depth, and their number.
  for (int tap = 0; tap < 5; ++tap) {
    vec2 offset = tap < 4 ? (vec2(tap & 1, tap >> 1) - 0.5) * (widest_edge * texel) : vec2(0.0);
    vec4 before = textureGather(cascade_depths, vec3(place.xy + offset, cascade), 0) - (place.z + dot(slope, offset));
    vec4 casts = step(texel * (1.0 + abs(slope.x) + abs(slope.y)), before);
    casters += vec2(dot(before, casts), dot(casts, vec4(1.0)));
  }
  float radius = min(light_radius * casters.x / max(casters.y, 1.0), widest_edge * texel);
  if (radius < finest_edge * texel) {
    return tent_shadow(place, cascade, texel);
  }
  const mat2 golden_turn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
  vec2 direction = vec2(radius, 0.0);
  float lit = 0.0;
  for (int tap = 0; tap < edge_taps; ++tap) {
    vec2 offset = direction * sqrt((float(tap) + 0.5) / float(edge_taps));
    lit += shadow_tap(place + vec3(offset, dot(slope, offset)), cascade);
    direction = golden_turn * direction;
  }
  return lit / float(edge_taps);
}

float filtered_shadow(vec3 place, vec3 normal, int cascade) {
  if (!frame.soft_shadows) {
    return shadow_tap(place, cascade);
  }
  float texel = 1.0 / float(textureSize(shadow_cascades, 0).x);
  if (shading_level < 2) {
    return tent_shadow(place, cascade, texel);
  }
  vec3 turned = mat3(frame.to_clip[cascade + 1]) * normal * vec3(0.5, 0.5, 1.0);
  return widening_shadow(place, -turned.xy / max(turned.z, 0.2 * length(turned)), cascade, texel);
}

// Takes the finest cascade that holds the point. Near its rim, a dither hands over to the next.
float light_reaching(vec3 position, vec3 normal, float distance) {
  float fade = saturate((1.0 - distance / frame.shadow_distance) * 6.0);
  float rim = 0.985 - 0.06 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
  int chosen = -1;
  vec3 place = vec3(0.0);
  for (int cascade = frame.cascades - 1; cascade >= 0; --cascade) {
    vec3 lifted = position + normal * (1.6 * frame.cascade_texels[cascade]);
    vec3 clip = (frame.to_clip[cascade + 1] * vec4(lifted, 1.0)).xyz;
    if (max(max(abs(clip.x), abs(clip.y)), abs(clip.z * 2.0 - 1.0)) < rim) {
      chosen = cascade;
      place = vec3(clip.xy * 0.5 + 0.5, clip.z);
    }
  }
  float lit = chosen >= 0 && fade > 0.0 ? mix(1.0, filtered_shadow(place, normal, chosen), fade) : 1.0;
  return shading_level > 0 ? lit * light_through_clouds(position) : lit;
}
