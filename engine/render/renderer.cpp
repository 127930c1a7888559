#include "render/renderer.hpp"

#include <chrono>

#include "animation/postures.hpp"
#include "combat/stumps.hpp"
#include "core/profile.hpp"
#include "gpu/swapchain.hpp"
#include "platform/environment.hpp"
#include "platform/window.hpp"
#include "render/frame_passes.hpp"
#include "render/game_shaders.hpp"
#include "render/quality_file.hpp"
#include "scene/cases.hpp"
#include "scene/lod.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

Result<> check_size(IVec2 size) {
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest_picture_side) {
    return fail("cannot draw {} x {} pixels: each side must be from 1 to {}", size.x, size.y,
                largest_picture_side);
  }
  return {};
}

DeviceClass class_of(const gpu::Device& device) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(device.physical(), &memory);
  VkDeviceSize largest = 0;
  for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps).first(memory.memoryHeapCount)) {
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) {
      largest = std::max(largest, heap.size);
    }
  }
  return {device.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
          static_cast<std::uint32_t>(largest / 1'000'000)};
}

Quality first_quality(const gpu::Device& device, const Window* window,
                      const QualityLevels& levels) {
  if (window == nullptr) {
    return Quality::medium;
  }
  return device.is_software() ? Quality::software : quality_for(class_of(device), levels);
}

Picture picture_from(const gpu::Buffer& texels, IVec2 size, VkFormat format) {
  const int red = format == VK_FORMAT_B8G8R8A8_UNORM ? 2 : 0;
  Picture picture{size.x, size.y};
  picture.rgb.reserve(texels.size() / 4 * 3);
  for (std::size_t texel = 0; texel < texels.size(); texel += 4) {
    for (const int channel : {red, 1, 2 - red}) {
      picture.rgb.push_back(std::to_integer<std::uint8_t>(texels.data()[texel + channel]));
    }
  }
  return picture;
}

}  // namespace

float RenderStatistics::gpu_milliseconds() const {
  float sum = 0.0F;
  for (const Timing& pass : passes) {
    sum += pass.milliseconds;
  }
  return sum;
}

struct Renderer::Parts {
  Parts(const RendererOptions& options, const QualityLevels& levels)
      : window(options.window),
        flat_out(options.flat_out),
        offscreen_size(options.size),
        device(window, options.validation || environment_flag("SPRAWL_VALIDATE")),
        quality(options.quality.value_or(first_quality(device, window, levels))),
        settings(options.settings.value_or(levels[std::to_underlying(quality)])),
        swapchain(window != nullptr ? std::make_unique<gpu::Swapchain>(device, !flat_out)
                                    : nullptr),
        format(swapchain ? swapchain->format() : VK_FORMAT_R8G8B8A8_UNORM),
        meshes(device, settings.stream.mesh_memory),
        passes(device, settings, meshes, art, format) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { device.wait_until_idle(); }

  [[nodiscard]] FrameContents contents() const { return {art, entities, world.get(), hidden}; }

  void detach() {
    device.wait_until_idle();
    passes.attach(nullptr);
    world.reset();
    entities.forget_scene();
  }

  /// Waits for the slot's last frame, and takes its figures.
  void collect(FrameSlot& slot) {
    const std::vector<gpu::PassTime> times = slot.recording.wait();
    if (slot.statistics) {
      statistics = *std::exchange(slot.statistics, std::nullopt);
      for (const gpu::PassTime& time : times) {
        statistics.passes.push_back(
            {time.name, time.milliseconds, time.draw_calls, time.triangles});
      }
      CullTotals totals;
      std::memcpy(totals.data(), slot.totals.data(), sizeof totals);
      add_totals(totals, statistics);
      std::uint32_t foliage = 0;  // The foliage pass leaves its triangles after the totals.
      std::memcpy(&foliage, slot.totals.data() + sizeof totals, sizeof foliage);
      statistics.triangles += foliage;
      statistics.counts.push_back({"foliage_triangles", foliage});
      over_budget = governor.take_triangles(statistics.triangles, statistics.detail);
      if (window != nullptr && window->size().x > 0 && !flat_out) {
        governor.take_time(statistics.gpu_milliseconds(), window->size());
      }
    }
    statistics.mesh_bytes = meshes.bytes_used();
    statistics.texture_bytes = art.textures().bytes_used();
    statistics.terrain_bytes = world ? world->terrain().bytes() : 0;
    statistics.device_bytes = device.allocated_bytes();
    statistics.validation_errors = device.instance().validation_errors();
  }

  [[nodiscard]] FrameSlot& next_slot() {
    FrameSlot& slot = slots[slots_taken++ % frames_in_flight];
    collect(slot);
    return slot;
  }

  void finish() {
    for (std::uint32_t count = 0; count < frames_in_flight; ++count) {
      collect(slots[(slots_taken + count) % frames_in_flight]);
    }
  }

  /// Begins the slot's recording, which must be submitted even if this fails.
  [[nodiscard]] Result<> upload(FrameSlot& slot, const DVec3& eye, bool wait) {
    SPRAWL_ZONE("upload");
    slot.recording.begin();
    const Result<> streamed = world ? world->update(slot.recording, eye, wait) : Result<>();
    const Result<> loaded = passes.load(slot.recording, contents(), eye, wait);
    const Result<> read = art.update(slot.recording, wait);  // After all have asked for theirs.
    entities.upload(slot.recording);
    if (world) {
      world->pieces().note_arrivals();
      world->pieces().hide_gone(slot.recording);
    }
    SPRAWL_TRY(streamed);
    return loaded ? read : loaded;
  }

  [[nodiscard]] Result<> record(FrameSlot& slot, const Frame& frame, gpu::Image& picture) {
    const auto start = std::chrono::steady_clock::now();
    entities.set_apart(frame.shaders != nullptr ? frame.shaders->entities()
                                                : std::span<const ShadedEntity>());
    Result<> uploaded = upload(slot, frame.camera.position, false);
    nearest = frame.camera.nearest;
    passes.record(slot, frame, contents(), governor, picture);
    slot.statistics->submit_milliseconds =
        std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
    return uploaded;
  }

  [[nodiscard]] gpu::Image& offscreen_of(IVec2 size) {
    if (offscreen.size() != size) {
      device.wait_until_idle();
      offscreen = gpu::Image(
          device, {size, format,
                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                       VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    }
    return offscreen;
  }

  Window* window;
  bool flat_out;
  IVec2 offscreen_size;
  gpu::Device device;
  Quality quality;
  QualitySettings settings;
  std::unique_ptr<gpu::Swapchain> swapchain;
  VkFormat format;
  gpu::Image offscreen;
  std::array<FrameSlot, frames_in_flight> slots{{{device, 0}, {device, 1}}};
  std::uint64_t slots_taken = 0;
  MeshStore meshes;
  ArtLibrary art{device, meshes, quality, settings};
  SceneInstances entities{device};
  std::unique_ptr<DrawnWorld> world;
  Kinds hidden;
  std::optional<Vec3> viewer;  ///< In the scene, for the next changes.
  FramePasses passes;
  /// A window cannot draw a frame again, so it starts well within its budget.
  Governor governor{settings.budget, window != nullptr ? 0.3F : 1.0F};
  bool over_budget = false;  ///< Of the frame in `statistics`.
  float nearest = 0.0F;      ///< Of the last frame's camera.
  RenderStatistics statistics;
};

Result<std::unique_ptr<Renderer>> Renderer::create(const RendererOptions& options) {
  SPRAWL_TRY(check_size(options.size));
  const Result<QualityLevels> levels = options.levels ? *options.levels : read_quality_levels();
  SPRAWL_TRY(levels);
  return gpu::guarded([&]() -> Result<std::unique_ptr<Renderer>> {
    return std::make_unique<Renderer>(std::make_unique<Parts>(options, *levels));
  });
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

Result<> Renderer::attach(std::shared_ptr<const CookedWorld> world) {
  return gpu::guarded([&] {
    parts_->detach();
    parts_->world = std::make_unique<DrawnWorld>(parts_->device, world, parts_->meshes, parts_->art,
                                                 parts_->settings);
    Result<> attached = parts_->art.attach(world, world->manifest().prefabs);
    parts_->passes.attach(world);
    return attached;
  });
}

Result<> Renderer::attach_art(std::shared_ptr<const ArtSource> art) {
  return gpu::guarded([&] {
    parts_->detach();
    return parts_->art.attach(std::move(art), {});
  });
}

Result<> Renderer::add_mesh(const std::string& name, const Mesh& mesh) {
  return parts_->art.add(name, mesh);
}

void Renderer::hide(Kinds kinds, std::span<const Entity> entities) {
  parts_->hidden = kinds;
  parts_->entities.hide(entities);
}

void Renderer::set_viewer(Scene& scene, const Camera& camera) {
  parts_->viewer = camera.position - scene.origin();
  scene.resource<LodLevels>().set_viewer(
      {*parts_->viewer, camera.zoom(), parts_->settings.lod_scale});
  set_quality_tier(scene, tier_of(quality()));
}

Result<> Renderer::take_changes(Scene& scene, float tick_fraction) {
  update_postures(scene, {tick_fraction, std::exchange(parts_->viewer, std::nullopt)});
  if (parts_->world && scene.has_resource<Stumps>()) {
    parts_->world->pieces().set_gone(scene.resource<Stumps>().gone());
  }
  parts_->passes.take_changes(scene, tick_fraction);
  return parts_->entities.take_changes(scene, tick_fraction, parts_->art);
}

Result<> Renderer::load_view(const Camera& camera) {
  return gpu::guarded([&]() -> Result<> {
    do {
      FrameSlot& slot = parts_->next_slot();
      const Result<> uploaded = parts_->upload(slot, camera.position, true);
      slot.recording.submit();
      SPRAWL_TRY(uploaded);
    } while (!parts_->art.settled() || !parts_->passes.settled() ||
             (parts_->world && !parts_->world->settled()));
    return {};
  });
}

Result<> Renderer::draw(const Frame& frame) {
  SPRAWL_ZONE("draw");
  return gpu::guarded([&]() -> Result<> {
    FrameSlot& slot = parts_->next_slot();
    gpu::Swapchain* swapchain = parts_->swapchain.get();
    if (swapchain == nullptr) {
      SPRAWL_TRY(check_size(size()));
      Result<> recorded = parts_->record(slot, frame, parts_->offscreen_of(size()));
      slot.recording.submit();
      return recorded;
    }
    gpu::Image* picture = size().x > 0 ? swapchain->acquire(size(), *slot.acquired) : nullptr;
    if (picture == nullptr) {
      Result<> uploaded = parts_->upload(slot, frame.camera.position, false);
      slot.recording.submit();
      return uploaded;
    }
    Result<> recorded = parts_->record(slot, frame, *picture);
    picture->use_as(slot.recording.commands(), gpu::Use::presented);
    slot.recording.submit(*slot.acquired, swapchain->drawn());
    swapchain->present();
    return recorded;
  });
}

Result<Picture> Renderer::capture(const Frame& frame) {
  return gpu::guarded([&]() -> Result<Picture> {
    const IVec2 pixels = size().x > 0 ? size() : parts_->offscreen_size;
    SPRAWL_TRY(check_size(pixels));
    gpu::Image& picture = parts_->offscreen_of(pixels);
    const gpu::Buffer texels(parts_->device, std::size_t{4} * pixels.x * pixels.y,
                             gpu::Memory::readback);
    do {
      FrameSlot& slot = parts_->next_slot();
      const Result<> recorded = parts_->record(slot, frame, picture);
      slot.recording.download(picture, texels);
      slot.recording.submit();
      parts_->finish();
      SPRAWL_TRY(recorded);
    } while (parts_->over_budget);
    return picture_from(texels, pixels, parts_->format);
  });
}

Result<std::vector<float>> Renderer::read_depths() {
  require(parts_->nearest > 0.0F, "a frame was drawn");
  return gpu::guarded([&]() -> Result<std::vector<float>> {
    gpu::Image& image = parts_->passes.depth();
    std::vector<float> depths(static_cast<std::size_t>(image.size().x) * image.size().y);
    const gpu::Buffer texels(parts_->device, depths.size() * sizeof(float), gpu::Memory::readback);
    gpu::Recording& recording = parts_->next_slot().recording;
    recording.begin();
    recording.download(image, texels);
    recording.submit();
    parts_->finish();
    std::memcpy(depths.data(), texels.data(), texels.size());
    for (float& depth : depths) {
      depth = parts_->nearest / depth;
    }
    return depths;
  });
}

Result<> Renderer::finish() {
  return gpu::guarded([&]() -> Result<> {
    parts_->finish();
    return {};
  });
}

std::uint32_t Renderer::pick_sectors(const Camera& camera) {
  return parts_->passes.pick(Views(camera, size()), parts_->contents(), parts_->governor.detail())
      .candidates[0];
}

void Renderer::resize(IVec2 size) {
  parts_->offscreen_size = size;
}

IVec2 Renderer::size() const {
  return parts_->window != nullptr ? parts_->window->size() : parts_->offscreen_size;
}

Quality Renderer::quality() const {
  return parts_->quality;
}

const QualitySettings& Renderer::settings() const {
  return parts_->settings;
}

std::string_view Renderer::device_name() const {
  return parts_->device.properties().deviceName;
}

bool Renderer::is_software() const {
  return parts_->device.is_software();
}

const RenderStatistics& Renderer::statistics() const {
  return parts_->statistics;
}

}  // namespace sprawl
