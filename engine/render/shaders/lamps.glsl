// The light of street lamps, of the player's headlamps, and of fires and blasts. It casts no shadows.

// Twins of those in lamp_map.cpp.
const int lamp_squares = 256;
const int lamps_a_square = 4;
const float lamp_square = 4.0;
const float lamp_reach = 20.0;

const vec3 street_lamp_colour = vec3(1.0, 0.7, 0.38) * 62.0;  // At one metre.
const vec3 headlamp_colour = vec3(1.0, 0.92, 0.78) * 3.6;
const float headlamp_reach = 70.0;

float street_lamp_on(vec3 to_lamp, vec3 normal) {
  float squared = dot(to_lamp, to_lamp) + 1.0;
  vec3 direction = to_lamp * inversesqrt(squared);
  float window = saturate(1.0 - squared / (lamp_reach * lamp_reach));
  float shade = smoothstep(-0.1, 0.5, direction.y);  // A lamp shines downwards.
  return saturate(dot(normal, direction) * 0.8 + 0.2) * shade * window / (squared + 20.0);
}

// The beam is wide and low, and is aimed to light the road evenly.
float headlamps_on(vec3 position, vec3 normal) {
  vec3 from_lamps = position - frame.headlamp_position;
  float ahead = dot(from_lamps, frame.headlamp_ahead);
  vec3 aside = from_lamps - frame.headlamp_ahead * ahead;
  float width = 0.8 + 0.4 * max(ahead, 0.0);
  float beam = (1.0 - smoothstep(0.35, 1.0, length(aside * vec3(1.0, aside.y > 0.0 ? 4.0 : 1.0, 1.0)) / width)) *
               smoothstep(0.3, 4.0, ahead) * pow(saturate(1.0 - ahead / headlamp_reach), 3.0);
  return beam * saturate(0.5 - 0.5 * dot(normal, frame.headlamp_ahead));
}

vec3 lamplight_on(vec3 position, vec3 normal) {
  vec3 in_map = position - frame.lamp_map_corner;
  ivec2 square = clamp(ivec2(in_map.xz / lamp_square), 0, lamp_squares - 1);
  in_map.xz -= vec2(square) * lamp_square;
  float street = 0.0;
  for (int index = 0; index < lamps_a_square; ++index) {
    vec4 lamp = texelFetch(lamp_map, ivec2(square.x * lamps_a_square + index, square.y), 0);
    if (lamp.w == 0.0) {
      break;
    }
    street += street_lamp_on(lamp.xyz - in_map, normal);
  }
  street *= 1.0 - smoothstep(300.0, 440.0, length(position.xz));
  return frame.night * (street_lamp_colour * street + headlamp_colour * headlamps_on(position, normal));
}

// They count for more at night, when the picture is exposed for less light.
vec3 flashlight_on(vec3 position, vec3 normal) {
  vec3 sum = vec3(0.0);
  for (uint index = 0; index < frame.flash_count; ++index) {
    vec3 to_flash = (frame.flashes[index].position - position) / frame.flashes[index].radius;
    float squared = dot(to_flash, to_flash) + 1e-6;
    float window = saturate(1.0 - squared);
    float facing = saturate(dot(normal, to_flash) * inversesqrt(squared) * 0.7 + 0.3);
    sum += frame.flashes[index].colour * (facing * window * window / (1.0 + 30.0 * squared));
  }
  return sum * mix(1.0, 3.0, frame.night);
}
