// Shades the sea, lakes and rivers: ripples, what they mirror, the colour of their depth, and foam.
#include "frame.glsl"
#include "patterns.glsl"
#include "lighting.glsl"
#include "layers.glsl"
#include "waves.glsl"
#include "water_scene.glsl"
#include "wind.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in float level;
layout(location = 0) out vec4 radiance;

struct Waters {
  vec3 absorption;  // For each metre.
  vec3 shallow;     // The albedo of the water itself.
  vec3 deep;
  vec3 bed;
  float chop;  // Multiplies the ripples.
  float surf;
};

const Waters salt = Waters(vec3(0.62, 0.17, 0.13), vec3(0.020, 0.215, 0.225), vec3(0.005, 0.048, 0.098), vec3(0.56, 0.48, 0.33), 1.0, 1.0);
const Waters fresh = Waters(vec3(0.75, 0.45, 0.62), vec3(0.045, 0.115, 0.075), vec3(0.010, 0.048, 0.052), vec3(0.27, 0.22, 0.13), 0.5, 0.25);
const vec3 stony_bed = vec3(0.085, 0.10, 0.07);
const vec3 foam_albedo = vec3(0.86, 0.89, 0.9);
const float bank_slope = 0.55;  // As the cooker digs them.

struct Ripples {
  vec2 slope;
  float unseen;  // The variance of the slopes that are too small for the pixel.
  float crest;   // From about -1 to 1.
};

// Adds waves that are a twelfth of the pattern's side long. `beats` is their number in 4096 s.
void add_octave(inout Ripples ripples, vec2 world, mat2 pattern, float beats, float steepness, float footprint) {
  float scale = length(pattern[0]);
  float phase = 2.0 * pi * fract(frame.seconds / 4096.0 * beats);
  vec4 pair = texture(layer_image, vec3(pattern * world, layer_ripples)) * 2.0 - 1.0;
  vec2 turn = vec2(cos(phase), sin(phase));
  ripples.slope += (pair.xy * turn.x + pair.zw * turn.y) * pattern * (3.2 * steepness / scale);
  ripples.crest += (pair.z * turn.x - pair.x * turn.y) * steepness * 0.4 / sqrt(scale);
  ripples.unseen += steepness * steepness * smoothstep(0.1, 0.7, footprint * scale * 12.0);
}

// `rough` is 1 in a breeze at sea.
Ripples ripples_at(vec2 world, float rough, float footprint) {
  Ripples ripples = Ripples(vec2(0.0), 0.0, 0.0);
  add_octave(ripples, world, turned(2, -1, 128), 1900, 0.036 * rough, footprint);
  add_octave(ripples, world, turned(7, 2, 128), 3300, 0.046 * rough, footprint);
  if (shading_level > 0) {
    add_octave(ripples, world, turned(5, 1, 1024), 1100, 0.022 * rough * saturate(footprint), footprint);
    add_octave(ripples, world, turned(5, -3, 32), 5500, 0.042 * rough, footprint);
  }
  if (shading_level > 1) {
    add_octave(ripples, world, turned(4, 1, 8), 8700, 0.028 * rough, footprint);
  }
  return ripples;
}

// The sun's or the moon's highlight, for slopes of that variance.
float glitter(vec3 normal, vec3 to_eye, float variance) {
  vec3 halfway = normalize(to_eye + frame.to_light);
  float facing = max(dot(normal, halfway), 0.05);
  float square = facing * facing;
  float tilt = (1.0 - square) / (square * variance);
  float spread = (exp(-tilt) + 0.03 / (1.0 + tilt * tilt)) / (variance * square * square);
  float fresnel = 0.02 + 0.98 * pow(1.0 - saturate(dot(to_eye, halfway)), 5.0);
  return spread * fresnel / (4.0 * max(to_eye.y, 0.25));
}

// How much of the water is white, by its metres from the waterline. Lines of surf run in to it.
float surf_at(float from_shore, float along_shore) {
  float beat = fract(from_shore * 0.27 + frame.seconds * (768.0 / 4096.0) + 1.3 * along_shore);
  float breaker = smoothstep(0.0, 0.06, beat) * exp(-3.2 * beat) * (1.0 - smoothstep(1.5, 6.2, from_shore));
  return max(0.95 * breaker * saturate(1.0 + 1.2 * along_shore), 0.85 * exp(-1.1 * from_shore));
}

// The share of the pixel that foam covers, where it is `thick` from 0 to 1.
float foam_at(vec2 world, float thick, float footprint) {
  float lace = textureLod(layer_image, vec3(turned(3, 1, 16) * world, layer_shallows),
                          log2(footprint * 0.2 * float(textureSize(layer_image, 0).x))).x;
  float blur = 0.1 + 0.3 * saturate(footprint * 2.0);
  return smoothstep(-blur, blur, lace + thick - 1.02) * saturate(thick * 5.0);
}

// The albedo of the bed, and how the ripples gather the sun on it.
vec4 bed_at(vec2 world, vec3 colour, float stony, float depth, float footprint) {
  if (shading_level == 0) {
    return vec4(mix(colour, stony_bed, stony), 1.0);
  }
  float mip = log2(footprint * 0.2 * float(textureSize(layer_image, 0).x));
  vec2 drift = vec2(frame.seconds / 32.0, 0.0);
  vec2 pebbles = textureLod(layer_image, vec3(turned(1, 1, 8) * world, layer_shallows), mip).zw;
  float web = textureLod(layer_image, vec3(turned(3, 1, 16) * world + drift, layer_shallows), mip).y +
              textureLod(layer_image, vec3(turned(1, -2, 16) * world + drift.yx, layer_shallows), mip).y;
  return vec4(mix(colour, stony_bed * (0.4 + 1.5 * pebbles.x * (0.3 + pebbles.y)), stony), 1.0 + (web * web * 1.5 - 0.45) * saturate(depth * 2.0));
}

// 1 where the bank above is sand or earth, and 0 where it is stone.
float softness_of_bank(vec2 point, Ground ground, float depth) {
  vec2 inland = point + normalize(ground.slope + 1e-5) * (depth / bank_slope + 2.0);
  vec2 place = ground_under(inland, 0).place;
  vec4 stone = vec4(equal(ivec4(textureGather(terrain_surface, place, 2) * 255.0 + 0.5), ivec4(cover_rock)));
  vec2 within = fract(place * vec2(textureSize(terrain_surface, 0)) - 0.5);
  vec2 rows = mix(stone.wx, stone.zy, within.x);
  return 1.0 - saturate(1.5 * mix(rows.x, rows.y, within.y));
}

// The radiance, times the share of the pixel that it covers, and that share.
vec4 open_water(vec3 surface, float level) {
  float distance = length(surface);
  vec3 to_eye = -surface / distance;
  vec2 world = surface.xz + frame.pattern_eye.xz;
  float footprint = sqrt(length(dFdx(position.xz)) * length(dFdy(position.xz))) + 1e-4;
  float inland = smoothstep(0.02, 0.5, abs(level + frame.pattern_eye.y));
  Waters waters = Waters(mix(salt.absorption, fresh.absorption, inland), mix(salt.shallow, fresh.shallow, inland),
                         mix(salt.deep, fresh.deep, inland), mix(salt.bed, fresh.bed, inland),
                         mix(salt.chop, fresh.chop, inland), mix(salt.surf, fresh.surf, inland));

  // Wind roughens the water in long streaks, between which it lies slick.
  vec4 streaks = noise(turned(3, 1, 1) * world * vec2(1.0, 2.0) + frame.seconds, 4096.0);
  vec4 patches = shading_level > 0 ? noise(world, 128.0) : streaks.wzyx;
  float wind = shading_level > 0 ? length(wind_at(surface)) : length(air.steady);
  float rough = waters.chop * (0.45 + 0.5 * sqrt(min(wind, 25.0))) * (1.0 + 0.6 * streaks.x + 0.25 * patches.w);
  Ripples ripples = ripples_at(world + 1.5 * patches.xy, rough, footprint);
  vec2 slope = ripples.slope + wave_at(surface.xz).xy * saturate(1.5 - footprint);
  // Of ripples that are too small to see, the near sides hide the far ones.
  slope -= to_eye.xz * (0.9 * sqrt(ripples.unseen) * saturate(1.0 - 3.0 * to_eye.y));
  vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));

  Ground ground = ground_under(surface.xz, 0);
  float depth = max(surface.y - ground.height, 0.0);
  vec3 sunlight = frame.light * light_reaching(surface, vec3(0.0, 1.0, 0.0), distance);
  vec3 sun_on_level = sunlight * saturate(frame.to_light.y);
  // Light spreads in the water, so that shadows on it are faint.
  vec3 within = frame.ambient_up + mix(frame.light * saturate(frame.to_light.y), sun_on_level, 0.6);

  // No bed is dug deeper than 3.5 m, so its last metre stands for all the deep.
  float seeming = depth + 9.0 * smoothstep(1.8, 3.5, depth);
  float soft = shading_level > 0 && depth < 3.3 ? softness_of_bank(surface.xz, ground, depth) : 0.7;
  vec3 tint = mix(waters.shallow * mix(0.45, 1.0, soft), waters.deep * (1.0 + 0.25 * streaks.y), 1.0 - exp(-seeming / 4.0));
  vec3 body = within * mix(tint, waters.shallow, saturate(0.05 + 0.16 * ripples.crest) * 0.5);
  vec3 colour = body;
  if (depth < 3.3) {
    vec3 bent = refract(-to_eye, normal, 0.75);
    vec4 bed = bed_at(world - bent.xz * (depth / bent.y), waters.bed, max(1.0 - soft, smoothstep(0.1, 0.3, patches.z + 0.15 * depth - 0.25)), depth, footprint);
    colour = mix(body, bed.rgb * (frame.ambient_up + sun_on_level * bed.a), exp(-waters.absorption * seeming * (1.0 - 1.0 / bent.y)));
  }

  float from_shore = (depth + 0.02) / max(length(ground.slope), 1e-3);
  float white = depth < 3.4 ? surf_at(from_shore, patches.x) * waters.surf * mix(0.6, 1.0, soft) : 0.0;
  white = max(white, saturate(ripples.crest * 0.4 - 0.75) * saturate(wind / 6.0 - 1.0));
  vec3 mirror = reflect(-to_eye, normal);
  mirror.y = abs(mirror.y) + 0.004;
  vec3 mirrored = surroundings(mirror, 0.05 + 2.0 * sqrt(ripples.unseen), 1.0);
  if (shading_level > 0 && sea.sees_scene) {
    vec2 place = gl_FragCoord.xy / vec2(textureSize(scene_depth, 0));
    float behind = metres_behind(surface, place);
    white = max(white, 0.55 * waters.surf * exp(-3.0 * behind));
    place += slope * (min(behind, 1.5) * 0.5 / distance);
    behind = max(metres_behind(surface, place), 0.5 * behind);
    vec3 sunk = mix(body, textureLod(scene_colour, place, 0.0).rgb, exp(-(waters.absorption + 0.25) * (1.6 * behind + 0.15)));
    colour = mix(sunk, colour, smoothstep(0.8, 2.5, behind + 2.5 * saturate(1.5 - depth)));
    // Calmer than the sky's image, so that things keep their shapes.
    vec3 calmer = reflect(-to_eye, normalize(normal + vec3(0.0, 1.2, 0.0)));
    vec4 scene = mirrored_scene(surface, vec3(calmer.x, abs(calmer.y) + 0.002, calmer.z));
    mirrored = mix(mirrored, scene.rgb, scene.a);
  }

  float fresnel = 0.025 + 0.9 * pow(1.0 - saturate(dot(normal, to_eye)), 5.0);
  float variance = 0.0012 + ripples.unseen + (shading_level == 0 ? 0.004 : 0.0);
  colour = mix(colour, mirrored, fresnel) + sunlight * min(glitter(normal, to_eye, variance), 14.0);
  vec3 on_foam = frame.ambient_up + sunlight * saturate(frame.to_light.y * 0.8 + 0.2);
  if (white > 0.0) {
    colour = mix(colour, foam_albedo * on_foam, foam_at(world + 2.0 * slope, white, footprint));
  }
  if (level > 0.0) {  // From below.
    colour = mix(within * waters.shallow, frame.ambient_up, smoothstep(0.5, 0.8, -dot(normal, to_eye)));
  }
  float covered = saturate(depth * 14.0 + footprint - 0.2);
  return vec4(through_haze(colour, 0.0, surface).rgb, 1.0) * covered;
}
