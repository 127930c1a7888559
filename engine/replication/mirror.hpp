// Shows snapshots in a `Mirrored` scene, a little after they were taken, so that there is a later
// one to move towards.
#pragma once

#include <deque>
#include <unordered_set>

#include "net/snapshot.hpp"
#include "replication/motion_track.hpp"
#include "replication/puppets.hpp"

namespace sprawl {

/// Turns off a scene's systems but those that only show it, and those in `more`. Its own ids will
/// not meet a server's.
void keep_showing_systems(Scene& scene, std::initializer_list<std::string_view> more);

class Mirror {
 public:
  /// `scene` must outlive it, and must not tick once it is gone. Its system "predicted body" calls
  /// `after_physics`.
  Mirror(Scene& scene, const net::Catalogue& catalogue, std::function<void()> after_physics = {});

  /// For a cell's own scene, which keeps its systems and its clock. Call `follow` in each tick.
  explicit Mirror(Scene& scene) : scene_(scene), puppets_(scene, known_) {}

  void use(const net::Catalogue& catalogue) { puppets_.use(catalogue); }
  /// As it arrives. Only one that was sent in bulk may be older than the last.
  [[nodiscard]] Result<> add(net::Snapshot snapshot);
  /// Brings the scene to that time, in ticks. Then tick it.
  void show(double time);
  /// The same with no motion between, and with no effects or sounds.
  void skip_to(double time);
  /// Within a tick: brings the puppets to that time.
  void follow(double time);
  /// Forgets the trees that no other source has told of since this one.
  void forget_source(std::uint32_t source);
  /// Forgets everything.
  void clear();

  /// Has the caller pose this root from now on, or none with zero.
  void leave_to_caller(StableId id);

  [[nodiscard]] const KnownTrees& known() const { return known_; }
  [[nodiscard]] const std::unordered_map<StableId, MotionTrack>& tracks() const { return tracks_; }
  [[nodiscard]] Puppets& puppets() { return puppets_; }

  /// Metres from the scene's player beyond which what has a mesh is left out of the scene.
  double reach = std::numeric_limits<double>::infinity();

 private:
  void introduce(const net::Snapshot& snapshot, const net::Record& record);
  void take_up(const net::Snapshot& snapshot, const net::Record& record);
  void take_due(double time);
  [[nodiscard]] bool is_in_reach(StableId id, double slack) const;
  void make_pending();
  void move(StableId id, MotionTrack& track, double time);
  /// Within the tick, so that frames are drawn between the old poses and the new.
  void move_all();

  Scene& scene_;
  KnownTrees known_;
  Puppets puppets_;
  std::unordered_map<StableId, MotionTrack> tracks_;
  std::unordered_set<StableId> moving_;
  std::set<StableId> pending_;  ///< Whose puppets are out of date.
  std::deque<net::Snapshot> waiting_;
  std::vector<Bytes> happenings_;
  std::set<std::uint64_t> played_;  ///< The latest happenings' serials.
  std::uint64_t revisions_ = 0;
  std::uint64_t shows_ = 0;
  StableId callers_ = 0;
  double time_ = 0.0;
  double moves_due_ = 0.0;  ///< The time that the coming tick shows.
};

}  // namespace sprawl
