#include "replication/mirror.hpp"

#include "combat/stumps.hpp"
#include "replication/happenings.hpp"
#include "replication/presence.hpp"
#include "scene/spawner.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

constexpr std::size_t happenings_remembered = 4096;
constexpr std::uint64_t shows_between_reviews = 20;
constexpr double reach_slack = 40.0;  ///< Metres.

/// Whether the record's entries can go on top of the tree's. One that it lacks is as in the prefab
/// again, which is so of the `latest` already.
bool describes_the_same(const KnownTree& tree, const net::Record& record, bool latest) {
  std::map<net::EntryKey, net::ByteSpan> told;
  for (const auto& [key, value] : net::read_entries(record.entries).value()) {
    told[key] = value;
  }
  return tree.entries.contains(net::structure_key) == told.contains(net::structure_key) &&
         std::ranges::all_of(tree.entries, [&](const auto& entry) {
           const auto& [key, kept] = entry;
           const bool is_frame = key == net::header_key || key == net::structure_key;
           return is_frame ? std::ranges::equal(told[key], kept.bytes)
                           : latest || told.contains(key);
         });
}

}  // namespace

void keep_showing_systems(Scene& scene, std::initializer_list<std::string_view> more) {
  std::vector<std::string_view> names{
      "streaming",   "switches",        "make cars",   "make bodies", "drive cars",
      "move people", "guided vehicles", "physics",     "report cars", "transforms",
      "list bodies", "list triggers",   "sector lists"};
  names.append_range(more);
  scene.schedule().keep_only(names);
  scene.resume(scene.clock().ticks, std::uint64_t{1} << 62U);
  add_presences(scene);
}

Mirror::Mirror(Scene& scene, const net::Catalogue& catalogue, std::function<void()> after_physics)
    : scene_(scene), puppets_(scene, known_) {
  add_system(scene,
             {.name = "predicted body",
              .phase = Phase::physics,
              .after = {"physics"},
              .before = {"report cars"}},
             [after_physics = std::move(after_physics)](Scene& /*any of it*/) {
               if (after_physics) {
                 after_physics();
               }
             });
  scene.schedule().add_closer("mirror", Phase::input, [this] {
    move_all();
    for (const Bytes& bytes : std::exchange(happenings_, {})) {
      play_happening(scene_, bytes);
    }
    scene_.resource<Stumps>().apply();
  });
  keep_showing_systems(scene, {"predicted body", "mirror", "autopilots", "turrets", "show people",
                               "animators", "attachments", "debris", "lod", "lod cases",
                               "render feed", "wind", "vehicle signals"});
  use(catalogue);
}

Result<> Mirror::add(net::Snapshot snapshot) {
  for (const net::Record& record : snapshot.records) {
    SPRAWL_TRY(net::read_entries(record.entries));
    if (record.kind != net::RecordKind::removed) {
      tracks_[record.id].add({snapshot.tick, record.motion});
      moving_.insert(record.id);
    }
  }
  waiting_.insert(std::ranges::upper_bound(waiting_, snapshot.tick, {}, &net::Snapshot::tick),
                  std::move(snapshot));
  return {};
}

/// What another cell has told of goes on along its track, and with its puppet if that will do.
void Mirror::introduce(const net::Snapshot& snapshot, const net::Record& record) {
  const auto [found, is_new] = known_.try_emplace(record.id);
  KnownTree& tree = found->second;
  if (tree.added > snapshot.tick) {
    return;
  }
  const bool goes_on = !is_new && tree.source != snapshot.source;
  if (!goes_on || !describes_the_same(tree, record, record.id == callers_)) {
    tree = {.added = snapshot.tick};
  }
  tree.slot = record.slot;
  tree.source = snapshot.source;
  MotionTrack& track = tracks_[record.id];
  track.add({snapshot.tick, record.motion});
  if (!goes_on) {
    track.jump_to(time_);
  }
  moving_.insert(record.id);
}

void Mirror::take_up(const net::Snapshot& snapshot, const net::Record& record) {
  const std::uint64_t tick = snapshot.tick;
  if (record.kind == net::RecordKind::added) {
    introduce(snapshot, record);
  }
  const auto found = known_.find(record.id);
  // A thing that has left and come back may still have word on its way under its old slot.
  if (found == known_.end() || found->second.slot != record.slot ||
      found->second.source != snapshot.source || record.kind == net::RecordKind::moved) {
    return;
  }
  if (record.kind == net::RecordKind::removed) {
    puppets_.remove(record.id);
    known_.erase(found);
    pending_.erase(record.id);
    if (tracks_.at(record.id).newest().tick <= tick) {
      tracks_.erase(record.id);
    }
    return;
  }
  KnownTree& tree = found->second;
  tree.heard = tick;
  tree.revision = ++revisions_;
  for (const auto& [key, value] : net::read_entries(record.entries).value()) {
    if (KnownTree::Value& kept = tree.entries[key];
        kept.revision == 0 || !std::ranges::equal(kept.bytes, value) || key.field != 0) {
      kept = {{std::from_range, value}, tree.revision};
    }
    if (const auto structure =
            key == net::structure_key ? net::read_structure(value) : std::nullopt) {
      std::erase_if(tree.entries, [&](const auto& entry) {
        const net::NodeKey node = entry.first.node;
        return node != 0 && node % 2 == 0 &&
               !std::ranges::contains(structure->links, node, &net::TreeStructure::Link::node);
      });
    }
  }
  pending_.insert(record.id);
}

void Mirror::take_due(double time) {
  for (; !waiting_.empty() && static_cast<double>(waiting_.front().tick) <= time;
       waiting_.pop_front()) {
    net::Snapshot& snapshot = waiting_.front();
    for (const net::Record& record : snapshot.records) {
      take_up(snapshot, record);
    }
    for (net::Happening& happening : snapshot.happenings) {
      if (played_.insert(happening.serial + (std::uint64_t{snapshot.source} << 44U)).second) {
        happenings_.push_back(std::move(happening.bytes));
      }
      if (played_.size() > happenings_remembered) {
        played_.erase(played_.begin());
      }
    }
  }
}

bool Mirror::is_in_reach(StableId id, double slack) const {
  const DVec3 place = tracks_.at(id).newest().motion.position();
  const std::span players = scene_.players().all();
  return players.empty() || place == DVec3() ||
         glm::distance(from_above(place), from_above(players.front().focus)) <= reach + slack;
}

void Mirror::make_pending() {
  if (std::isfinite(reach) && shows_++ % shows_between_reviews == 0) {
    puppets_.remove_unless([&](StableId id) { return is_in_reach(id, reach_slack); });
    pending_.insert_range(std::views::keys(known_));
  }
  std::erase_if(pending_, [&](StableId id) {
    MotionTrack& track = tracks_.at(id);
    if (puppets_.root(id) == no_entity) {
      if (!is_in_reach(id, 0.0)) {
        return true;
      }
      track.jump_to(time_);
      moving_.insert(id);
    }
    return puppets_.show(id, {track.position - scene_.origin(), track.rotation}) != no_entity;
  });
}

void Mirror::move(StableId id, MotionTrack& track, double time) {
  const Entity root = puppets_.root(id);
  Transforms& transforms = scene_.transforms();
  if (id == callers_) {  // So that it goes on from there.
    track.jump_to(time);
    track.position = scene_.world_position(root);
    return;
  }
  const bool glided = track.advance(time_, time);
  const Pose pose{track.position - scene_.origin(), track.rotation, transforms.local(root).scale};
  if (!glided) {
    transforms.teleport(root, pose);
  } else if (pose != transforms.local(root)) {
    transforms.set_local(root, pose);
  }
  if (auto* guided = scene_.registry().try_get<Guided>(root)) {
    guided->velocity = track.velocity;
  }
}

void Mirror::show(double time) {
  time_ = std::min(time_, time);
  take_due(time);
  make_pending();
  scene_.resume(std::max<std::uint64_t>(std::llrint(time), 1) - 1, scene_.ids_issued());
  moves_due_ = time;
}

void Mirror::follow(double time) {
  time_ = std::clamp(time_, time - 1.0, time);
  take_due(time);
  if (shows_++ % shows_between_reviews == 0) {  // One may have made way for a real tree.
    pending_.insert_range(std::views::keys(known_) | std::views::filter([&](StableId id) {
                            return puppets_.root(id) == no_entity;
                          }));
  }
  make_pending();
  moves_due_ = time;
  move_all();
}

void Mirror::forget_source(std::uint32_t source) {
  std::erase_if(waiting_, [&](const net::Snapshot& snapshot) { return snapshot.source == source; });
  std::erase_if(known_, [&](const auto& entry) {
    const auto& [id, tree] = entry;
    if (tree.source == source) {
      puppets_.remove(id);
      pending_.erase(id);
      tracks_.erase(id);
    }
    return tree.source == source;
  });
}

void Mirror::move_all() {
  std::erase_if(moving_, [&](StableId id) {
    const auto track = tracks_.find(id);
    if (track == tracks_.end()) {
      return true;
    }
    if (puppets_.root(id) == no_entity) {
      track->second.jump_to(moves_due_);
      return true;
    }
    move(id, track->second, moves_due_);
    return track->second.is_at_rest() && id != callers_;
  });
  puppets_.glide();
  time_ = moves_due_;
}

void Mirror::skip_to(double time) {
  time_ = time;
  shows_ = 0;
  show(time);
  happenings_.clear();
  for (auto& [id, track] : tracks_) {
    if (const Entity root = puppets_.root(id); root != no_entity) {
      track.jump_to(time);
      scene_.transforms().teleport(root, {track.position - scene_.origin(), track.rotation,
                                          scene_.transforms().local(root).scale});
    }
  }
}

void Mirror::clear() {
  puppets_.remove_unless([](StableId) { return false; });
  known_.clear();
  tracks_.clear();
  pending_.clear();
  waiting_.clear();
  played_.clear();
}

void Mirror::leave_to_caller(StableId id) {
  callers_ = id;
  moving_.insert(id);
}

}  // namespace sprawl
