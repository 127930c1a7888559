// Tests a batch's instances against the views. It runs twice: to count them, then to place them.
#version 460
#include "culling.glsl"
#include "trees.glsl"

layout(local_size_x = 64) in;

bool reaches_into(uint view, vec3 centre, vec3 reach) {
  bool inside = true;
  for (int side = 0; side < 6; ++side) {
    vec4 plane = frame.planes[view][side];
    inside = inside && dot(plane.xyz, centre) + dot(abs(plane.xyz), reach) + plane.w >= 0.0;
  }
  return inside;
}

void cull(Instance instance, uint views) {
  uint mesh = instance.mesh_views_level & 0xFFFF;
  vec3 half_size = meshes.at[mesh].half_size * instance.scale;
  vec3 centre =
      instance.position + rotate(instance.rotation, meshes.at[mesh].centre * instance.scale);
  vec3 reach = abs(rotate(instance.rotation, vec3(half_size.x, 0, 0))) +
               abs(rotate(instance.rotation, vec3(0, half_size.y, 0))) +
               abs(rotate(instance.rotation, vec3(0, 0, half_size.z)));

  // Every view takes the camera's level, so that a shadow matches what casts it.
  float distance = length(max(abs(centre) - reach, 0.0)) / lod_scale;
  if (meshes.at[mesh].model != uvec2(0)) {  // A model may be shown at any scale.
    distance /= instance.scale;
  }
  uint level_count = meshes.at[mesh].level_count;
  uint level = 0;
  while (level < level_count && distance > meshes.at[mesh].levels[level].farthest) {
    ++level;
  }
  if (level == level_count) {
    return;
  }
  views &= instance.mesh_views_level >> 16;
  instance.mesh_views_level |= level << 24;
  for (uint view = 0; view < frame.view_count; ++view) {
    if ((views >> view & 1) != 0 && reaches_into(view, centre, reach)) {
      uint place = atomicAdd(counters.at[counter_of(view, mesh, level)], 1);
      if (placing) {
        visible.at[place] = instance;
      }
    }
  }
}

void main() {
  Batch batch = batches.at[gl_WorkGroupID.x];
  for (uint index = gl_LocalInvocationID.x; index < batch.count; index += gl_WorkGroupSize.x) {
    Instance instance = batch.instances.at[index];
    instance.position += batch.offset;
    if (impostor_share(instance.position, instance.mesh_views_level) == 1.0) {
      continue;
    }
    cull(instance, batch.views);
  }
}
