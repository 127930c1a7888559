// Turns a view's counts into draws, in the order of `mesh_order`. Group by group, each thread
// takes a run of meshes.
#version 460
#include "culling.glsl"

const uint threads = 128;
layout(local_size_x = threads) in;

shared uvec3 run_totals[threads];  // Draws, instances and triangles.

// With `writing`, lays out the run's draws after `before`. Returns the totals up to the run's end.
uvec3 visit_run(uint view, uint group, uvec3 before, bool writing) {
  uint mesh_count = group_starts[group + 1] - group_starts[group];
  uint run_length = (mesh_count + threads - 1) / threads;
  uint first = gl_LocalInvocationID.x * run_length;
  for (uint index = first; index < min(first + run_length, mesh_count); ++index) {
    uint mesh = mesh_order.at[group_starts[group] + index];
    for (uint level = 0; level < most_levels; ++level) {
      uint counter = counter_of(view, mesh, level);
      uint count = counters.at[counter];
      if (count == 0) {
        continue;
      }
      MeshLevel run = meshes.at[mesh].levels[level];
      if (writing) {
        uint first_instance = first_visible[gl_WorkGroupID.x] + before.y;
        counters.at[counter] = first_instance;
        draws.commands[first_command(view, group) + before.x] = DrawCommand(
            run.index_count, count, run.first_index, meshes.at[mesh].first_vertex, first_instance);
      }
      before += uvec3(1, count, count * (run.index_count / 3));
    }
  }
  return before;
}

void main() {
  uint view = list_of(gl_WorkGroupID.x);
  uvec3 total = uvec3(0);
  if (phase() == phase_rest) {  // Its instances follow those of the occluders.
    total.yz = uvec2(draws.totals[occluders_view].instances, draws.totals[occluders_view].triangles);
  }
  for (uint group = 0; group < group_count; ++group) {
    if (group_starts[group] == group_starts[group + 1]) {
      continue;
    }
    run_totals[gl_LocalInvocationID.x] = visit_run(view, group, uvec3(0), false);
    barrier();
    uint instances_before = total.y;
    total.x = 0;
    uvec3 before = total;
    for (uint run = 0; run < threads; ++run) {
      before = run == gl_LocalInvocationID.x ? total : before;
      total += run_totals[run];
    }
    visit_run(view, group, before, true);
    if (gl_LocalInvocationID.x == 0) {
      draws.totals[view].draws[group] = total.x;
      draws.totals[view].instances_before_blended = instances_before;
      draws.totals[view].instances = total.y;
      draws.totals[view].triangles = total.z;
    }
    barrier();
  }
}
