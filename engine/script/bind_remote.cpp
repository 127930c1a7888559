// Binds a client's link to a server, the game that it mirrors, replays and bots.
#include <nanobind/stl/unique_ptr.h>

#include "game/game_folders.hpp"
#include "online/bot.hpp"
#include "online/remote_game.hpp"
#include "replication/presence.hpp"
#include "replication/replay.hpp"
#include "script/game_class.hpp"
#include "script/module.hpp"
#include "script/wire_text.hpp"

namespace sprawl {
namespace {

nb::tuple greeting_tuple(const net::Greeting& greeting) {
  const auto path = [](const std::string& folder) {
    return nb::bytes(folder.data(), folder.size());
  };
  return nb::make_tuple(python_text(greeting.game), python_text(greeting.world),
                        path(greeting.game_folder), path(greeting.world_folder), greeting.content,
                        greeting.takes_guests != 0);
}

nb::tuple welcome_tuple(const net::Welcome& welcome) {
  return nb::make_tuple(welcome.player, welcome.record, welcome.game, welcome.seed);
}

void bind_link(nb::module_& module) {
  using net::Link;
  nb::class_<Link>(module, "Link")
      .def("__init__",
           [](Link* self, const std::string& host, std::uint16_t port, double lag, float loss,
              std::uint64_t seed, std::uint32_t protocol) {
             new (self) Link(take(net::Dialler::open(net::make_exchange(), host, port)),
                             {lag, loss, seed}, {protocol});
           })
      .def("poll", &Link::poll)
      .def("flush", [](Link& link, double now) { link.flush(now); })
      .def("close", &Link::close)
      .def("log_in",
           [](Link& link, std::uint8_t kind, std::string name, std::string password,
              std::uint64_t content) {
             link.send(
                 net::Login{net::Login::Kind{kind}, std::move(name), std::move(password), content});
           })
      .def("call",
           [](Link& link, std::string method, std::string arguments) {
             link.send(net::Call{std::move(method), std::move(arguments)});
           })
      .def("say", [](Link& link, std::string text) { link.send(net::Chat{"", std::move(text)}); })
      .def("fingerprint", [](const Link& link) { return link.fingerprint(); })
      .def("is_local", &Link::is_local)
      .def("greeting", [](const Link& link) { return link.greeting().transform(greeting_tuple); })
      .def("welcome", [](const Link& link) { return link.welcome().transform(welcome_tuple); })
      .def("ending", [](const Link& link) { return link.ending().transform(python_text); })
      .def("pace", [](Link& link) { return link.inputs().pace(); })
      .def("round_trip", &Link::round_trip)
      .def("handoffs", &Link::handoffs)
      .def("bytes_received", &Link::bytes_received);
  module.attr("PROTOCOL") = net::protocol_version;

  nb::class_<RemoteGame>(module, "RemoteGame")
      .def_static(
          "open",
          [](const ScriptedGame& game, Link& link) {
            return take(RemoteGame::open(game.shared(), link));
          },
          nb::keep_alive<0, 2>())
      .def("prepare_tick", [](RemoteGame& game, double now) { take(game.prepare_tick(now)); })
      .def("is_ready", &RemoteGame::is_ready)
      .def("take_corrections", &RemoteGame::take_corrections)
      .def("take_messages", [](RemoteGame& game) {
        nb::list messages;
        for (const net::Message& message : game.take_messages()) {
          messages.append(tuple_of(message));
        }
        return messages;
      });
  // The record and the body of each player, by number.
  module.def("presences", [](const ScriptedGame& game) {
    nb::dict records;
    for (const auto& [entity, presence] : game.scene().registry().storage<Presence>().each()) {
      records[nb::int_(presence.number)] =
          nb::make_tuple(game.scene().id_of(entity), presence.body);
    }
    return records;
  });
}

/// The scene's one player is a spectator.
struct Screening {
  std::shared_ptr<Game> game;
  Replay replay;

  /// Moves the spectator to a body, or else to a place.
  void follow(StableId body, const DVec3& place) {
    Scene& scene = game->simulation().scene();
    Player& spectator = scene.players().all().front();
    spectator.body = scene.find(body);
    spectator.focus = spectator.body != no_entity ? scene.world_position(spectator.body)
                                                  : replay.position_of(body).value_or(place);
    spectator.input = {};
  }
};

void bind_replays(nb::module_& module) {
  using net::ReplayReader;
  nb::class_<ReplayReader>(module, "ReplayFile")
      .def("__init__",
           [](ReplayReader* self, const Path& file) {
             new (self) ReplayReader(take(ReplayReader::open(file)));
           })
      .def("greeting",
           [](const ReplayReader& file) { return greeting_tuple(file.header().greeting); })
      .def("welcome", [](const ReplayReader& file) { return welcome_tuple(file.header().welcome); })
      .def("is_cut_short", &ReplayReader::is_cut_short);
  nb::class_<Screening>(module, "Replay")
      .def("__init__",
           [](Screening* self, const ScriptedGame& game, const ReplayReader& file) {
             const float radius =
                 std::max(game.game().file().radius, StreamSettings().active_radius);
             game.scene().players().add(game.scene().origin());
             new (self) Screening{game.shared(), Replay(game.scene(), file, radius + 40.0)};
           })
      .def(
          "span",
          [](const Screening& self) { return std::tuple(self.replay.first(), self.replay.last()); })
      .def("time", [](const Screening& self) { return self.replay.time(); })
      .def("advance",
           [](Screening& self, double ticks) {
             take(self.replay.advance(within(ticks, 0, 1e4, "ticks")));
           })
      .def("seek", [](Screening& self,
                      double time) { take(self.replay.seek(within(time, -1e15, 1e15, "time"))); })
      .def("follow", &Screening::follow);
}

struct BotCrowd {
  BotCrowd(const Path& world, std::uint64_t content, std::optional<DVec2> around)
      : cooked(take(CookedWorld::open(world))),
        roads(cooked),
        settings{&roads, content,
                 at_height(Sector::containing(cooked->info().tiles.area().centre()).corner(), 0.0),
                 around} {}
  BotCrowd(const BotCrowd&) = delete;
  BotCrowd& operator=(const BotCrowd&) = delete;

  std::shared_ptr<const CookedWorld> cooked;
  RoadGraph roads;
  BotSettings settings;
  std::shared_ptr<net::Exchange> exchange = net::make_exchange();
  std::deque<Bot> all;
};

void bind_bots(nb::module_& module) {
  nb::class_<BotCrowd>(module, "Bots")
      .def(nb::init<const Path&, std::uint64_t, std::optional<DVec2>>(), nb::arg(), nb::arg(),
           nb::arg().none())
      .def("add",
           [](BotCrowd& crowd, const std::string& host, std::uint16_t port, std::string name,
              double lag, float loss, std::uint64_t seed) {
             crowd.all.emplace_back(take(net::Dialler::open(crowd.exchange, host, port)),
                                    net::LinkQuality{lag, loss, seed}, std::move(name),
                                    crowd.settings);
           })
      .def("step",
           [](BotCrowd& crowd, double now, std::size_t turn, std::size_t turns) {
             std::size_t waiting = 0;
             for (std::size_t index = 0; index < crowd.all.size(); ++index) {
               Bot& bot = crowd.all[index];
               const bool waits = !bot.link().welcome() && !bot.link().ending();
               if (waits || index % std::max<std::size_t>(turns, 1) == turn) {
                 bot.step(now);
               }
               waiting += waits ? 1 : 0;
             }
             return waiting;
           })
      .def("reports",
           [](const BotCrowd& crowd) {
             nb::list reports;
             for (const Bot& bot : crowd.all) {
               const net::Link& link = bot.link();
               reports.append(
                   nb::make_tuple(link.welcome().has_value(), link.ending().transform(python_text),
                                  bot.metres(), bot.entities_seen(), link.bytes_received(),
                                  bot.seconds_played(), link.round_trip(), link.handoffs()));
             }
             return reports;
           })
      .def("close", [](BotCrowd& crowd) { crowd.all.clear(); });
  module.def("default_city", [] { return take(default_city()); });
}

}  // namespace

void bind_remote(nb::module_& module) {
  bind_link(module);
  bind_replays(module);
  bind_bots(module);
}

}  // namespace sprawl
