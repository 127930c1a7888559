#include "replication/ledger.hpp"

#include "characters/character.hpp"
#include "combat/combat.hpp"
#include "core/jobs.hpp"
#include "net/snapshot.hpp"
#include "replication/presence.hpp"
#include "scene/foreign.hpp"
#include "scene/hierarchy.hpp"
#include "scene/mirrored.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/spawner.hpp"
#include "simulation/world_memory.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {
namespace {

// Rounds.
constexpr std::uint32_t lively_for = 22;       ///< After a change, more are likely.
constexpr std::uint32_t between_lively = 4;    ///< Between looks in that time, after the first two.
constexpr std::uint32_t between_looks = 40;    ///< At a tree that nobody has touched.
constexpr std::uint32_t between_guided = 800;  ///< The same for traffic, crowds and parked cars.

// As `Ledger::drifts` counts.
constexpr std::uint32_t drift_of_a_field = 600;
constexpr std::uint32_t drift_of_an_end = 1'000'000;

constexpr std::size_t most_happenings = 1000;  ///< In a round.
constexpr std::size_t trees_a_job = 512;
constexpr std::size_t fetched_ahead = 12;
constexpr std::int64_t jump = 2000;  ///< Centimetres.

template <class Step, std::size_t Count>
std::int64_t gap_between(const std::array<Step, Count>& first,
                         const std::array<Step, Count>& second) {
  std::int64_t sum = 0;
  for (std::size_t index = 0; index < Count; ++index) {
    sum += std::abs(std::int64_t{first[index]} - second[index]);
  }
  return sum;
}

/// Each client throws its own.
bool is_debris(const Scene& scene, Entity root) {
  const auto* transient = scene.registry().try_get<Transient>(root);
  return transient != nullptr && transient->prefab.empty() && !scene.has<Blueprint>(root);
}

}  // namespace

Ledger::Ledger(Scene& scene, std::vector<std::string> prefabs, float radius)
    : scene_(scene), radius_(radius) {
  add_presences(scene);
  stock_.scene = &scene;
  stock_.catalogue = catalogue_of(scene, std::move(prefabs));
  Registry& registry = scene.registry();
  touched_.assign_range(registry.view<Entity>());
  scene.watch_touches([this](Entity entity) { note_touch(entity); });
  connections_.emplace_back(
      registry.on_construct<Reparented>().connect<&Ledger::note_touch>(*this));
  connections_.emplace_back(
      registry.on_construct<Transient>().connect<&Ledger::note_prefab>(*this));
  connections_.emplace_back(registry.on_destroy<Guided>().connect<&Ledger::note_touch>(*this));
}

Ledger::~Ledger() {
  scene_.watch_touches(nullptr);
}

void Ledger::note_touch(Entity entity) {
  const std::scoped_lock lock(touching_);
  if (touched_.empty() || touched_.back() != entity) {
    touched_.push_back(entity);
  }
}

/// A shell is `Transient` only for a moment, and nothing else remembers its prefab.
void Ledger::note_prefab(Entity entity) {
  if (const std::string& prefab = scene_.get<Transient>(entity).prefab; !prefab.empty()) {
    made_from_[entity] = prefab;
  }
}

void Ledger::note_tick() {
  note_happenings(scene_, noted_);
  if (scene_.has_resource<Territory>()) {  // A mirrored thing's own cell tells of what it does.
    std::erase_if(noted_, [&](const NotedHappening& one) {
      return !one.is_foreign && scene_.has<Foreign>(scene_.find(one.subject));
    });
  }
  noted_.resize(std::min(noted_.size(), most_happenings));
  for (const Damaged& harm : scene_.events<Damaged>().latest()) {
    if (const Entity victim = scene_.find(harm.entity); victim != no_entity) {
      note_touch(victim);
    }
  }
}

void Ledger::take_stock() {
  const auto& types = scene_.component_types();
  if (stock_.kinds.size() < types.size() && scene_.entity_count() > 0) {
    stock_.catalogue = catalogue_of(scene_, stock_.catalogue.prefabs);
    for (std::size_t place = stock_.kinds.size(); place < types.size(); ++place) {
      stock_.kinds.push_back({&types[place], pack_new(scene_, types[place])});
      const std::string& name = types[place].schema.name;
      stock_.render = name == "render" ? place : stock_.render;
      stock_.animator = name == "animator" ? place : stock_.animator;
      stock_.upper_body = name == "sprawl.upper_body" ? place : stock_.upper_body;
    }
  }
  if (!scene_.has_resource<Mirrored>()) {
    update_presences(scene_);
  }
  std::unordered_map<StableId, std::uint32_t> owners(stock_.owners.size());
  for (const auto& [record, presence] : scene_.registry().storage<Presence>().each()) {
    owners[scene_.id_of(record)] = owners[presence.body] = presence.number;
  }
  for (const auto& [these, others] :
       {std::tie(owners, stock_.owners), std::tie(stock_.owners, owners)}) {
    for (const auto& [id, player] : these) {
      if (const auto same = others.find(id); same == others.end() || same->second != player) {
        touched_.push_back(scene_.find(id));
      }
    }
  }
  stock_.owners = std::move(owners);
}

void Ledger::touch_what_changes_in_place() {
  Registry& registry = scene_.registry();
  touched_.append_range(registry.view<Turret>());
  for (const Entity person : registry.view<Character>(entt::exclude<Guided>)) {
    if (scene_.transforms().parent(person) == no_entity) {
      touched_.push_back(person);
    }
  }
}

void Ledger::add(Entity root) {
  const StableId id = scene_.id_of(root);
  const Registry& registry = scene_.registry();
  auto* memory = scene_.has_resource<WorldMemory>() ? &scene_.resource<WorldMemory>() : nullptr;
  Blueprint blueprint = memory != nullptr ? memory->blueprint_of(id) : Blueprint{};
  if (const auto* shown = registry.try_get<Blueprint>(root)) {
    blueprint = *shown;
  } else if (const auto* transient = registry.try_get<Transient>(root)) {
    blueprint = {Blueprint::Kind::prefab, {}, transient->prefab};
  } else if (const auto made = made_from_.find(root); made != made_from_.end()) {
    blueprint = {Blueprint::Kind::prefab, {}, made->second};
  }
  const bool placed = blueprint.kind == Blueprint::Kind::placed;
  std::shared_ptr<const Pattern> pattern = placed ? nullptr : patterns_[blueprint.prefab];
  if (!pattern && memory != nullptr && blueprint.kind != Blueprint::Kind::none) {
    const Prefab* prefab = memory->prefab_for(blueprint, id).value_or(nullptr);
    if (prefab != nullptr && check_nodes(*prefab)) {
      pattern = std::make_shared<const Pattern>(Pattern::of(scene_, *prefab));
      patterns_[blueprint.prefab] = placed ? nullptr : pattern;
    }
  }
  using Source = net::TreeHeader::Source;
  net::TreeHeader header{!pattern ? Source::nothing
                         : placed ? Source::sector
                                  : Source::prefab,
                         blueprint.prefab,
                         {blueprint.home.x, blueprint.home.z}};

  if (unused_.empty()) {
    unused_.push_back(trees_.size());
    trees_.emplace_back();
    drifts_.emplace_back();
    places_.emplace_back();
    watches_.emplace_back();
    books_.emplace_back();
  }
  const std::uint32_t tree = unused_.back();
  unused_.pop_back();
  trees_[tree] = {.id = id, .serial = ++serials_ != 0 ? serials_ : ++serials_};
  watches_[tree] = {.root = root, .pose = {.scale = 0.0F}, .touched = round()};
  books_[tree] = {std::make_unique<Description>(root, std::move(header), std::move(pattern))};
  places_[tree] = {.reach = -1.0F, .tree = tree};
  tree_of_[index_of(root)] = tree;
}

void Ledger::remove(std::uint32_t tree) {
  trees_[tree] = {};
  drifts_[tree] += drift_of_an_end;
  places_[tree].reach = -1.0F;
  watches_[tree] = {};
  books_[tree].description.reset();
  unused_.push_back(tree);
}

void Ledger::take_touches() {
  tree_of_.resize(scene_.registry().storage<Entity>().size());
  std::erase(touched_, no_entity);
  const auto look_at = [&](std::uint32_t tree) { watches_[tree].touched = round(); };
  for (const Entity entity : touched_) {
    const std::uint32_t before = tree_of_[index_of(entity)];
    if (const Entity root = watches_[before].root; root == no_entity) {
      continue;
    } else if (scene_.alive(root) && scene_.transforms().parent(root) == no_entity) {
      look_at(before);
    } else {
      remove(before);
    }
  }
  for (const Entity entity : touched_) {
    const Entity root = scene_.alive(entity) ? root_of(scene_, entity) : no_entity;
    if (root != no_entity && watches_[tree_of_[index_of(root)]].root == root) {
      look_at(tree_of_[index_of(root)]);
    } else if (root != no_entity && !is_debris(scene_, root)) {
      add(root);
    }
  }
  touched_.clear();
  made_from_.clear();
}

bool Ledger::is_due(std::uint32_t tree) const {
  const Watch& watch = watches_[tree];
  if (watch.touched == round()) {
    return true;
  }
  if (watch.lively_until >= round()) {
    const std::uint32_t since = round() + lively_for - watch.lively_until;
    return since <= 2 || since % between_lively == 0;
  }
  return (round() + tree) % (watch.is_guided ? between_guided : between_looks) == 0;
}

void Ledger::describe(std::uint32_t tree) {
  constexpr float past_vanishing = 10.0F;  // Metres.
  Watch& watch = watches_[tree];
  Description& description = *books_[tree].description;
  watch.is_guided = scene_.registry().all_of<Guided, Transient>(watch.root);
  if (description.update(stock_)) {
    const bool is_new = std::exchange(trees_[tree].described, round()) == 0;
    drifts_[tree] += drift_of_a_field;
    Bytes& whole = books_[tree].whole;
    whole.clear();
    if (!description.has_owners()) {
      description.write(whole, 0, no_player);
    }
    trees_[tree].whole = whole.data();
    trees_[tree].whole_size = whole.size();
    watch.lively_until = round() + (is_new || watch.is_guided ? 0 : lively_for);
  }
  description.for_each_entity([&](Entity entity) { tree_of_[index_of(entity)] = tree; });
  trees_[tree].is_players = stock_.owners.contains(trees_[tree].id);

  const net::TreeHeader& header = description.header();
  const bool never_sleeps = header.source == net::TreeHeader::Source::nothing &&
                            !scene_.has<Transient>(watch.root) &&
                            !(scene_.has_resource<WorldMemory>() &&
                              scene_.resource<WorldMemory>().knows(trees_[tree].id));
  const float reach = description.is_secret()                           ? -1.0F
                      : never_sleeps && !scene_.has<Render>(watch.root) ? everywhere
                      : header.gone_at > 0 ? std::min(radius_, header.gone_at + past_vanishing)
                                           : radius_;
  watch.has_jumped |= std::exchange(places_[tree].reach, reach) < 0.0F && reach > 0.0F;
}

void Ledger::write_entries(std::uint32_t tree, Bytes& out, std::uint32_t after_round,
                           std::uint32_t player) const {
  if (const Tree& known = trees_[tree]; after_round == 0 && known.whole_size > 0) {
    net::Writer{out}.raw({known.whole, known.whole_size});
  } else {
    books_[tree].description->write(out, after_round, player);
  }
}

void Ledger::follow(std::uint32_t tree) {
  Watch& watch = watches_[tree];
  net::Motion& known = trees_[tree].motion;
  const Pose& pose = scene_.transforms().local(watch.root);
  if (pose == watch.pose && known.is_still() && origin_ == scene_.origin()) {
    return;
  }
  watch.pose = pose;
  const Vec3 step = pose.position - scene_.transforms().between_ticks(watch.root, 0.0F).position;
  const bool leaps = glm::length(step) > jump / net::Motion::steps_a_metre;
  const net::Motion motion = net::Motion::of(scene_.origin() + DVec3(pose.position), pose.rotation,
                                             leaps ? Vec3() : step / tick_seconds);
  Book& book = books_[tree];
  if (motion == known && motion.is_still() && watch.changes > 0) {
    return;
  }
  const std::int64_t astray = gap_between(motion.place, known.after(net::ticks_a_snapshot).place);
  watch.has_jumped |= astray > jump;
  drifts_[tree] += static_cast<std::uint32_t>(4 + 2 * std::min(astray, 100 * jump) +
                                              4 * gap_between(motion.speed, known.speed) +
                                              2 * gap_between(motion.turn, known.turn));
  known = motion;
  places_[tree].place = from_above(motion.position());
  book.past[watch.changes++ % book.past.size()] = {static_cast<std::uint32_t>(tick_), motion};
}

void Ledger::update() {
  ++stock_.round;
  tick_ = scene_.clock().ticks;
  take_stock();
  touch_what_changes_in_place();
  take_touches();
  scene_.resource<Jobs>().for_each(
      (trees_.size() + trees_a_job - 1) / trees_a_job, [&](std::size_t job) {
        const std::size_t end = std::min(trees_.size(), (job + 1) * trees_a_job);
        for (auto tree = static_cast<std::uint32_t>(job * trees_a_job); tree < end; ++tree) {
          if (const std::size_t soon = tree + fetched_ahead;
              soon < end && !trees_[soon].motion.is_still()) {
            const auto& past = books_[soon].past;
            __builtin_prefetch(&past[watches_[soon].changes % past.size()], 1);
          }
          if (watches_[tree].root != no_entity) {
            if (is_due(tree)) {
              describe(tree);
            }
            follow(tree);
          }
        }
      });
  origin_ = scene_.origin();

  arrivals_.clear();
  everywhere_.clear();
  for (const TreeGrid::Item& item : places_) {
    if (std::exchange(watches_[item.tree].has_jumped, false)) {
      arrivals_.push_back(item.tree);
    }
    if (item.reach == everywhere) {
      everywhere_.push_back(item.tree);
    }
  }
  grid_.fill(places_,
             [](const auto& item) { return item.reach > 0.0F && item.reach < everywhere; });

  happenings_.resize(std::exchange(fresh_happenings_, noted_.size()));
  happenings_.insert(happenings_.begin(), noted_.size(), {});
  for (std::size_t index = 0; index < noted_.size(); ++index) {
    happenings_[index] = {std::move(noted_[index]), ++happened_};
  }
  noted_.clear();
}

std::uint32_t Ledger::tree_holding(StableId entity) const {
  const Entity found = scene_.find(entity);
  const Entity root = found != no_entity ? root_of(scene_, found) : no_entity;
  const std::uint32_t tree = index_of(root) < tree_of_.size() ? tree_of_[index_of(root)] : no_tree;
  return watches_[tree].root == root ? tree : no_tree;
}

Pose Ledger::pose_before(Entity root, int ticks) const {
  Pose pose = scene_.transforms().local(root);
  const std::uint32_t tree = tree_holding(scene_.id_of(root));
  const Book& book = books_[tree];
  const std::uint32_t changes = watches_[tree].changes;
  const auto wanted = static_cast<std::uint32_t>(scene_.clock().ticks + 1 - ticks);
  for (std::size_t back = 1; back <= std::min<std::size_t>(changes, book.past.size()); ++back) {
    const auto& [tick, motion] = book.past[(changes - back) % book.past.size()];
    const auto since = static_cast<std::int32_t>(wanted - tick);
    pose.position = motion.after(std::max(since, 0)).position() - scene_.origin();
    pose.rotation = motion.rotation();
    if (since >= 0) {
      break;
    }
  }
  return pose;
}

}  // namespace sprawl
