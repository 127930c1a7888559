// Windows and doors, set back into a wall. Places are in bays and storeys.
#include "rooms.glsl"

const vec3 clear_glass = vec3(0.1, 0.125, 0.15);

// What fills one bay of one storey.
struct Opening {
  vec4 sides;  // Left, bottom, right and top.
  vec2 panes;  // Across and up.
  vec3 frame;
  float bar;    // Half the width of the frame, in metres.
  float depth;  // How far the glass is set back, in metres.
  float arch;   // Storeys by which its head rises.
  float solid;  // The share of its height that is panelled.
  vec3 reflectance;
  uint room;
};

Opening plain_opening(vec4 sides, vec2 panes, vec3 frame, float depth) {
  return Opening(sides, panes, frame, 0.035, depth, 0.0, 0.0, clear_glass, room_home);
}

// The opening's sides, with its head lowered to that of the arch at this place.
vec4 arched(Opening opening, float u, float near) {
  float across = (2.0 * fract(u) - opening.sides.x - opening.sides.z) / (opening.sides.z - opening.sides.x);
  float drop = mix(0.2, 1.0 - sqrt(saturate(1.0 - across * across)), near);
  return opening.sides - vec4(0.0, 0.0, 0.0, opening.arch * drop);
}

// The light in a room at night. Offices are lit by the stretch of floor, and homes one by one.
vec3 room_lamps(WallPoint point, uint room) {
  if (room == room_shop) {
    return mix(vec3(1.0, 0.72, 0.42), vec3(0.95, 0.9, 0.8), point.room.w) * (point.room.x < 0.12 ? 0.08 : 1.25);
  }
  bool office = room == room_office;
  vec2 stretch = vec2(office ? 4.0 : 1.0, 1.0);
  vec2 place = point.uv / stretch;
  vec2 width = point.width / stretch;
  vec4 here = random4(ivec2(floor(place)), point.seed + 768u);
  float busy = random4(ivec2(0, floor(place.y)), point.seed + 1024u).x;
  float share = office ? (0.1 + 0.35 * point.building.z) * 3.0 * busy * busy : 0.22 + 0.2 * point.building.z;
  // The light fades within its own square, since its neighbours' is not known.
  vec2 inset = clamp((0.5 - abs(fract(place) - 0.5)) / width + 0.4, 0.0, 1.0);
  float lit = step(here.x, share) * (0.3 + 0.7 * here.y * here.y) * inset.x * inset.y;
  // From afar, patches of windows stand in for single ones.
  vec2 scale = vec2(1.0, 2.0) / 32.0;  // The level is given, since only glass comes here.
  float level = log2(length(point.width * scale) * float(textureSize(noise_texture, 0).x)) - 0.5;
  float patches = smoothstep(0.375, 0.75, textureLod(noise_texture, point.uv * scale + 2.0 * point.building.xy, level).y);
  float sharp = resolved(width);
  float cool = office ? point.building.w : mix(0.15, here.z * here.z * here.z, sharp);
  return mix(warm_light, vec3(0.72, 0.84, 0.95), cool) * mix(0.03 + 0.34 * patches, lit, sharp);
}

// The share of the glass that curtains or a blind hide. `place` runs from 0 to 1 over the opening.
float drawn_across(WallPoint point, uint room, vec2 place, vec2 width) {
  float blind = between(place.y, 1.0 - 1.7 * max(point.room.y - 0.55, 0.0), 2.0, width.y);
  float gap = 0.16 + 0.6 * point.room.z;
  float curtains = 1.0 - between(place.x, 0.5 - gap, 0.5 + gap, width.x);
  curtains *= 0.85 + 0.15 * sin(place.x * 60.0) * resolved(width * 12.0);
  float hidden = room == room_home && point.room.y < 0.55 ? curtains : blind;
  return room == room_shop ? 0.0 : mix(0.12, hidden, point.near);
}

void add_glass(inout Shading shading, Opening opening, WallPoint point, float glass, float hidden, vec2 pane) {
  float sharp = resolved(point.width);
  vec3 inside = room_average * mix(1.0, 0.6 + 0.8 * point.room.x, sharp);
  if (point.near * glass > 0.0 && (shading_level > 0 || opening.room == room_shop)) {
    inside = mix(inside, room_behind(point, opening.room), point.near);
  }
  vec3 cloth = mix(vec3(0.42, 0.4, 0.35), accent(point.room.x) + 0.12, opening.room == room_home ? 0.6 * point.room.w : 0.0);
  float clarity = 1.0 - 1.9 * luminance(opening.reflectance);
  shading.albedo += glass * (vec3(0.008, 0.012, 0.016) + cloth * (hidden * clarity * clarity));
  shading.gloss = max(shading.gloss, glass);
  shading.roughness = 0.06;

  // No two panes lie quite in one plane, which breaks up what they mirror.
  vec4 odd = (random4(ivec2(floor(point.uv) * opening.panes + pane), point.seed) - 0.5) * sharp;
  shading.reflectance = opening.reflectance * (1.0 + 0.22 * odd.z);
  shading.normal += glass * 0.022 * (point.along * odd.x + vec3(0.0, odd.y, 0.0));

  vec3 light = frame.ambient_up * 0.16 * clarity;
  if (opening.room == room_shop) {
    light += vec3(0.34, 0.27, 0.18) * (1.0 - frame.night);
  }
  if (frame.night > 0.0) {
    light += room_lamps(point, opening.room) * (1.8 * frame.night);
  }
  shading.glow = glass * mix(inside, cloth * (0.2 + frame.night), hidden) * light;
}

void add_opening(inout Shading shading, Opening opening, WallPoint point) {
  vec2 size = opening.sides.zw - opening.sides.xy;
  float hole = rectangles(point.uv, arched(opening, point.uv.x, point.near), point.width);
  if (hole <= 0.0) {
    return;
  }
  // The ray to the eye leaves the glass at `behind`. What it meets otherwise is the reveal.
  vec2 lean = clamp(point.eye_shift * opening.depth, -0.6 * size, 0.6 * size);
  vec2 behind = point.uv - lean;
  vec4 sides = arched(opening, behind.x, point.near);
  vec4 seen = sides + vec4(max(lean, 0.0), min(lean, 0.0));
  vec2 within = stripes(point.uv, seen.xy, max(seen.zw, seen.xy), point.width);
  float recess = min(hole, within.x * within.y);
  vec2 fall = clamp(-point.light_shift * opening.depth, -size, size);
  vec4 sunny = sides + vec4(max(fall, 0.0), min(fall, 0.0));
  float sunlit = rectangles(behind, vec4(sunny.xy, max(sunny.zw, sunny.xy)), point.width + 0.004);

  vec2 place = (fract(behind) - opening.sides.xy) / size;
  vec2 width = point.width / size;
  vec2 bar = opening.bar * point.metre * opening.panes / size;
  vec2 clear = stripes(place * opening.panes, bar, 1.0 - bar, width * opening.panes);
  float panelled = mix(opening.solid, between(place.y, -1.0, opening.solid, width.y), point.near) * sign(opening.solid);
  float glass = recess * clear.x * clear.y * (1.0 - panelled);

  vec3 frame_colour = opening.frame * mix(1.0, 0.6 + 0.4 * clear.x * clear.y, panelled);
  shading.albedo = shading.albedo * (1.0 - hole + 0.7 * (hole - recess)) + frame_colour * (recess - glass);
  vec3 reveal = mix(vec3(0.0, sign(lean.y), 0.0), point.along * sign(lean.x), saturate(within.y - within.x + 0.5));
  shading.normal = mix(shading.normal, reveal, 0.6 * (hole - recess));
  shading.sunlit *= 1.0 - max(recess - sunlit, 0.0);
  add_glass(shading, opening, point, glass, drawn_across(point, opening.room, place, width), floor(place * opening.panes));
}
