// Turns a view's counts into draws, in the order of `mesh_order`. Each thread takes a run of meshes.
#version 460
#include "culling.glsl"

const uint threads = 64;
layout(local_size_x = threads) in;

shared uvec3 run_totals[threads];  // Draws, instances and triangles.

// With `writing`, lays out the run's draws after `before`. Returns the totals up to the run's end.
uvec3 visit_run(uint view, uvec3 before, bool writing) {
  uint run_length = (mesh_count + threads - 1) / threads;
  uint first = gl_LocalInvocationID.x * run_length;
  for (uint index = first; index < min(first + run_length, mesh_count); ++index) {
    uint mesh = mesh_order.at[index];
    for (uint level = 0; level < most_levels; ++level) {
      uint counter = counter_of(view, mesh, level);
      uint count = counters.at[counter];
      if (count == 0) {
        continue;
      }
      MeshLevel run = meshes.at[mesh].levels[level];
      if (writing) {
        uint first_instance = first_visible[view] + before.y;
        counters.at[counter] = first_instance;
        draws.commands[view * mesh_count * most_levels + before.x] = DrawCommand(
            run.index_count, count, run.first_index, meshes.at[mesh].first_vertex, first_instance);
      }
      before += uvec3(1, count, count * (run.index_count / 3));
    }
  }
  return before;
}

void main() {
  uint view = gl_WorkGroupID.x;
  run_totals[gl_LocalInvocationID.x] = visit_run(view, uvec3(0), false);
  barrier();
  uvec3 before = uvec3(0);
  for (uint run = 0; run < gl_LocalInvocationID.x; ++run) {
    before += run_totals[run];
  }
  uvec3 after = visit_run(view, before, true);
  if (gl_LocalInvocationID.x == threads - 1) {
    draws.totals[view] = ViewTotals(after.x, after.y, after.z);
  }
}
