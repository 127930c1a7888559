// Binds the parts of a cluster: a gateway's router, a post's clients, and a cell's borders.
#include "cluster/audience.hpp"
#include "cluster/borders.hpp"
#include "cluster/crossings.hpp"
#include "cluster/router.hpp"
#include "online/world_rows.hpp"
#include "scene/hierarchy.hpp"
#include "script/game_class.hpp"
#include "script/module.hpp"
#include "script/wire_text.hpp"
#include "simulation/open_ground.hpp"
#include "world/district_tile.hpp"

namespace sprawl {
namespace {

/// West, north, east and south, in world metres.
using Sides = std::tuple<double, double, double, double>;

Rect rect_of(const Sides& sides) {
  const auto [west, north, east, south] = sides;
  return {{west, north}, {east, south}};
}

nb::dict python_batches(const std::map<std::string, Bytes>& batches) {
  nb::dict all;
  for (const auto& [name, bytes] : batches) {
    all[name.c_str()] = python_bytes(bytes);
  }
  return all;
}

void bind_router(nb::module_& module) {
  const nb::class_<Server> server(module, "Server");
  nb::class_<Router>(module, "Router")
      .def(nb::init<Server&>(), nb::keep_alive<1, 2>())
      .def("add", [](Router& self, std::uint32_t player, net::PeerId peer,
                     std::string post) { self.add(PlayerId{player}, peer, std::move(post)); })
      .def("remove", [](Router& self, std::uint32_t player) { self.remove(PlayerId{player}); })
      .def("post_of",
           [](const Router& self, std::uint32_t player) { return self.post_of(PlayerId{player}); })
      .def("take_batches", [](Router& self) { return python_batches(self.take_batches()); })
      .def("pass_on", [](Router& self, const std::string& post, const nb::bytes& batch) {
        self.pass_on(post, engine_bytes(batch));
      });
}

/// The scene must have its ledger.
void bind_audience(nb::module_& module) {
  nb::class_<Audience>(module, "Audience")
      .def(
          "__init__",
          [](Audience* self, const ScriptedGame& game, StableId game_id, double kilobits) {
            new (self) Audience(game.scene(), game.scene().resource<Ledger>(), game_id, kilobits);
          },
          nb::keep_alive<1, 2>())
      .def("open",
           [](Audience& self, std::uint32_t player, StableId record, std::string gateway,
              std::uint64_t leg, const nb::bytes& inputs) {
             self.open(PlayerId{player}, record, std::move(gateway), leg, engine_bytes(inputs));
           })
      .def("close", [](Audience& self,
                       std::uint32_t player) { return python_bytes(self.close(PlayerId{player})); })
      .def("hear", [](Audience& self, const nb::bytes& batch,
                      double now) { self.hear(engine_bytes(batch), now); })
      .def("steer", &Audience::steer)
      .def("send", [](Audience& self, double now) { return python_batches(self.send(now)); })
      .def("hide", [](Audience& self, std::uint32_t player, StableId entity,
                      bool hidden) { self.hide(PlayerId{player}, entity, hidden); })
      .def("round_trip", [](const Audience& self, std::uint32_t player) {
        return self.round_trip(PlayerId{player});
      });
}

void bind_borders(nb::module_& module) {
  nb::class_<Borders>(module, "Borders")
      .def(
          "__init__",
          [](Borders* self, const ScriptedGame& game) {
            new (self) Borders(game.scene(), game.scene().resource<Ledger>());
          },
          nb::keep_alive<1, 2>())
      .def("add_neighbour", [](Borders& self, const std::string& name,
                               const Sides& sides) { self.add_neighbour(name, rect_of(sides)); })
      .def("hear", [](Borders& self, const std::string& from,
                      const nb::bytes& message) { take(self.hear(from, engine_bytes(message))); })
      .def("send", [](Borders& self) { return python_batches(self.send()); })
      .def("owner_of", &Borders::owner_of)
      .def("take_wishes", &Borders::take_wishes)
      .def("see_off",
           [](Borders& self, const ScriptedGame& game, StableId id, const std::string& to) {
             Scene& scene = game.changing();
             scene.resource<WorldMemory>().give_up(id);
             if (const Entity root = scene.find(id); root != no_entity) {
               self.see_off(root, velocity_of_tree(scene, root), to);
             }
           });
}

/// The origin goes to the middle of as much of the area as is in the world.
void make_cell(const ScriptedGame& game, const Sides& sides, std::uint64_t salt) {
  Scene& scene = game.changing();
  const Rect area = scene.add_resource<Territory>(rect_of(sides), salt).area;
  const Rect world = game.world().info().tiles.area().grown(-1.0);
  move_origin(scene,
              Sector::containing(Rect{world.nearest(area.min), world.nearest(area.max)}.centre()));
}

/// With the players' bodies and records, but not the players.
nb::tuple split_post(WorldSplitter& splitter, const ScriptedGame& game,
                     const std::vector<StableId>& left_out, std::string scripts) {
  SavedGame saved = game.game().simulation().save();
  const std::set<StableId> gone(std::from_range, left_out);
  std::erase_if(saved.changes.trees, [&](const StoredTree& one) { return gone.contains(one.id); });
  saved.players.clear();
  saved.scripts = std::move(scripts);
  return python_rows(splitter.split(std::move(saved)));
}

void bind_crossings(nb::module_& module) {
  using Self = const ScriptedGame&;
  module.def("find_strays", [](Self game, double margin) {
    nb::list strays;
    for (const Wanderer& stray : find_strays(game.scene(), margin)) {
      strays.append(nb::make_tuple(stray.root, stray.place.x, stray.place.y, stray.players));
    }
    return strays;
  });
  module.def("pack_tree", [](Self game, StableId id) {
    const auto tree = game.scene().resource<WorldMemory>().pack(game.scene(), id);
    return python_bytes(tree ? to_bytes(*tree) : Bytes());
  });
  module.def("unpack_tree", [](Self game, const nb::bytes& tree, bool needed, int ticks_late) {
    take(unpack_tree(game.changing(), engine_bytes(tree), needed, ticks_late));
  });
  module.def("likely_land",
             [](Self game) { return at_height(likely_land(game.world().manifest()), 0.0); });
  module.def("seat_player", [](Self game, std::uint32_t player, const DVec3& focus, StableId body,
                               const nb::bytes& exact) {
    take(seat_player(game.game().simulation(), PlayerId{player}, focus, body, engine_bytes(exact)));
  });
  module.def("unseat_player", [](Self game, std::uint32_t player) {
    return python_bytes(unseat_player(game.game().simulation(), PlayerId{player}));
  });
  module.def("create_as", [](Self game, StableId id) {
    Scene& scene = game.changing();
    scene.destroy(scene.find(id));
    scene.create({.pose = {Vec3(-scene.origin())}, .id = id});
  });
  module.def("is_foreign", [](Self game, StableId id) {
    return game.scene().has<Foreign>(game.scene().find(id));
  });
}

/// The world's sides, and the kind of each sector's district, in rows from the north-west.
nb::tuple district_kinds(const ScriptedGame& game) {
  const TileRange tiles = game.world().info().tiles;
  const Rect area = tiles.area();
  const SectorRange sectors = SectorRange::touching(area.grown(-1.0));
  Bytes kinds(sectors.count());
  for (int index = 0; index < tiles.count(); ++index) {
    const Tile tile = tiles.at(index);
    const auto read = take(game.world().tile_piece<DistrictTile>(tile, districts_piece));
    for (int place = 0; place < sectors_per_tile; ++place) {
      kinds[sectors.index_of(sector_in_tile(tile, place))] =
          static_cast<std::byte>(read.sectors[place].kind);
    }
  }
  return nb::make_tuple(Sides{area.min.x, area.min.y, area.max.x, area.max.y}, python_bytes(kinds));
}

}  // namespace

void bind_cluster(nb::module_& module) {
  using Self = const ScriptedGame&;
  bind_router(module);
  bind_audience(module);
  bind_borders(module);
  bind_crossings(module);
  module.def("make_cell", make_cell);
  module.def("split_post", split_post);
  module.def("district_kinds", district_kinds);
  module.def("room_size", [](Self game) { return game.game().file().room; });
  module.def("set_tick",
             [](Self game, std::uint64_t tick) { skip_to_tick(game.changing(), tick); });
  module.def("set_ids_issued", [](Self game, std::uint64_t count) {
    game.changing().resume(game.scene().clock().ticks, count);
  });
  module.def("ticks_of", [](const nb::bytes& head) {
    return take(WorldSplitter().join({engine_bytes(head)})).ticks;
  });
  module.def("note_destroyed", [](Self game, const nb::bytes& head) {
    const SavedGame saved = take(WorldSplitter().join({engine_bytes(head)}));
    game.changing().resource<WorldMemory>().note_destroyed(saved.changes.destroyed);
  });
}

}  // namespace sprawl
