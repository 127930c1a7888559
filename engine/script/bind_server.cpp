// Binds the sharing of a game with clients and with replays, and the keeping of its world.
#include "online/content_digest.hpp"
#include "online/server.hpp"
#include "online/world_rows.hpp"
#include "population/districts.hpp"
#include "replication/recorder.hpp"
#include "script/game_class.hpp"
#include "script/module.hpp"
#include "script/wire_text.hpp"
#include "simulation/world_systems.hpp"

namespace sprawl {
namespace {

/// A game's ledger, and those who read it. It ends when the game's simulation is replaced.
class Sharing {
 public:
  explicit Sharing(const ScriptedGame& scripted)
      : game_(scripted.shared()), generation_(game_->generation()) {
    Scene& scene = scripted.scene();
    const auto& world = game_->world();
    const float radius =
        game_->file().radius > 0.0F ? game_->file().radius : StreamSettings().active_radius;
    ledger_ = &scene.add_resource<Ledger>(
        scene, world ? world->manifest().prefabs : std::vector<std::string>(), radius);
    greeting_ = {game_->file().name, world ? world->info().name : "", game_->folder(),
                 game_->world_folder(), content_digest(game_->folder(), game_->world_folder())};
  }

  void record(const Path& file, const std::string& game_folder, const std::string& world_folder,
              std::uint32_t player, StableId game, std::uint64_t seed) {
    net::ReplayHeader header{greeting_, {player, 0, game, seed, ledger_->catalogue()}};
    header.greeting.game_folder = game_folder;
    header.greeting.world_folder = world_folder;
    recorder_.emplace(take(net::ReplayWriter::create(file, header)));
    ledger_->update();
    take(recorder_->add(*ledger_));
  }

  void listen(const net::Identity& identity, ServerSettings settings, bool guests) {
    Scene& scene = game_->simulation().scene();
    settings.greeting = greeting_;
    settings.greeting.takes_guests = guests ? 1 : 0;
    server_ = take(Server::open(scene, *ledger_, identity, std::move(settings)));
    serve_recipients(scene, *ledger_);
  }

  /// A failure to record ends the recording, and is raised once.
  void after_tick(double now) {
    Result<> recorded;
    if (game_->generation() != generation_) {
      recorded =
          recorder_ ? fail("the replay ends here, since the game has been loaded again") : recorded;
    } else {
      ledger_->note_tick();
      if (game_->simulation().scene().clock().ticks % net::ticks_a_snapshot == 0) {
        ledger_->update();
        recorded = recorder_ ? recorder_->add(*ledger_) : recorded;
      }
      if (server_) {
        server_->send(now);
      }
    }
    if (!recorded) {
      std::ignore = std::exchange(recorder_, std::nullopt)->flush();
      take(recorded);
    }
  }

  void finish() { take(recorder_ ? std::exchange(recorder_, std::nullopt)->flush() : Result<>()); }

  float limit_places(float places) {
    Scene& scene = game_->simulation().scene();
    if (!scene.has_resource<Districts>()) {
      return 1.0F;
    }
    scene.resource<Districts>().limit_places(places);
    return scene.resource<Districts>().share();
  }

  void close() { server_.reset(); }
  [[nodiscard]] Server& server() const {
    if (!server_) {
      throw ScriptFailure("the server has been closed");
    }
    return *server_;
  }

 private:
  std::shared_ptr<Game> game_;
  std::uint64_t generation_;
  Ledger* ledger_ = nullptr;  ///< The scene's.
  net::Greeting greeting_;
  std::optional<Recorder> recorder_;
  std::unique_ptr<Server> server_;
};

nb::list news_of(const Sharing& sharing, double now) {
  nb::list all;
  for (const ServerNews& news : sharing.server().receive(now)) {
    all.append(nb::make_tuple(news.peer, news.address, news.is_local, tuple_of(news.message)));
  }
  return all;
}

nb::dict counts_of(const Sharing& sharing) {
  const ServerCounts& counts = sharing.server().counts();
  nb::dict figures;
  figures["connections"] = sharing.server().connections();
  figures["packets_received"] = counts.packets_in;
  figures["packets_sent"] = counts.packets_out;
  figures["bytes_received"] = counts.bytes_in;
  figures["bytes_sent"] = counts.bytes_out;
  figures["rule_breakers"] = counts.rule_breakers;
  return figures;
}

void bind_sharing(nb::module_& module) {
  using Self = const Sharing&;
  using Peers = const std::vector<net::PeerId>&;
  nb::class_<net::Identity>(module, "Identity")
      .def_static("make", net::Identity::make)
      .def_static("read", [](const Path& chain,
                             const Path& key) { return take(net::Identity::read(chain, key)); })
      .def_static("read_or_make",
                  [](const Path& file) { return take(net::Identity::read_or_make(file)); });
  nb::class_<Sharing>(module, "Sharing")
      .def(nb::init<const ScriptedGame&>())
      .def("record", &Sharing::record)
      .def("listen",
           [](Sharing& self, const net::Identity& identity, const std::string& address,
              std::uint16_t port, std::size_t most_peers, bool guests, double kilobits,
              StableId game, std::uint64_t seed) {
             self.listen(identity,
                         {.listener = {address, port, most_peers},
                          .game = game,
                          .seed = seed,
                          .kilobits = kilobits},
                         guests);
           })
      .def("receive", news_of)
      .def("after_tick", &Sharing::after_tick)
      .def("send", [](Self self, double now) { self.server().send(now); })
      .def("server", &Sharing::server, nb::rv_policy::reference_internal)
      .def("say_farewell", [](Self self, double now) { self.server().send(now, true); })
      .def("limit_places", &Sharing::limit_places)
      .def("finish", &Sharing::finish)
      .def("close", &Sharing::close)
      .def("admit", [](Self self, net::PeerId peer, std::uint32_t player,
                       StableId record) { self.server().admit(peer, PlayerId{player}, record); })
      .def("drop", [](Self self, net::PeerId peer,
                      const std::string& why) { self.server().drop(peer, why); })
      .def("call",
           [](Self self, Peers peers, std::string method, std::string arguments,
              std::uint64_t tick) {
             self.server().tell(peers, net::Call{std::move(method), std::move(arguments), tick});
           })
      .def("chat",
           [](Self self, Peers peers, std::string speaker, std::string text) {
             self.server().tell(peers, net::Chat{std::move(speaker), std::move(text)});
           })
      .def("hide", [](Self self, net::PeerId peer, StableId entity,
                      bool hidden) { self.server().hide(peer, entity, hidden); })
      .def("round_trip", [](Self self, net::PeerId peer) { return self.server().round_trip(peer); })
      .def("port", [](Self self) { return self.server().port(); })
      .def("fingerprint", [](Self self) { return self.server().fingerprint(); })
      .def("counts", counts_of);
}

nb::tuple split_world(WorldSplitter& splitter, const ScriptedGame& game,
                      const std::vector<StableId>& left_out, std::string scripts) {
  std::set<Entity> roots;
  for (const StableId id : left_out) {
    roots.insert(game.scene().find(id));
  }
  SavedGame saved = game.game().simulation().save_world(std::move(roots));
  saved.scripts = std::move(scripts);
  return python_rows(splitter.split(std::move(saved)));
}

/// Gives the scripts' text.
nb::bytes join_world(WorldSplitter& splitter, const ScriptedGame& game, const nb::bytes& head,
                     const std::vector<std::tuple<StableId, nb::bytes>>& trees) {
  WorldRows rows{engine_bytes(head)};
  for (const auto& [id, bytes] : trees) {
    rows.trees.emplace_back(id, engine_bytes(bytes));
  }
  const SavedGame saved = take(splitter.join(rows));
  take(game.game().resume(saved));
  return python_bytes(std::as_bytes(std::span(saved.scripts)));
}

}  // namespace

void bind_server(nb::module_& module) {
  bind_sharing(module);
  nb::class_<WorldSplitter>(module, "WorldSplitter")
      .def(nb::init<>())
      .def("split", split_world)
      .def("join", join_world);
  module.def("content_digest", content_digest);
  module.def("game_facts", [](const ScriptedGame& scripted) {
    const Game& game = scripted.game();
    return nb::make_tuple(game.file().name, game.world() ? game.world()->info().name : "",
                          game.world_folder());
  });
  module.def("world_span", [](const ScriptedGame& scripted) {
    const auto& world = scripted.game().world();
    const DVec2 size = world ? world->info().tiles.area().size() : DVec2();
    return std::max(size.x, size.y);
  });
  module.def("system_seconds", [](const ScriptedGame& game) {
    nb::dict seconds;
    for (const SystemTime& system : game.scene().system_times()) {
      seconds[system.name.c_str()] = system.seconds;
    }
    return seconds;
  });
  module.def("entity_count", [](const ScriptedGame& game) { return game.scene().entity_count(); });
}

}  // namespace sprawl
