// The `replication` workload: a server, 50,000 entities, and 1,000 real clients on loopback. Its
// cost is one round of snapshots, from the scene to the socket.
#include <sys/resource.h>

#include <numeric>
#include <ranges>

#include "core/jobs.hpp"
#include "jolt_peer.hpp"
#include "measure.hpp"
#include "net/link.hpp"
#include "online/server.hpp"
#include "scene/render_feed.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl::bench {
namespace {

constexpr float city_side = 4000.0F;  ///< Metres.
constexpr float interest_radius = 320.0F;
constexpr int warming_rounds = 120;  ///< In which each client learns its surroundings.
constexpr int timed_rounds = 100;
constexpr int steps_of_yardstick = 300;

struct Hull {
  float points = 100.0F;
  std::int32_t gear = 0;
};

/// It drives round a circle, so no straight line foretells it.
struct Mover {
  Entity entity;
  Vec3 centre;
  float radius;
  float angle;
  float speed;
};

struct Guest {
  net::Link link;
  std::map<std::uint32_t, StableId> known;  ///< By slot.
  bool has_logged_in = false;
};

class Stage {
 public:
  Stage(Jobs& jobs, std::size_t entities, float side) : scene_(jobs) {
    scene_.add_resource<PlayerOrders>();
    scene_.add_resource<Autopilots>();
    scene_.register_component(
        SchemaOf<Hull>("hull").field("points", &Hull::points).field("gear", &Hull::gear));
    for (std::size_t index = 0; index < entities; ++index) {
      const Vec3 place(random_.between(0.0F, side), 0.0F, random_.between(0.0F, side));
      all_.push_back(scene_.create({.pose = {.position = place}}));
      scene_.add(all_.back(), Render{});
      scene_.add(all_.back(), Hull{});
      if (index % 2 == 0) {
        movers_.push_back({all_.back(), place, random_.between(20.0F, 120.0F),
                           random_.between(0.0F, 6.0F), random_.between(2.0F, 20.0F)});
      }
    }
    ledger_ = &scene_.add_resource<Ledger>(scene_, std::vector<std::string>(), interest_radius);
  }

  Result<> open(std::size_t clients) {
    Result<std::unique_ptr<Server>> server =
        Server::open(scene_, *ledger_, net::Identity::make(), {});
    SPRAWL_TRY(server);
    server_ = std::move(*server);
    const std::shared_ptr<net::Exchange> exchange = net::make_exchange();
    for (int round = 0; scene_.players().all().size() < clients; ++round) {
      for (int more = 0; more < 25 && guests_.size() < clients; ++more) {
        auto dialler = net::Dialler::open(exchange, "127.0.0.1", server_->port());
        SPRAWL_TRY(dialler);
        guests_.push_back({net::Link(std::move(*dialler))});
      }
      SPRAWL_TRY(round < 1000 ? play_round() : fail("the clients cannot log in"));
    }
    return {};
  }

  /// Gives the milliseconds of the round.
  Result<double> play_round() {
    double spent = 0.0;
    for (int tick = 0; tick < net::ticks_a_snapshot; ++tick) {
      now_ += tick_seconds;
      receiving_ += milliseconds_of([&] { std::ranges::for_each(server_->receive(now_), admit_); });
      scene_.tick();
      move();
      spent += milliseconds_of([&] {
        ledger_->note_tick();
        if (scene_.clock().ticks % net::ticks_a_snapshot == 0) {
          ledger_->update();
        }
        server_->send(now_);
      });
    }
    for (Guest& guest : guests_) {
      SPRAWL_TRY(answer(guest));
    }
    return spent;
  }

  /// Fails unless each client knows all that is well within its radius.
  Result<std::string> check() {
    std::size_t known = 0;
    for (const Guest& guest : guests_) {
      const Vec3 focus(scene_.players().find(PlayerId{guest.link.welcome()->player})->focus);
      const std::set<StableId> ids(std::from_range, std::views::values(guest.known));
      known += ids.size();
      for (const Entity entity : all_) {
        const Vec3 place = scene_.transforms().local(entity).position;
        if (glm::distance(place, focus) < 0.7F * interest_radius &&
            !ids.contains(scene_.id_of(entity))) {
          return fail("a client does not know of an entity that is near it");
        }
      }
    }
    return fmt::format(
        "a client knows {} entities and gets {:.0f} kbit/s; receiving takes {:.1f} more",
        known / guests_.size(),
        8e-3 * static_cast<double>(server_->counts().bytes_out) / now_ /
            static_cast<double>(guests_.size()),
        receiving_ * net::ticks_a_snapshot * tick_seconds / now_);
  }

 private:
  void move() {
    for (Mover& mover : movers_) {
      mover.angle += mover.speed / mover.radius * tick_seconds;
      const Quat turn = glm::angleAxis(mover.angle, Vec3(0.0F, 1.0F, 0.0F));
      scene_.transforms().set_local(
          mover.entity,
          {.position = mover.centre + turn * Vec3(mover.radius, 0.0F, 0.0F), .rotation = turn});
    }
    for (std::size_t hit = 0; hit < all_.size() / 3000; ++hit) {
      scene_.edit<Hull>(random_.pick(all_), [](Hull& hull) { hull.points -= 1.0F; });
    }
    for (Player& player : scene_.players().all()) {
      player.focus = scene_.transforms().local(player.body).position;
    }
  }

  Result<> answer(Guest& guest) const {
    guest.link.poll(now_);
    if (guest.link.greeting() && !std::exchange(guest.has_logged_in, true)) {
      guest.link.send(net::Login{});
    }
    for (const net::Snapshot& snapshot : guest.link.take_snapshots()) {
      for (const net::Record& record : snapshot.records) {
        if (record.kind == net::RecordKind::removed) {
          guest.known.erase(record.slot);
        } else if (record.kind == net::RecordKind::added) {
          guest.known[record.slot] = record.id;
        }
      }
    }
    guest.link.flush(now_);
    return guest.link.ending() ? fail("a client has gone: {}", *guest.link.ending()) : Result<>();
  }

  Scene scene_;
  Random random_{1};
  std::vector<Entity> all_;
  std::vector<Mover> movers_;
  Ledger* ledger_ = nullptr;
  std::unique_ptr<Server> server_;
  std::deque<Guest> guests_;
  double now_ = 0.0;
  double receiving_ = 0.0;  ///< Milliseconds in all.
  std::function<void(const ServerNews&)> admit_ = [this](const ServerNews& news) {
    if (std::holds_alternative<net::Login>(news.message)) {
      const Mover& car = movers_[scene_.players().all().size()];
      server_->admit(news.peer, scene_.players().add(car.centre, car.entity), 0);
    }
  };
};

}  // namespace

Result<Costs> replication(const Trial& trial) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  Jobs jobs(trial.threads);
  Stage stage(jobs, trial.size(50'000), trial.tenth ? city_side / std::sqrt(10.0F) : city_side);
  SPRAWL_TRY(stage.open(trial.size(1000)));
  Result<std::vector<double>> yardstick = yardstick_steps(steps_of_yardstick);
  SPRAWL_TRY(yardstick);
  std::vector<double> rounds;
  for (int round = 0; round < warming_rounds + timed_rounds; ++round) {
    const Result<double> spent = stage.play_round();
    SPRAWL_TRY(spent);
    if (round >= warming_rounds) {
      rounds.push_back(*spent);
    }
  }
  const Result<std::vector<double>> afterwards = yardstick_steps(steps_of_yardstick);
  SPRAWL_TRY(afterwards);
  yardstick->append_range(*afterwards);
  const Result<std::string> note = stage.check();
  SPRAWL_TRY(note);
  return Costs{std::reduce(rounds.begin(), rounds.end()) / timed_rounds,
               percentile(*yardstick, 0.5), *note};
}

}  // namespace sprawl::bench
