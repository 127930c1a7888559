// How the pictures of a kind of tree are laid out: eight by eight, a column for each side and a row
// for each height from which it is seen. The upper four rows have its colours' square roots, and
// the lower four its normals' X and Y in the picture and its openness. All are times the cover.
#include "trees.glsl"

const float impostor_sides = 8.0;
const float impostor_rows = 4.0;
const float row_elevation = 0.44;  // Radians from each row to the next.

// The ways right, up and back of a view from a direction, in which the trunk stands upright.
mat3 upright_axes(vec3 back) {
  vec3 right = normalize(vec3(back.z + 1e-5, 0.0, -back.x));
  return mat3(right, cross(back, right), back);
}

// Half the width and height of a picture from that direction.
vec2 picture_reach(TreeOutline outline, vec3 back) {
  return vec2(outline.radius, 1.05 * length(vec2(outline.half_height * length(back.xz), outline.radius * back.y)));
}
