#include "cluster/router.hpp"

#include "net/leg.hpp"

namespace sprawl {

Router::Router(Server& server) : server_(server) {
  server.relay = [this](PlayerId player, net::ByteSpan payload) {
    if (const auto route = routes_.find(player); route != routes_.end()) {
      net::Writer out{batches_[route->second.post]};
      out.count(std::to_underlying(player));
      out.blob(payload);
    }
  };
}

void Router::add(PlayerId player, net::PeerId peer, std::string post) {
  routes_[player] = {peer, std::move(post)};
}

std::string Router::post_of(PlayerId player) const {
  const auto route = routes_.find(player);
  return route != routes_.end() ? route->second.post : "";
}

void Router::pass_on(const std::string& post, net::ByteSpan batch) {
  for (net::Reader in{batch}; !in.left.empty();) {
    const auto route = routes_.find(static_cast<PlayerId>(in.count()));
    const net::ByteSpan payload = in.blob();
    net::Reader head{payload};
    if (const std::uint64_t leg = net::Leg::read(head).number;
        route != routes_.end() && !head.failed && leg >= route->second.leg) {
      route->second.leg = leg;
      route->second.post = post;
      server_.pass_on(route->second.peer, payload);
    }
  }
}

}  // namespace sprawl
