// Tests a batch's instances against the views. It runs twice: to count them, then to place them.
#version 460
#include "culling.glsl"
#include "trees.glsl"
#include "horizon.glsl"

layout(local_size_x = 64) in;

bool reaches_into(uint view, vec3 centre, vec3 reach) {
  bool inside = true;
  for (int side = 0; side < 6; ++side) {
    vec4 plane = frame.planes[view][side];
    inside = inside && dot(plane.xyz, centre) + dot(abs(plane.xyz), reach) + plane.w >= 0.0;
  }
  return inside;
}

// Triangles that this thread has found hidden: by the bake, and by the pyramid.
uvec2 hidden = uvec2(0);

bool is_occluder(uint mesh, vec3 centre, vec3 reach) {
  const float least_size = 0.12;  // Its radius over its distance.
  uint see_through = mesh_order.at[group_starts[group_count] + mesh / 32] >> mesh % 32 & 1;
  return see_through == 0 && length(reach) > least_size * length(centre);
}

// Whether the camera draws, in this phase, an instance that is in its frustum.
bool is_drawn_now(uint mesh, uint level, bool posed, vec3 centre, vec3 reach) {
  if (phase() != phase_only && is_occluder(mesh, centre, reach) != (phase() == phase_occluders)) {
    return false;
  }
  // Wind and waves move vertices out of their bounds, and a ragdoll's limbs may point anywhere.
  reach += posed ? length(reach) : min(0.5 + 0.25 * reach.y, 1.5);
  uint triangles = meshes.at[mesh].levels[level].index_count / 3;
  if (below_horizon(centre, reach)) {
    hidden.x += triangles;
    return false;
  }
  ivec2 pixels = ivec2(picture_size & 0xFFFF, picture_size >> 16);
  if (phase() == phase_rest && behind_pyramid(pyramid, pixels, centre, reach)) {
    hidden.y += triangles;
    return false;
  }
  return true;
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
    if ((views >> view & 1) != 0 && reaches_into(view, centre, reach) &&
        (view != 0 || is_drawn_now(mesh, level, instance.palette != 0, centre, reach))) {
      uint place = atomicAdd(counters.at[counter_of(list_of(view), mesh, level)], 1);
      if (placing()) {
        visible.at[place] = instance;
      }
    }
  }
}

void main() {
  Batch batch = batches.at[gl_WorkGroupID.x];
  if (phase() == phase_rest && (batch.views &= 1) == 0) {
    return;
  }
  for (uint index = gl_LocalInvocationID.x; index < batch.count; index += gl_WorkGroupSize.x) {
    Instance instance = batch.instances.at[index];
    instance.position += batch.offset;
    if (impostor_share(instance.position, instance.mesh_views_level) == 1.0) {
      continue;
    }
    cull(instance, batch.views);
  }
  if (!placing() && hidden != uvec2(0)) {
    atomicAdd(draws.totals[0].hidden_by_bake, hidden.x);
    atomicAdd(draws.totals[0].hidden_by_pyramid, hidden.y);
  }
}
