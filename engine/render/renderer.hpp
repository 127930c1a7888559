// Draws a cooked world and a scene, in a window or offscreen. It never changes the simulation.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/mesh.hpp"
#include "core/png.hpp"
#include "render/camera.hpp"
#include "render/quality.hpp"
#include "world/sector_lists.hpp"

namespace sprawl {

class ArtSource;
class CookedWorld;
class GameShaders;
class Scene;
class Window;
struct Overlay;
struct ParticlePicture;

inline constexpr int largest_picture_side = 8192;  ///< Pixels.

struct RendererOptions {
  Window* window = nullptr;  ///< Must outlive the renderer. Null draws offscreen.
  IVec2 size{1280, 720};     ///< Pixels, offscreen. A window's own size is followed.
  /// Left out, a window's suits the device. Offscreen it is `medium`, whatever the machine.
  std::optional<Quality> quality;
  std::optional<QualityLevels> levels;      ///< Replaces the built-in ones.
  std::optional<QualitySettings> settings;  ///< Replaces those of `quality`.
  bool validation = false;  ///< Needs the Khronos validation layer. SPRAWL_VALIDATE=1 sets it too.
  /// For measuring: a window neither waits for the display, nor shades fewer pixels to keep up.
  bool flat_out = false;
};

/// A pair of them, as one beam. They shine at night.
struct Headlamps {
  DVec3 position{};  ///< World metres.
  Vec3 ahead{};      ///< Of unit length; zero if there are none.
};

/// Darkens the ground under one vehicle, where the sky cannot reach, so that it does not seem to
/// float in the shade.
struct ContactShadow {
  DVec3 position{};  ///< World metres, on the ground.
  Quat rotation = no_rotation;
  Vec2 half_size{};  ///< Metres across and along; zero if there is none.
};

/// One pixel wide, and faint where something is in front of it.
struct DebugLine {
  DVec3 from{};  ///< World metres.
  DVec3 to{};
  Colour colour;
};

struct Frame {
  Camera camera;
  float hour = 15.5F;    ///< Solar time of day, 0 to 24.
  double seconds = 0.0;  ///< A clock for ripples.
  const Overlay* overlay = nullptr;
  Headlamps headlamps;
  ContactShadow contact_shadow;
  bool studio = false;  ///< White light and a plain background, instead of the hour's.
  std::span<const DebugLine> lines;
  const ParticlePicture* particles = nullptr;  ///< As this camera sees them.
  const GameShaders* shaders = nullptr;
  bool occlusion = true;  ///< Whether what is hidden behind other things is left out.
};

struct Timing {
  std::string name;
  float milliseconds = 0.0F;
  std::uint32_t draw_calls = 0;  ///< Of a pass.
  std::uint32_t triangles = 0;   ///< Of a pass, as the device counts them.
};

struct Count {
  std::string name;
  std::uint64_t number = 0;
};

/// Of the latest frame that the GPU has finished.
struct RenderStatistics {
  std::vector<Timing> passes;        ///< On the GPU.
  float submit_milliseconds = 0.0F;  ///< On the processor, without waiting.
  float detail = 1.0F;               ///< Below 1 while the triangle budget holds detail back.
  IVec2 shaded_size{};               ///< Pixels.
  std::uint32_t instances = 0;       ///< In view, after culling.
  std::uint32_t triangles = 0;       ///< Terrain and shadows included.
  std::uint32_t mesh_triangles = 0;  ///< That the camera sees.
  std::uint32_t terrain_triangles = 0;
  std::uint32_t shadow_triangles = 0;  ///< Of meshes.
  std::uint32_t draw_calls = 0;
  std::uint64_t uploaded_bytes = 0;
  std::uint64_t mesh_bytes = 0;
  std::uint64_t texture_bytes = 0;
  std::uint64_t terrain_bytes = 0;
  std::uint64_t device_bytes = 0;       ///< All that the renderer has allocated.
  std::uint32_t validation_errors = 0;  ///< Since the renderer was made.
  std::vector<Count> counts;            ///< What the passes have to tell.

  [[nodiscard]] float gpu_milliseconds() const;
};

class Renderer {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Renderer>> create(const RendererOptions& options);

  struct Parts;
  explicit Renderer(std::unique_ptr<Parts> parts);
  ~Renderer();

  /// Streams the world's ground and buildings round the camera, and takes meshes from its art.
  /// It drops all that it held of an earlier world and scene, so `take_changes` may get a new one.
  [[nodiscard]] Result<> attach(std::shared_ptr<const CookedWorld> world);
  /// The same for art with no world.
  [[nodiscard]] Result<> attach_art(std::shared_ptr<const ArtSource> art);

  /// Gives entities a mesh to name besides those of the world's art. The name must be new.
  [[nodiscard]] Result<> add_mesh(const std::string& name, const Mesh& mesh);

  /// Tells the scene where it is seen from and at what quality, which picks its levels of detail
  /// and how often far animators are posed. Call it before `take_changes`.
  void set_viewer(Scene& scene, const Camera& camera);

  /// Takes what has changed among the scene's drawn entities. Call it before each frame. They are
  /// drawn `tick_fraction` of the way from the tick before to the last.
  [[nodiscard]] Result<> take_changes(Scene& scene, float tick_fraction = 1.0F);

  /// Until the next call, leaves out these entities, and the world's own buildings and placed
  /// objects if `kinds` has them. Follows `take_changes`.
  void hide(Kinds kinds, std::span<const Entity> entities);

  /// Waits until all that `camera` would see is loaded at its final detail.
  [[nodiscard]] Result<> load_view(const Camera& camera);

  /// Starts a frame, and presents it if there is a window.
  [[nodiscard]] Result<> draw(const Frame& frame);

  /// Draws a frame and waits for its picture. It is not presented.
  [[nodiscard]] Result<Picture> capture(const Frame& frame);

  /// For each pixel that the last frame shaded, in rows from the top: the metres along the view to
  /// what it shows, or infinity for the sky. Waits for the frame.
  [[nodiscard]] Result<std::vector<float>> read_depths();

  /// Waits for the frames that were started, so that `statistics` describes the last.
  [[nodiscard]] Result<> finish();

  /// Does only the processor's share of culling, which `draw` does too. Returns the number of
  /// instances that it leaves for the GPU to test.
  std::uint32_t pick_sectors(const Camera& camera);

  /// Offscreen only.
  void resize(IVec2 size);

  [[nodiscard]] IVec2 size() const;
  [[nodiscard]] Quality quality() const;
  [[nodiscard]] const QualitySettings& settings() const;
  [[nodiscard]] std::string_view device_name() const;
  /// Whether the processor stands in for a GPU.
  [[nodiscard]] bool is_software() const;
  [[nodiscard]] const RenderStatistics& statistics() const;

 private:
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl
