// The light inside tunnels: daylight fades from each portal, and a row of lamps takes over.
// tunnel_pass.cpp lists the spans of tube near the eye, and maps which are nearest to each square.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

const int tunnel_squares = 160;
const float tunnel_square = 6.0;  // Metres.
const float tunnel_height = 4.7;
const vec3 tunnel_lamp_colour = vec3(1.0, 0.80, 0.55);

// The twin of that in world/tunnel_tile.hpp.
struct TunnelSpan {
  vec3 start;
  vec3 end;
  vec2 depths;
  float half_width;
};

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer TunnelSquares { uvec2 at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer TunnelSpans { TunnelSpan at[]; };

layout(binding = 9, scalar) uniform Tunnels {
  uvec2 squares;  // Addresses.
  uvec2 spans;
  vec3 corner;
  uint count;
} tunnels;

// A point's place in a tube.
struct TunnelPlace {
  float depth;   // Metres from the nearest portal; not above zero in the open.
  vec3 to_lamp;  // The nearest.
  vec3 stride;   // From that lamp to the next nearest.
};

// A tube counts up to `top` metres above its road.
TunnelPlace tunnel_place(vec3 position, float top) {
  TunnelPlace found = TunnelPlace(0.0, vec3(0.0), vec3(0.0));
  if (tunnels.count == 0u) {
    return found;
  }
  vec3 point = position - tunnels.corner;
  ivec2 square = clamp(ivec2(point.xz / tunnel_square), 0, tunnel_squares - 1);
  uvec2 listed = TunnelSquares(tunnels.squares).at[square.y * tunnel_squares + square.x];
  float best = 4.5;  // Metres past a span's end, where its neighbour is not listed.
  for (; listed.x != 0u && best > 0.0; listed = uvec2(listed.x >> 16 | listed.y << 16, listed.y >> 16)) {
    TunnelSpan span = TunnelSpans(tunnels.spans).at[(listed.x & 0xFFFFu) - 1u];
    vec3 stride = span.end - span.start;
    float share = dot(point.xz - span.start.xz, stride.xz) / dot(stride.xz, stride.xz);
    vec3 offset = point - span.start - stride * share;
    float past = (abs(share - 0.5) - 0.5) * length(stride.xz);
    if (past < best && length(offset.xz) < span.half_width && offset.y > -1.2 && offset.y < top) {
      best = past;
      found.depth = mix(span.depths.x, span.depths.y, share);
      found.to_lamp = span.start + 0.5 * stride + vec3(0.0, tunnel_height - 0.1, 0.0) - point;
      found.stride = share > 0.5 ? stride : -stride;
    }
  }
  return found;
}

// Coarse ground has no holes at portals, and may sag into a shallow tube.
bool in_tunnel(vec3 position) { return tunnel_place(position, tunnel_height).depth > 0.0; }

// What a roof leaves of the light outside, and what its lamps add.
struct Shelter {
  float sky;  // A share.
  float sun;  // Likewise. Near a portal, the shadow cascades do the work.
  vec3 lamps;
};

// It ends within a stride, so that the two nearest lamps are all that count.
float tunnel_lamp(vec3 to_lamp, vec3 stride, vec3 normal) {
  float square = dot(to_lamp, to_lamp);
  vec3 way = to_lamp * inversesqrt(square);
  float near = 1.0 - smoothstep(0.0, 1.0, abs(dot(to_lamp, stride)) / dot(stride, stride));
  return near * saturate(dot(normal, way) * 0.85 + 0.15) * (0.4 + 0.6 * saturate(way.y)) / (square + 3.0);
}

Shelter shelter_at(vec3 position, vec3 normal) {
  // What looks up at the height of the ceiling is the roof, or a street on it.
  TunnelPlace place = tunnel_place(position, tunnel_height + (normal.y > 0.5 ? -0.1 : 0.7));
  if (place.depth <= 0.0) {
    return Shelter(1.0, 1.0, vec3(0.0));
  }
  float lit = tunnel_lamp(place.to_lamp, place.stride, normal) +
              tunnel_lamp(place.to_lamp + place.stride, place.stride, normal);
  float bounced = 0.17 - 0.04 * normal.y;
  float sky = 1.0 / (1.0 + place.depth * (0.16 + 0.012 * place.depth));
  return Shelter(sky * (1.0 - smoothstep(30.0, 70.0, place.depth)), 1.0 - smoothstep(10.0, 30.0, place.depth),
                 tunnel_lamp_colour * (32.0 * lit + bounced) * smoothstep(0.0, 5.0, place.depth));
}
