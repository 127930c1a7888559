// The heights of all that stands round the eye, from the view that looks straight down.

layout(binding = 29) uniform sampler2D overhead_depths;

bool has_overhead() { return frame.view_count > frame.cascades + 1; }

// Places in it run from 0 to 1 in each direction. A straight line stays one.
vec3 in_overhead(vec4 point_or_direction) {
  vec3 clip = (frame.to_clip[frame.view_count - 1] * point_or_direction).xyz;
  return vec3((clip.xy + point_or_direction.w) * 0.5, clip.z);
}

// The metres of a unit of those places.
float overhead_size() { return 1.0 / frame.to_clip[frame.view_count - 1][1].z; }

// The lowest of four texels, so that poles and wires hide nothing. Outside the view it is zero.
float overhead_top(vec2 place) {
  vec4 tops = textureGather(overhead_depths, place, 0);
  bool inside = all(lessThan(abs(place - 0.5), vec2(0.5)));
  return inside ? min(min(tops.x, tops.y), min(tops.z, tops.w)) : 0.0;
}

// 1 well inside the view, and 0 at its rim.
float overhead_share(vec2 place) { return saturate(5.0 - 10.0 * max(abs(place.x - 0.5), abs(place.y - 0.5))); }

// Whether a point is in the direct light, by one read of a wide cascade.
float roughly_sunlit(vec3 position) {
  if (frame.cascades == 0) {
    return 1.0;
  }
  int cascade = max(frame.cascades - (dot(position, position) > 0.02 * frame.shadow_distance * frame.shadow_distance ? 1 : 2), 0);
  vec3 clip = (frame.to_clip[cascade + 1] * vec4(position + frame.to_light * (2.0 * frame.cascade_texels[cascade]), 1.0)).xyz;
  return textureGrad(shadow_cascades, vec4(clip.xy * 0.5 + 0.5, cascade, clip.z), vec2(0), vec2(0));
}
