// Kokkos::Experimental::GraphNodeRef, through which nodes are added to a graph.
#pragma once

#include <granum/graph/plan.hpp>
#include <granum/pattern/parallel_for.hpp>
#include <granum/pattern/parallel_reduce.hpp>

#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace granum::detail {

// Owns a copy of everything that `call` needs, and so keeps its Views alive.
template <class Space, class Call>
class GraphCall final : public GraphWork {
 public:
  GraphCall(Kind its_kind, const Space& space, Call call)
      : GraphWork(its_kind), space_(space), call_(std::move(call)) {}
  Queue& queue() const override { return space_.impl_queue(); }
  void run() override { call_(); }

 private:
  Space space_;
  Call call_;
};

// A kernel and its arguments, to be dispatched later. A lambda in its place draws a false warning from g++ 13.
template <class Policy, class Functor, class... Results>
struct Deferred {
  std::string label;
  Policy policy;
  Functor functor;
  std::tuple<Results...> results;

  void operator()() const {
    if constexpr (sizeof...(Results) == 0) Kokkos::parallel_for(label, policy, functor);
    else std::apply([&](const Results&... each) { Kokkos::parallel_reduce(label, policy, functor, each...); }, results);
  }
};

template <class Space, class Functor>
struct Captured {
  Space space;
  Functor functor;
  void operator()() { functor(space); }
};

template <class F>
struct Once {
  F functor;
  KOKKOS_FUNCTION void operator()(int) const { functor(); }
  template <class Tag>
  KOKKOS_FUNCTION void operator()(Tag tag, int) const {
    functor(tag);
  }
};

}  // namespace granum::detail

namespace Kokkos::Experimental {

struct TypeErasedTag {};

template <class Tag = void>
struct ThenPolicy {
  using work_tag = Tag;
};

// All nodes on a space have one type, so any of them can be assigned to any other.
template <class Space, class Kernel = TypeErasedTag, class Predecessor = TypeErasedTag>
class GraphNodeRef {
  using Kind = granum::detail::GraphWork::Kind;

 public:
  using execution_space = Space;

  GraphNodeRef() = default;
  GraphNodeRef(std::shared_ptr<granum::detail::GraphPlan> plan, const Space& space, granum::detail::GraphNodes nodes)
      : plan_(std::move(plan)), space_(space), nodes_(std::move(nodes)) {}

  template <granum::detail::PolicyOrCount Policy, class Functor>
  GraphNodeRef then_parallel_for(std::string_view label, const Policy& policy, Functor&& functor) const {
    return followed_by_kernel(label, policy_of(label, policy), std::forward<Functor>(functor));
  }
  template <granum::detail::PolicyOrCount Policy, class Functor>
  GraphNodeRef then_parallel_for(const Policy& policy, Functor&& functor) const {
    return then_parallel_for(std::string_view(), policy, std::forward<Functor>(functor));
  }

  template <granum::detail::PolicyOrCount Policy, class Functor, class... Results>
  GraphNodeRef then_parallel_reduce(std::string_view label, const Policy& policy, Functor&& functor,
                                    const Results&... results) const {
    namespace detail = granum::detail;
    static_assert(sizeof...(Results) > 0, "then_parallel_reduce needs a View or a reducer for its result");
    static_assert(((detail::ViewResult<Results> || Reducer<Results>)&&...),
                  "then_parallel_reduce: a graph runs later, so its result must be a View or a reducer");
    static_assert((detail::can_reach<Space, typename detail::ResultTraits<Results>::memory_space> && ...),
                  "then_parallel_reduce: the result must lie in memory that the graph's execution space can reach");
    return followed_by_kernel(label, policy_of(label, policy), std::forward<Functor>(functor), results...);
  }
  template <granum::detail::PolicyOrCount Policy, class Functor, class... Results>
  GraphNodeRef then_parallel_reduce(const Policy& policy, Functor&& functor, const Results&... results) const {
    return then_parallel_reduce(std::string_view(), policy, std::forward<Functor>(functor), results...);
  }

  // One call of the functor on the graph's space: then([label,] [instance,] [ThenPolicy,] functor).
  template <class Tag, class Functor>
  GraphNodeRef then(std::string_view label, const Space& space, ThenPolicy<Tag>, Functor&& functor) const {
    using Policy = std::conditional_t<std::is_void_v<Tag>, RangePolicy<Space>, RangePolicy<Space, Tag>>;
    return then_parallel_for(label, Policy(space, 0, 1),
                             granum::detail::Once<std::decay_t<Functor>>{std::forward<Functor>(functor)});
  }
  template <class Functor>
  GraphNodeRef then(std::string_view label, const Space& space, Functor&& functor) const {
    return then(label, space, ThenPolicy<>{}, std::forward<Functor>(functor));
  }
  template <class Tag, class Functor>
  GraphNodeRef then(std::string_view label, ThenPolicy<Tag> policy, Functor&& functor) const {
    return then(label, space_, policy, std::forward<Functor>(functor));
  }
  template <class Functor>
  GraphNodeRef then(std::string_view label, Functor&& functor) const {
    return then(label, space_, std::forward<Functor>(functor));
  }
  template <class First, class... Rest>
    requires(!std::is_convertible_v<First, std::string_view>)
  GraphNodeRef then(First&& first, Rest&&... rest) const {
    return then(std::string_view(), std::forward<First>(first), std::forward<Rest>(rest)...);
  }

  template <class Functor>
  GraphNodeRef then_host(std::string_view /*label*/, Functor&& functor) const {
    return then_host(std::forward<Functor>(functor));
  }
  template <class Functor>
  GraphNodeRef then_host(Functor&& functor) const {
    return followed_by(Kind::host, space_, std::forward<Functor>(functor));
  }

  // Calls `functor(space)` now, and records what that puts on the instance's stream.
  template <class Functor>
    requires Space::impl_is_gpu
  GraphNodeRef cuda_capture(const Space& space, Functor&& functor) const {
    using Call = granum::detail::Captured<Space, std::decay_t<Functor>>;
    return followed_by(Kind::capture, space, Call{space, std::forward<Functor>(functor)});
  }
  template <class Functor>
    requires Space::impl_is_gpu
  GraphNodeRef hip_capture(const Space& space, Functor&& functor) const {
    return cuda_capture(space, std::forward<Functor>(functor));
  }

  void impl_unite(const GraphNodeRef& other) { plan().unite(nodes_, &other.plan(), other.nodes_); }

 private:
  granum::detail::GraphPlan& plan() const {
    if (plan_ == nullptr) granum::detail::fail_empty_graph_node();
    return *plan_;
  }

  template <class Policy>
  auto policy_of([[maybe_unused]] std::string_view label, const Policy& policy) const {
    if constexpr (ExecutionPolicy<Policy>) {
      static_assert(std::is_same_v<typename Policy::execution_space, Space>,
                    "a node's policy must have the same execution space as its graph");
      return policy;
    } else {
      return RangePolicy<Space>(space_, 0, granum::detail::policy_from<Space>(label, policy).end());
    }
  }

  template <class Policy, class Functor, class... Results>
  GraphNodeRef followed_by_kernel(std::string_view label, const Policy& policy, Functor&& functor,
                                  const Results&... results) const {
    using Call = granum::detail::Deferred<Policy, std::decay_t<Functor>, Results...>;
    return followed_by(Kind::kernel, policy.space(),
                       Call{std::string(label), policy, std::forward<Functor>(functor), {results...}});
  }

  template <class Call>
  GraphNodeRef followed_by(Kind kind, const Space& space, Call&& call) const {
    using Work = granum::detail::GraphCall<Space, std::decay_t<Call>>;
    std::unique_ptr<granum::detail::GraphWork> work(new Work(kind, space, std::forward<Call>(call)));
    return {plan_, space_, {plan().add(nodes_, std::move(work))}};
  }

  std::shared_ptr<granum::detail::GraphPlan> plan_;
  Space space_;
  granum::detail::GraphNodes nodes_;
};

template <class Space, class... Others>
GraphNodeRef<Space> when_all(GraphNodeRef<Space> first, const Others&... others) {
  (first.impl_unite(others), ...);
  return first;
}

}  // namespace Kokkos::Experimental
