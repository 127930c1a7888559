// The light of the sky and the ground on a face that nothing hides them from.

vec3 ambient_on(vec3 normal) {
  float sunward = dot(normal.xz, normalize(frame.to_sun.xz + 1e-6)) * 0.5 + 0.5;
  return mix(mix(frame.ambient_away, frame.ambient_sunward, sunward),
             normal.y > 0.0 ? frame.ambient_up : frame.ambient_down, normal.y * normal.y);
}
