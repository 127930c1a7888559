// The plug-in of tests/python/test_plugins.py. It uses what docs/plugins.md promises and the
// example does not, so a line here that stops compiling is a broken promise. TRIAL names a mistake
// to make.
#include <sprawl/plugin.hpp>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <stdexcept>

static_assert(SPRAWL_VERSION_MAJOR * 10'000 + SPRAWL_VERSION_MINOR * 100 + SPRAWL_VERSION_PATCH >=
              100);

namespace trials {

using namespace sprawl;

enum class Mood : std::uint8_t { calm, cross };

/// Counts down, and then tells its parent's gauge and vanishes.
struct Fuse {
  std::int32_t ticks = 10;
  Entity gauge = no_entity;
};

struct Burnt {
  Entity gauge;
};

/// Shows what the systems have seen.
struct Gauge {
  std::int32_t lit = 0;
  std::int32_t burnt = 0;
  std::int32_t visits = 0;
  float pedals = 0.0F;
  float seconds = 0.0F;
  Vec3 place{};
  Quat turn = no_rotation;
  Colour colour = Colour::hex(0x102030);
  std::vector<float> list;
  std::string note;
  Mood mood = Mood::calm;
  StableId ash = 0;
};

void burn(View<Fuse> fuses, const Transforms& transforms, Events<Burnt>& burnt,
          Commands& commands) {
  for (auto [entity, fuse] : fuses) {
    fuse.gauge = transforms.parent(entity);
    if (--fuse.ticks == 0) {
      burnt.push({fuse.gauge});
      commands.destroy(entity);
    }
  }
}

void leave_ash(Scene& scene, Entity gauge) {
  const Pose pose{.position = scene.transforms().world(gauge).apply({0.0F, 1.0F, 0.0F})};
  const Entity ash = scene.create({.pose = pose});
  if (const Result<> named = write_field(scene, ash, "name", "text", {.text = "ash"}); !named) {
    log_warning("{}", named.error().message);
  }
  scene.edit<Gauge>(gauge, [&](Gauge& edited) {
    edited.ash = scene.id_of(ash);
    edited.note = read_field(scene, scene.find(edited.ash), "name", "text")->text;
    edited.place = scene.world_position(ash);
  });
}

void count(View<Gauge> gauges, const Matches<Fuse>& fuses, Inbox<Burnt> burnt,
           Inbox<TriggerEvent> visits, Commands& commands) {
  for (auto [entity, gauge] : gauges) {
    gauge.lit += static_cast<std::int32_t>(fuses.entered.size());
  }
  for (const Burnt& event : burnt) {
    if (gauges.contains(event.gauge)) {
      ++gauges.get<Gauge>(event.gauge).burnt;
      commands.defer([event](Scene& scene) { leave_ash(scene, event.gauge); });
    }
  }
  for (const TriggerEvent& visit : visits) {
    if (visit.entered && visit.other != no_entity && gauges.contains(visit.trigger)) {
      ++gauges.get<Gauge>(visit.trigger).visits;
    }
  }
}

void watch_players(View<Gauge> gauges, const Players& players, const Clock& clock) {
  for (auto [entity, gauge] : gauges) {
    gauge.seconds = static_cast<float>(clock.seconds());
    gauge.pedals = 0.0F;
    for (const Player& player : players.all()) {
      gauge.pedals += player.input.throttle() - player.input.brake() + player.input.steer();
    }
  }
}

/// Compiled, and never called.
void use_the_rest(Scene& scene, Commands& commands, const Matches<Fuse>& fuses) {
  Transforms& transforms = scene.transforms();
  for (const auto& [entity, fuse] : fuses.left) {
    const Pose pose{transforms.local(entity).forward(), no_rotation, 1.0F};
    transforms.set_local(entity, pose);
    transforms.set_position(entity, pose.up() + Vec3(scene.origin()));
    transforms.teleport(transforms.parent(entity), pose);
    if (scene.alive(entity) && scene.has<Fuse>(entity)) {
      commands.add(entity, scene.get<Fuse>(entity));
      commands.remove<Fuse>(entity);
      commands.create(NewEntity{.pose = pose, .parent = entity}, Fuse{});
      scene.add(entity, fuse);
      scene.remove<Fuse>(entity);
      remove_component(scene, entity, "body");
      scene.destroy(scene.players().all().front().body);
    }
  }
  log_note("{} {}", scene.clock().ticks / ticks_per_second, scene.players().all().front().focus.x);
}

/// A textured triangle, or the mistake that the file names.
Result<ImportedModel> read_trial(std::span<const std::byte> file) {
  const std::string_view wish(reinterpret_cast<const char*>(file.data()), file.size());
  ImportedPart part{.name = "sheet",
                    .positions = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}},
                    .normals = std::vector(3, Vec3(0, 0, 1)),
                    .uvs = {Vec2(0, 1), Vec2(1, 1), Vec2(0, 0)},
                    .indices = {0, 1, wish == "index" ? 3U : 2U},
                    .colour = Colour{255, 255, 255, 128},
                    .texture = "sheet.png",
                    .metallic = 0.5F,
                    .roughness = wish == "rough" ? 2.0F : 0.5F};
  if (wish == "crash") {
    std::abort();
  } else if (wish == "nan") {
    part.positions[1].y = std::numeric_limits<float>::quiet_NaN();
  } else if (wish == "normals") {
    part.normals.pop_back();
  } else if (wish == "nothing") {
    return ImportedModel{};
  }
  return ImportedModel{{part}};
}

/// Records a steady level: on the left while its own sound plays, and on the right always.
class Level final : public SoundBackend {
 public:
  [[nodiscard]] std::vector<std::string> own_sounds() const override { return {"bank/hum"}; }
  void start(VoiceId voice, const VoiceSource& source, const VoiceState& /*state*/) override {
    if (source.name == "bank/hum") {
      humming_.insert(voice);
    }
  }
  void change(VoiceId /*voice*/, const VoiceState& /*state*/) override {}
  [[nodiscard]] bool finished(VoiceId /*voice*/) const override { return false; }
  void stop(VoiceId voice) override { humming_.erase(voice); }
  void update(const SoundListener& /*listener*/) override {}
  void render(std::span<float> samples) override {
    for (std::size_t index = 0; index < samples.size(); index += 2) {
      samples[index] = humming_.empty() ? 0.0F : 0.25F;
      samples[index + 1] = -0.125F;
    }
  }

 private:
  std::set<VoiceId> humming_;
};

void make_mistake(Plugin& plugin, std::string_view mistake) {
  struct Spare {
    bool flag = false;
  };
  if (mistake.starts_with("component ")) {
    plugin.add_component(SchemaOf<Spare>(std::string(mistake.substr(10))));
  } else if (mistake.starts_with("system ")) {
    plugin.add_system(std::string(mistake.substr(7)), Phase::update, burn);
  } else if (mistake.starts_with("importer ")) {
    plugin.add_importer(std::string(mistake.substr(9)), read_trial);
  } else if (mistake == "throw") {
    throw std::runtime_error("no licence key");
  } else if (mistake == "throw in a tick") {
    plugin.add_system("throw", Phase::late, [] { throw std::runtime_error("out of fuses"); });
  }
}

}  // namespace trials

SPRAWL_PLUGIN(plugin) {
  using namespace trials;
  plugin.add_component(SchemaOf<Fuse>("fuse")
                           .field("ticks", &Fuse::ticks, {.min = 0, .saved = true})
                           .field("gauge", &Fuse::gauge));
  plugin.add_component(SchemaOf<Gauge>("gauge")
                           .field("lit", &Gauge::lit)
                           .field("burnt", &Gauge::burnt)
                           .field("visits", &Gauge::visits)
                           .field("pedals", &Gauge::pedals)
                           .field("seconds", &Gauge::seconds)
                           .field("place", &Gauge::place)
                           .field("turn", &Gauge::turn)
                           .field("colour", &Gauge::colour)
                           .field("list", &Gauge::list)
                           .field("note", &Gauge::note)
                           .field("mood", &Gauge::mood, {.choices = {"calm", "cross"}})
                           .field("ash", &Gauge::ash));
  plugin.add_system("burn fuses", Phase::update, burn);
  plugin.add_system("count fuses", Phase::update, count);
  plugin.add_system("watch players", Phase::late, watch_players);
  plugin.add_importer(".Trial", read_trial);
  plugin.set_sound_backend([](const SoundBackendOptions& options) -> std::unique_ptr<SoundBackend> {
    return options.recording ? std::make_unique<Level>() : nullptr;
  });
  if (const char* mistake = std::getenv("TRIAL")) {
    make_mistake(plugin, mistake);
  }
}
