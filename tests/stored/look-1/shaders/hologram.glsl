#pragma blend

void material(SurfacePoint point, inout SurfaceLook look) {
  float rim = 1.0 - abs(dot(look.normal, point.to_eye));
  float lines = 0.75 + 0.25 * sin(point.world.y * 60.0 - point.seconds * 8.0);
  look.colour = vec3(0.0);
  look.glow = point.colour.rgb * (0.6 + 2.0 * rim) * lines;
  look.opacity = 0.35 + 0.6 * rim;
}
