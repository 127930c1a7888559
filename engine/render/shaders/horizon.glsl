// What the baked occlusion hides from the camera. Twin of `Horizon` in horizon.hpp.
// It follows frame.glsl. Shadows must not use it.

const int horizon_rings = 5;
const int horizon_directions = 128;

layout(binding = 8, scalar) uniform Horizon {
  uint rings;
  float reaches[horizon_rings];
  float slopes[horizon_rings * horizon_directions];
} baked;

// Whether all of a box, which is relative to the eye, is behind the buildings round the eye.
bool below_horizon(vec3 centre, vec3 half_size) {
  float nearest = length(max(abs(centre.xz) - half_size.xz, 0.0));
  // No early exit: lavapipe loses the address of a block that is first read in such a loop.
  int ring = -1;
  for (int index = 0; index < horizon_rings; ++index) {
    ring += int(index < int(baked.rings)) * int(baked.reaches[index] <= nearest);
  }
  if (ring < 0) {
    return false;
  }
  float top = centre.y + half_size.y;
  float slope = top / (top > 0.0 ? nearest : length(abs(centre.xz) + half_size.xz));
  vec4 x = centre.x + half_size.x * vec4(-1, -1, 1, 1);
  vec4 z = centre.z + half_size.z * vec4(-1, 1, -1, 1);
  vec4 turns = atan(centre.x * z - centre.z * x, centre.x * x + centre.z * z);
  const float slack = 0.001;  // Radians by which a device's `atan` may be off.
  float left = min(min(turns.x, turns.y), min(turns.z, turns.w)) - slack;
  float right = max(max(turns.x, turns.y), max(turns.z, turns.w)) + slack;
  float middle = atan(centre.z, centre.x) + 4.0 * pi;
  const float per_radian = float(horizon_directions) / (2.0 * pi);
  int last = int((middle + right) * per_radian);
  for (int wedge = int((middle + left) * per_radian); wedge <= last; ++wedge) {
    if (slope >= baked.slopes[ring * horizon_directions + wedge % horizon_directions]) {
      return false;
    }
  }
  return true;
}
