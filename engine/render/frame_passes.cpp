#include "render/frame_passes.hpp"

#include "core/profile.hpp"

namespace sprawl {
namespace {

constexpr std::uint32_t texture_count = 13;

float altitude_of(const DVec3& eye, DrawnWorld* world) {
  const std::optional<float> ground =
      world != nullptr ? world->terrain().tree().ground_at(from_above(eye)) : std::nullopt;
  return static_cast<float>(eye.y) - ground.value_or(0.0F);
}

}  // namespace

FrameSlot::FrameSlot(const gpu::Device& device, std::uint32_t number)
    : index(number),
      recording(device),
      acquired(gpu::make_semaphore(device.handle())),
      totals(device, sizeof(CullTotals), gpu::Memory::readback) {}

FramePasses::FramePasses(const gpu::Device& device, const QualitySettings& settings,
                         const MeshStore& meshes, VkFormat picture_format)
    : device_(device),
      meshes_(meshes),
      settings_(settings),
      bindings_(device, texture_count, frames_in_flight),
      nearest_(gpu::make_sampler(device, gpu::Sampling::nearest)),
      linear_(gpu::make_sampler(device, gpu::Sampling::linear)),
      tiled_(gpu::make_sampler(device, gpu::Sampling::tiled, settings.anisotropy)),
      comparing_(gpu::make_sampler(device, gpu::Sampling::shadow)),
      environment_(device),
      targets_(device, settings, IVec2(1), picture_format),
      terrain_(device),
      cull_(device, bindings_, meshes),
      shadows_(device, bindings_, settings.shadows),
      colour_(bindings_, device.samples_up_to(settings.samples)),
      occlusion_(bindings_),
      particles_(device, bindings_),
      output_(device, bindings_, picture_format) {}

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

void FramePasses::bind(FrameSlot& slot, const gpu::Scratch& uniforms, DrawnWorld* world) {
  // Without a world no terrain is drawn, and any texture will do in its place.
  VkImageView heights = environment_.noise().view();
  VkImageView surface = heights;
  if (world != nullptr) {
    world->terrain().heights().use_as(slot.recording.commands(), gpu::Use::sampled);
    world->terrain().surface().use_as(slot.recording.commands(), gpu::Use::sampled);
    heights = world->terrain().heights().view();
    surface = world->terrain().surface().view();
  }
  targets_.occlusion.use_as(slot.recording.commands(), gpu::Use::sampled);
  particles_.billows().use_as(slot.recording.commands(), gpu::Use::sampled);
  particles_.smoke_map().use_as(slot.recording.commands(), gpu::Use::sampled);
  // In the order of their bindings in shaders/frame.glsl.
  const std::array<gpu::Texture, texture_count> textures{{
      {environment_.sky().view(), *linear_},
      {environment_.noise().view(), *tiled_},
      {shadows_.cascades().view(), *comparing_},
      {heights, *nearest_},
      {surface, *linear_},
      {targets_.radiance.view(), *linear_},
      {targets_.depth.view(), *nearest_},
      {targets_.noisy_occlusion.view(), *nearest_},
      {targets_.occlusion.view(), *linear_},
      {targets_.toned.view(), *linear_},
      {environment_.lamps().view(), *nearest_},
      {particles_.billows().view(), *tiled_},
      {particles_.smoke_map().view(), *linear_},
  }};
  bindings_.bind(slot.recording, slot.index, uniforms, textures);
}

void FramePasses::record(FrameSlot& slot, const Frame& frame, const FrameContents& contents,
                         const Governor& governor, gpu::Image& picture) {
  gpu::Recording& recording = slot.recording;
  const float detail = governor.detail();
  if (const IVec2 size = governor.shaded_size(picture.size()); targets_.radiance.size() != size) {
    device_.wait_until_idle();
    targets_ = Targets(device_, settings_, size, picture.format());
  }
  environment_.set_light(recording, frame);
  environment_.light_lamps(recording,
                           contents.world != nullptr ? &contents.world->pieces() : nullptr,
                           frame.camera.position);
  Views views(frame.camera, picture.size());
  views.add_cascades(settings_.shadows, environment_.to_light(),
                     altitude_of(views.eye(), contents.world), detail);
  const TextureStore& textures = contents.art.textures();
  if (std::exchange(slot.texture_version, textures.version()) != textures.version()) {
    bindings_.fill_table(slot.index, textures.table());
  }
  bind(slot, environment_.uniforms(recording, views, settings_, frame), contents.world);
  if (contents.world != nullptr) {
    terrain_.pick(recording, contents.world->terrain().tree(), views,
                  settings_.shadows.cast_by_terrain ? views.count() : 1,
                  static_cast<float>(targets_.radiance.size().y) * detail,
                  settings_.stream.horizon);
  }
  recording.end_pass("uploads");

  cull_.record(recording, pick(views, contents, detail), views.count(),
               settings_.lod_scale * detail * frame.camera.zoom(), slot.totals);
  const DrawConstants constants{.meshes = meshes_.records(),
                                .palettes = contents.entities.palettes()};
  shadows_.record(recording, views.count(), cull_, terrain_, constants);
  particles_.record_shadows(recording, frame.particles);
  colour_.record(recording, targets_, cull_, terrain_, constants, frame);
  if (settings_.ambient_occlusion) {
    occlusion_.record(recording, targets_);
  }
  particles_.record(recording, targets_, frame.particles);
  output_.record(recording, targets_, picture, settings_.ambient_occlusion, frame.overlay);

  slot.statistics = {.detail = detail,
                     .shaded_size = targets_.radiance.size(),
                     .triangles = terrain_.triangles(),
                     .terrain_triangles = terrain_.triangles(),
                     .draw_calls = recording.draw_calls(),
                     .uploaded_bytes = recording.scratch_bytes()};
}

}  // namespace sprawl
