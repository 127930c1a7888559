// Replaces the camera's draws of what blends with one for each instance, from far to near. Each
// thread counts the instances that are farther than its own.
#version 460
#include "culling.glsl"

const uint most_sorted = 2048;  // More are left in the order of their meshes.
const uint sorting_threads = 64;
layout(local_size_x = sorting_threads) in;

shared float distances[most_sorted];

void main() {
  uint first = draws.totals[0].instances_before_blended;
  uint count = draws.totals[0].instances - first;
  if (count > most_sorted || gl_WorkGroupID.x * sorting_threads >= count) {
    return;
  }
  for (uint index = gl_LocalInvocationID.x; index < count; index += sorting_threads) {
    Instance instance = visible.at[first + index];
    vec3 centre = meshes.at[instance.mesh_views_level & 0xFFFF].centre * instance.scale;
    distances[index] = length(instance.position + rotate(instance.rotation, centre));
  }
  barrier();
  uint own = gl_GlobalInvocationID.x;
  if (own >= count) {
    return;
  }
  uint rank = 0;
  for (uint other = 0; other < count; ++other) {
    bool tied = distances[other] == distances[own];
    rank += uint(tied ? other < own : distances[other] > distances[own]);
  }
  uint bits = visible.at[first + own].mesh_views_level;
  MeshLevel run = meshes.at[bits & 0xFFFF].levels[bits >> 24 & 3];
  draws.commands[first_command(0, group_blended) + rank] = DrawCommand(
      run.index_count, 1, run.first_index, meshes.at[bits & 0xFFFF].first_vertex, first + own);
  if (own == 0) {
    draws.totals[0].draws[group_blended] = count;
  }
}
