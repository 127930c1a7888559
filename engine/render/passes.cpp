#include "render/passes.hpp"

#include <set>

#include "render/pass.hpp"

namespace sprawl {

/// Only this file calls them, so no header declares them. A pass that is switched off does nothing.
using MakePass = std::unique_ptr<Pass>(const PassSetup& setup);

MakePass make_ambient_occlusion_pass;
MakePass make_bloom_pass;
MakePass make_colour_pass;
MakePass make_cull_pass;
MakePass make_decal_pass;
MakePass make_foliage_pass;
MakePass make_game_shader_pass;
MakePass make_glare_pass;
MakePass make_layer_pass;
MakePass make_light_pass;
MakePass make_output_pass;
MakePass make_particle_pass;
MakePass make_shadow_pass;
MakePass make_sky_pass;
MakePass make_smoke_shadow_pass;
MakePass make_tree_pass;
MakePass make_tunnel_pass;
MakePass make_water_pass;
MakePass make_wind_pass;

namespace {

constexpr std::array order{
    make_wind_pass,               //
    make_tunnel_pass,             //
    make_cull_pass,               //
    make_foliage_pass,            //
    make_sky_pass,                //
    make_light_pass,              //
    make_decal_pass,              //
    make_tree_pass,               //
    make_shadow_pass,             //
    make_smoke_shadow_pass,       //
    make_layer_pass,              //
    make_water_pass,              //
    make_game_shader_pass,        //
    make_colour_pass,             //
    make_ambient_occlusion_pass,  //
    make_glare_pass,              //
    make_particle_pass,           //
    make_bloom_pass,              //
    make_output_pass,             //
};

/// What is there before the first pass.
constexpr std::array<std::string_view, 4> brought{"batches", "sky", "noise", "terrain"};

}  // namespace

std::vector<std::unique_ptr<Pass>> make_passes(const PassSetup& setup) {
  std::vector<std::unique_ptr<Pass>> passes;
  std::set<std::string_view> written(brought.begin(), brought.end());
  for (MakePass* const make : order) {
    const PassDeclaration& declared = passes.emplace_back(make(setup))->declaration();
    for (const std::string_view name : declared.reads) {
      if (!written.contains(name)) {
        throw gpu::Failure(fmt::format("the pass '{}' reads '{}', which no pass before it writes",
                                       declared.name, name));
      }
    }
    written.insert_range(declared.writes);
  }
  return passes;
}

}  // namespace sprawl
