// Paints a leaf's shade and tilt, times its cover.
#version 460

layout(location = 0) in vec2 on_leaf;
layout(location = 1) flat in vec4 look;

layout(location = 0) out vec4 painted;

void main() {
  float bulge = max(4.0 * on_leaf.y * (1.0 - on_leaf.y), 1e-4);
  float inside = mix(sqrt(bulge), bulge * (1.2 - 0.5 * on_leaf.y), look.w) - abs(on_leaf.x);
  float cover = clamp(inside / fwidth(inside) + 0.5, 0.0, 1.0);
  float shade = look.x * (0.88 + 0.2 * on_leaf.y + 0.04 * sign(on_leaf.x));
  painted = vec4(shade, look.yz * 0.5 + 0.5, 1.0) * cover;
}
