#include "cluster/borders.hpp"

#include "cluster/errands.hpp"
#include "combat/stumps.hpp"
#include "replication/presence.hpp"
#include "scene/hierarchy.hpp"
#include "scene/outposts.hpp"
#include "scene/spawner.hpp"
#include "simulation/world_memory.hpp"

namespace sprawl {
namespace {

// Ticks.
constexpr std::uint64_t silence = 900;    ///< After which a cell's mirrors and players are dropped.
constexpr std::uint64_t lingering = 180;  ///< For which a stream outlasts the need of it.
constexpr std::uint64_t retelling = 30;   ///< In which a new stream tells of all that is there.
constexpr std::uint64_t leaving = 60;     ///< For which a tree that has gone waits for its mirror.

// Metres beyond the ledger's radius.
constexpr float mirrored_margin = 40.0F;
constexpr double awake_margin = 130.0;

constexpr std::size_t leavers_remembered = 100'000;
constexpr unsigned stand_in_bits = 20;

struct BorderMessage {
  std::vector<DVec3> foci;  ///< Of the sender's players, as far as they are near the receiver.
  std::vector<Errand> errands;
  std::uint8_t asks_again = 0;  ///< The sender has missed a snapshot.
  std::uint64_t number = 0;     ///< Of the snapshot in its stream, from 1. Zero ends the stream.
  Bytes snapshot;

  void members(this auto& self, auto& visit) {
    visit(self.foci, self.errands, self.asks_again, self.number, self.snapshot);
  }
};

PlayerId stand_in_id(std::uint32_t cell, std::size_t index) {
  return static_cast<PlayerId>(std::to_underlying(first_stand_in) + (cell << stand_in_bits) +
                               index);
}

}  // namespace

Borders::Borders(Scene& scene, Ledger& ledger) : scene_(scene), ledger_(ledger), mirror_(scene) {
  std::ignore = scene.events<Errand>();
  mirror_.puppets().on_shown = [&scene](Entity root) { make_foreign(scene, root); };
  scene.schedule().add_closer("borders", Phase::input, [this] { move_mirrors(); });
}

void Borders::add_neighbour(const std::string& name, const Rect& area) {
  neighbours_.try_emplace(name, name, area, static_cast<std::uint32_t>(neighbours_.size()));
}

/// Mirrors are carried on to the present, so that what hits them hits them where they are.
void Borders::move_mirrors() {
  const std::uint64_t tick = scene_.clock().ticks;
  if (const std::size_t types = ledger_.catalogue().types.size();
      std::exchange(types_known_, types) != types) {
    mirror_.use(ledger_.catalogue());
  }
  mirror_.follow(static_cast<double>(tick + 1));
  std::erase_if(old_sources_, [&](const auto& old) {
    if (old.second.second <= tick) {
      mirror_.forget_source(old.first);
    }
    return old.second.second <= tick;
  });
  std::erase_if(leavers_, [&](const Leaver& leaver) {
    if (!scene_.alive(leaver.root) || leaver.until <= tick) {
      scene_.destroy(leaver.root);
      return true;
    }
    Pose pose = scene_.transforms().local(leaver.root);
    pose.position += leaver.velocity * tick_seconds;
    scene_.transforms().set_local(leaver.root, pose);
    return false;
  });
  scene_.resource<Stumps>().apply();
}

void Borders::see_off(Entity root, const Vec3& velocity, const std::string& to) {
  make_foreign(scene_, root);
  if (auto* guided = scene_.registry().try_get<Guided>(root)) {
    guided->velocity = velocity;
  }
  leavers_.push_back({root, velocity, scene_.clock().ticks + leaving});
  for (const Entity node : scene_.transforms().subtree(root)) {
    if (gone_to_.insert_or_assign(scene_.id_of(node), to).second) {
      gone_.push_back(scene_.id_of(node));
    }
  }
  for (; gone_.size() > leavers_remembered; gone_.pop_front()) {
    gone_to_.erase(gone_.front());
  }
}

std::string Borders::owner_of(StableId id) const {
  const Entity entity = scene_.find(id);
  if (entity != no_entity && !scene_.has<Foreign>(entity)) {
    return "";
  }
  const Entity root = entity != no_entity ? root_of(scene_, entity) : no_entity;
  if (const auto known = mirror_.known().find(scene_.id_of(root));
      known != mirror_.known().end() && scene_.has<Blueprint>(root)) {
    for (const auto& [name, neighbour] : neighbours_) {
      if (neighbour.source == known->second.source) {
        return name;
      }
    }
    const auto old = old_sources_.find(known->second.source);
    return old != old_sources_.end() ? old->second.first : "";
  }
  const auto gone = gone_to_.find(id);
  return gone != gone_to_.end() && !scene_.resource<WorldMemory>().sleeps(id) ? gone->second : "";
}

void Borders::place_stand_ins(Neighbour& neighbour, const std::vector<DVec3>& foci) {
  std::vector<DVec2> places;
  std::ranges::transform(foci, std::back_inserter(places),
                         [](const DVec3& focus) { return from_above(focus); });
  neighbour.foci = PointIndex(places);
  Players& players = scene_.players();
  for (std::size_t index = foci.size(); index < neighbour.stand_ins; ++index) {
    players.remove(stand_in_id(neighbour.index, index));
  }
  for (std::size_t index = 0; index < foci.size(); ++index) {
    const PlayerId id = stand_in_id(neighbour.index, index);
    const DVec3& focus = foci[index];
    (index < neighbour.stand_ins ? *players.find(id) : players.add_as(id, focus)).focus = focus;
  }
  neighbour.stand_ins = foci.size();
  neighbour.wanted_at = foci.empty() ? neighbour.wanted_at : scene_.clock().ticks;
}

void Borders::run_errands(const std::string& from, const std::vector<Errand>& errands) {
  for (const Errand& errand : errands) {
    const std::string owner = owner_of(errand.entity);
    if (!owner.empty() && owner != from) {  // It has moved on.
      neighbours_.at(owner).errands.push_back(errand);
    } else if (const Entity entity = scene_.find(errand.entity);
               owner.empty() && entity != no_entity) {
      run_errand(scene_, errand);
      if (errand.kind == Errand::Kind::board && !holds_player(scene_, entity)) {
        wishes_.emplace_back(errand.entity, errand.owner, from);
      }
    }
  }
}

void Borders::retire_source(Neighbour& neighbour, std::uint64_t ticks) {
  if (neighbour.source != 0) {
    old_sources_[std::exchange(neighbour.source, 0)] = {neighbour.name,
                                                        scene_.clock().ticks + ticks};
  }
}

Result<> Borders::take_snapshot(Neighbour& from, std::uint64_t number, net::ByteSpan bytes) {
  if (number <= 1) {
    retire_source(from, retelling);
    from.source = number == 1 ? ++sources_ : 0;
    from.reader = {};
    from.received = from.happened = 0;
  }
  from.has_gap = number > from.received + 1 || (number > 0 && number <= from.received);
  if (number == 0 || from.has_gap) {
    return {};
  }
  Result<net::Snapshot> snapshot = from.reader.read(bytes);
  SPRAWL_TRY(snapshot);
  from.received = number;
  snapshot->source = from.source;
  const std::uint64_t before = from.happened;
  for (net::Happening& happening : std::exchange(snapshot->happenings, {})) {
    from.happened = std::max(from.happened, happening.serial);
    if (happening.serial > before) {
      ledger_.pass_on(foreign_happening(std::move(happening.bytes)));
    }
  }
  return mirror_.add(std::move(*snapshot));
}

Result<> Borders::hear(const std::string& from, net::ByteSpan bytes) {
  const auto found = neighbours_.find(from);
  const std::optional<BorderMessage> message = from_bytes<BorderMessage>(bytes);
  if (found == neighbours_.end() || !message) {
    return fail("the cell '{}' is unknown, or its message is damaged", from);
  }
  Neighbour& neighbour = found->second;
  neighbour.heard_at = scene_.clock().ticks;
  place_stand_ins(neighbour, message->foci);
  run_errands(from, message->errands);
  if (message->asks_again != 0) {
    neighbour.interest.reset();
  }
  return take_snapshot(neighbour, message->number, message->snapshot);
}

/// A tree that has only just left is, until the next cell can tell of it.
bool Borders::is_mine_to_tell(const TreeGrid::Item& item) const {
  const Entity root = scene_.find(ledger_.trees()[item.tree].id);
  return item.tree == Ledger::no_tree ||
         (!scene_.registry().all_of<Foreign, Blueprint>(root) &&
          (item.reach != Ledger::everywhere || item.place != Vec2() || scene_.has<Presence>(root)));
}

void Borders::restart_stream(Neighbour& neighbour) {
  neighbour.sent = 0;
  neighbour.interest.emplace(nullptr).admits = [&](const TreeGrid::Item& item, float slack) {
    return neighbour.foci.nearest(item.place).distance <= item.reach + mirrored_margin + slack &&
           is_mine_to_tell(item);
  };
}

Bytes Borders::write_to(Neighbour& neighbour, const std::vector<DVec3>& foci) {
  const std::uint64_t tick = scene_.clock().ticks;
  if (tick > neighbour.heard_at + silence) {
    retire_source(neighbour, 0);
    place_stand_ins(neighbour, {});
  }
  BorderMessage message{.errands = std::exchange(neighbour.errands, {})};
  std::ranges::copy_if(foci, std::back_inserter(message.foci), [&](const DVec3& focus) {
    const DVec2 place = from_above(focus);
    return glm::distance(place, neighbour.area.nearest(place)) < ledger_.radius() + awake_margin;
  });
  if (neighbour.has_gap && tick > neighbour.asked_at + retelling) {
    neighbour.asked_at = tick;
    message.asks_again = 1;
  }
  if (neighbour.wanted_at == 0 || tick > neighbour.wanted_at + lingering) {
    neighbour.interest.reset();
    return to_bytes(message);
  }
  if (!neighbour.interest) {
    restart_stream(neighbour);
  }
  message.number = ++neighbour.sent;
  neighbour.interest->write(ledger_, {}, std::numeric_limits<std::size_t>::max(), message.snapshot,
                            message.number, desk_);
  return to_bytes(message);
}

std::map<std::string, Bytes> Borders::send() {
  for (const Errand& errand : scene_.events<Errand>().read(errands_seen_)) {
    if (const std::string owner = owner_of(errand.entity); !owner.empty()) {
      neighbours_.at(owner).errands.push_back(errand);
    }
  }
  std::map<std::string, Bytes> messages;
  if (ledger_.tick() != scene_.clock().ticks) {
    return messages;
  }
  std::vector<DVec3> foci;
  for (const DVec2& place : scene_.resource<Outposts>().places) {
    foci.push_back(at_height(place, 0.0));
  }
  for (const Player& player : scene_.players().all()) {
    if (player.id < first_stand_in) {
      foci.push_back(player.focus);
    }
  }
  for (auto& [name, neighbour] : neighbours_) {
    messages[name] = write_to(neighbour, foci);
  }
  return messages;
}

}  // namespace sprawl
