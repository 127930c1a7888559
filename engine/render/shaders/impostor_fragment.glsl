// Reads the pictures of a far tree.
layout(binding = 42) uniform sampler2DArray impostor_pictures;

layout(location = 0) in vec3 place;
layout(location = 1) flat in vec3 extent;

vec4 read_picture(bool of_normals) {
  float level = extent.x + log2(float(textureSize(impostor_pictures, 0).x));
  return textureLod(impostor_pictures, place + vec3(0.0, of_normals ? 0.5 : 0.0, 0.0), level);
}
