#include "render/frame_passes.hpp"

#include "core/profile.hpp"
#include "render/passes.hpp"

namespace sprawl {
namespace {

float altitude_of(const DVec3& eye, DrawnWorld* world) {
  const std::optional<float> ground =
      world != nullptr ? world->terrain().tree().ground_at(from_above(eye)) : std::nullopt;
  return static_cast<float>(eye.y) - ground.value_or(0.0F);
}

/// The bake holds only while the buildings are drawn, and the near plane cuts through none.
Horizon horizon_of(const FrameState& state) {
  const float near_reach =
      state.frame.camera.nearest * glm::length(Vec3(state.views.half_extent(), 1.0F));
  return state.frame.occlusion && !state.contents.hidden.has(Kind::building) &&
                 near_reach <= wall_clearance
             ? state.contents.world->horizon(state.views.eye(), state.detail)
             : Horizon();
}

}  // namespace

FrameSlot::FrameSlot(const gpu::Device& device, std::uint32_t number)
    : index(number),
      recording(device),
      acquired(gpu::make_semaphore(device.handle())),
      totals(device, sizeof(CullTotals) + sizeof(std::uint32_t), gpu::Memory::readback) {}

FramePasses::FramePasses(const gpu::Device& device, const QualitySettings& settings,
                         MeshStore& meshes, ArtLibrary& art, VkFormat picture_format)
    : device_(device),
      settings_(settings),
      bindings_(device, frames_in_flight, settings.shading),
      slots_(device, settings.anisotropy),
      environment_(device),
      terrain_(device),
      passes_(make_passes({device, bindings_, settings_, meshes, art,
                           device.samples_up_to(settings.samples), picture_format})) {}

void FramePasses::attach(const std::shared_ptr<const CookedWorld>& world) {
  terrain_.clear();
  for (const std::unique_ptr<Pass>& pass : passes_) {
    pass->attach(world);
  }
}

void FramePasses::take_changes(Scene& scene, float tick_fraction) {
  environment_.take_changes(scene);
  for (const std::unique_ptr<Pass>& pass : passes_) {
    pass->take_changes(scene, tick_fraction);
  }
}

Result<> FramePasses::load(gpu::Recording& recording, const FrameContents& contents,
                           const DVec3& eye, bool wait) {
  Result<> all;
  for (const std::unique_ptr<Pass>& pass : passes_) {
    if (Result<> loaded = pass->load(recording, contents, eye, wait); !loaded && all) {
      all = std::move(loaded);
    }
  }
  return all;
}

bool FramePasses::settled() const {
  return std::ranges::all_of(passes_, &Pass::settled);
}

const Batches& FramePasses::pick(const Views& views, const FrameContents& contents, float detail) {
  SPRAWL_ZONE("pick sectors");
  batches_.clear();
  contents.art.list_meshes(batches_);
  contents.entities.pick(views, batches_);
  if (contents.world != nullptr) {
    contents.world->pieces().pick(views, detail, contents.hidden, batches_);
  }
  return batches_;
}

void FramePasses::resize(IVec2 size) {
  device_.wait_until_idle();
  targets_ = Targets(device_, device_.samples_up_to(settings_.samples), size);
  for (const std::unique_ptr<Pass>& pass : passes_) {
    pass->resize(size);
  }
}

void FramePasses::bring(FrameState& state) {
  using enum gpu::Sampling;
  slots_.begin(state.recording);
  environment_.put(state.recording, slots_, state.views, settings_, state.frame);
  slots_.put("radiance", 17, targets_.radiance, linear);
  slots_.put("depth", 18, targets_.depth, nearest);
  if (DrawnWorld* world = state.contents.world) {
    slots_.put("terrain heights", 15, world->terrain().heights(), nearest);
    slots_.put("terrain surface", 16, world->terrain().surface(), linear);
    const Horizon baked = settings_.occlusion.baked ? horizon_of(state) : Horizon();
    slots_.put(8, state.recording.scratch_with(std::span(&baked, 1)));
    state.statistics.counts.push_back({"horizon_rings", baked.rings});
    terrain_.pick(state.recording, world->terrain().tree(), state.views,
                  settings_.shadows.cast_by_terrain ? state.views.count() : 1,
                  static_cast<float>(targets_.radiance.size().y) * state.detail,
                  settings_.stream.horizon, baked);
  }
  pick(state.views, state.contents, state.detail);
}

void FramePasses::record(FrameSlot& slot, const Frame& frame, const FrameContents& contents,
                         const Governor& governor, gpu::Image& picture) {
  gpu::Recording& recording = slot.recording;
  const float detail = governor.detail();
  if (const IVec2 size = governor.shaded_size(picture.size()); targets_.radiance.size() != size) {
    resize(size);
  }
  environment_.set_light(recording, frame);
  Views views(frame.camera, picture.size());
  const float altitude = altitude_of(views.eye(), contents.world);
  views.add_cascades(settings_.shadows, environment_.daylight().to_light, altitude, detail,
                     &shadow_grids_);
  if (settings_.ambient_occlusion && !frame.studio) {
    views.add_overhead(altitude);
  }
  const TextureStore& textures = contents.art.textures();
  if (std::exchange(slot.texture_version, textures.version()) != textures.version()) {
    bindings_.fill_table(slot.index, textures.table());
  }

  RenderStatistics& statistics = slot.statistics.emplace(
      RenderStatistics{.detail = detail, .shaded_size = targets_.radiance.size()});
  FrameState state{recording, frame,       contents,   views,    environment_.daylight(),
                   detail,    batches_,    terrain_,   targets_, picture,
                   slots_,    slot.totals, statistics, passes_};
  std::memset(slot.totals.data() + sizeof(CullTotals), 0, sizeof(std::uint32_t));
  bring(state);
  for (const std::unique_ptr<Pass>& pass : passes_) {
    pass->prepare(state);
  }
  slots_.bind(recording, bindings_, slot.index);
  recording.end_pass("uploads");
  for (const std::unique_ptr<Pass>& pass : passes_) {
    if (pass->record(state)) {
      slots_.finish_writing(recording, pass->declaration().writes);
      recording.end_pass(pass->declaration().name);
    }
  }
  statistics.terrain_triangles = terrain_.triangles();
  statistics.triangles += terrain_.triangles();
  statistics.draw_calls = recording.draw_calls();
  statistics.uploaded_bytes = recording.scratch_bytes();
}

}  // namespace sprawl
