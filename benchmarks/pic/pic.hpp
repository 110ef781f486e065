// 3-D electrostatic particle-in-cell: two counter-streaming electron beams on a fixed ion background, in a periodic
// box. Cloud-in-cell weighting, CG Poisson solve, leapfrog push, weak Monte Carlo collisions. Units: dx = omega_p = 1.
#pragma once

#include "grid.hpp"

struct Params {
  int n = 128, ppc = 4, steps = 60, sort_every = 5, max_cg = 1000;
  double dt = 0.2, beam = 1.5, thermal = 0.3, collision_rate = 0.02, tolerance = 1e-6;
  std::string deposit = "scatter";  // scatter, atomic or fixed
  std::string sort = "key";         // key (sort_by_key) or bin (BinSort)
};

struct Diagnostics {
  double kinetic, field, momentum, fastest;
};

struct Plasma {
  Params par;
  int n, np, step = 0;
  long cg_iterations = 0;
  Vectors x, v, spare;
  // A generator's state for each particle: no pool can be written to disk, in either library.
  Kokkos::View<u64*> rng, spare_rng;
  Kokkos::View<int*> cell, order;
  Field rho, phi, r, p, q;
  Kokkos::View<double*** [3]> e;
  Kokkos::View<long long***> fixed;
  Kokkos::Experimental::ScatterView<double***> scatter;

  explicit Plasma(const Params& params)
      : par(params),
        n(par.n),
        np(n * n * n * par.ppc),
        x("x", np),
        v("v", np),
        spare("spare", np),
        rng("rng", np),
        spare_rng("spare rng", np),
        cell("cell", np),
        order("order", np),
        rho(field("rho")),
        phi(field("phi")),
        r(field("r")),
        p(field("p")),
        q(field("q")),
        e("E", n + 2, n + 2, n + 2),
        scatter(rho) {
    if (par.deposit == "fixed") fixed = Kokkos::View<long long***>("fixed", n + 2, n + 2, n + 2);
  }

  Field field(const std::string& name) const { return Field(name, n + 2, n + 2, n + 2); }
  Box interior() const { return Box({1, 1, 1}, {n + 1, n + 1, n + 1}); }
  Box whole() const { return Box({0, 0, 0}, {n + 2, n + 2, n + 2}); }

  void load(u64 seed) {
    Phase phase("load");
    auto x = this->x, v = this->v;
    auto rng = this->rng;
    const double length = n, beam = par.beam, thermal = par.thermal;
    Kokkos::parallel_for(
        "load", np, KOKKOS_LAMBDA(int i) {
          Generator g(mix(mix(seed) + i));
          for (int d = 0; d < 3; ++d) {
            x(i, d) = length * g.drand();
            v(i, d) = thermal * gaussian(g);
          }
          v(i, 0) += i % 2 ? beam : -beam;
          rng(i) = g.urand64();
        });
  }

  void sort() {
    Phase phase("sort");
    auto x = this->x;
    auto cell = this->cell, order = this->order;
    const int n = this->n;
    // Cells are numbered as the fields lie in memory.
    constexpr int fast = std::is_same_v<Field::array_layout, Kokkos::LayoutLeft> ? 0 : 2;
    Kokkos::parallel_for(
        "cell keys", np, KOKKOS_LAMBDA(int i) {
          cell(i) = (int(x(i, 2 - fast)) * n + int(x(i, 1))) * n + int(x(i, fast));
          order(i) = i;
        });
    if (par.sort == "bin") {
      using Op = Kokkos::BinOp1D<decltype(cell)>;
      Kokkos::BinSort<decltype(cell), Op> bins(Exec(), cell, Op(n * n * n, 0, n * n * n));
      bins.create_permute_vector(Exec());
      bins.sort(Exec(), x);
      bins.sort(Exec(), v);
      bins.sort(Exec(), rng);
      return;
    }
    Kokkos::Experimental::sort_by_key(Exec(), cell, order);
    permute(this->x);
    permute(v);
    auto from = rng, to = spare_rng;
    Kokkos::parallel_for(
        "permute rng", np, KOKKOS_LAMBDA(int i) { to(i) = from(order(i)); });
    std::swap(rng, spare_rng);
  }

  void permute(Vectors& data) {
    auto from = data, to = spare;
    auto order = this->order;
    Kokkos::parallel_for(
        "permute", np, KOKKOS_LAMBDA(int i) {
          for (int d = 0; d < 3; ++d) to(i, d) = from(order(i), d);
        });
    std::swap(data, spare);
  }

  void deposit() {
    Phase phase("deposit");
    auto x = this->x;
    auto rho = this->rho;
    const double charge = -1.0 / par.ppc;
    Kokkos::deep_copy(Exec(), rho, 0.0);
    if (par.deposit == "scatter") {
      auto scatter = this->scatter;
      scatter.reset_except(rho);
      Kokkos::parallel_for(
          "deposit", np, KOKKOS_LAMBDA(int i) {
            auto sum = scatter.access();
            Stencil(x, i).for_each([&](int a, int b, int c, double w) { sum(a, b, c) += charge * w; });
          });
      Kokkos::Experimental::contribute(rho, scatter);
    } else if (par.deposit == "atomic") {
      Kokkos::parallel_for(
          "deposit", np, KOKKOS_LAMBDA(int i) {
            Stencil(x, i).for_each(
                [&](int a, int b, int c, double w) { Kokkos::atomic_add(&rho(a, b, c), charge * w); });
          });
    } else {  // Integers add up the same in any order. 2^44 leaves room for 2^19 particles in a cell.
      auto fixed = this->fixed;
      Kokkos::deep_copy(Exec(), fixed, 0);
      Kokkos::parallel_for(
          "deposit", np, KOKKOS_LAMBDA(int i) {
            Stencil(x, i).for_each([&](int a, int b, int c, double w) {
              Kokkos::atomic_add(&fixed(a, b, c), static_cast<long long>(Kokkos::round(w * 0x1p44)));
            });
          });
      Kokkos::parallel_for(
          "from fixed point", whole(),
          KOKKOS_LAMBDA(int i, int j, int k) { rho(i, j, k) = charge * 0x1p-44 * fixed(i, j, k); });
    }
    fold_ghosts(rho);
  }

  // -laplace(phi) = rho - mean(rho), by conjugate gradients from the last step's potential.
  void solve() {
    Phase phase("solve");
    auto rho = this->rho, phi = this->phi, r = this->r, p = this->p, q = this->q;
    double total = 0, rr = 0, bb = 0;
    Kokkos::parallel_reduce(
        "total charge", interior(), KOKKOS_LAMBDA(int i, int j, int k, Acc& s) { s += rho(i, j, k); }, Sum(total));
    const double mean = total / (double(n) * n * n);
    Kokkos::parallel_reduce(
        "cg start", interior(),
        KOKKOS_LAMBDA(int i, int j, int k, Acc& res, Acc& rhs) {
          const double b = rho(i, j, k) - mean;
          p(i, j, k) = r(i, j, k) = b - minus_laplace(phi, i, j, k);
          res += r(i, j, k) * r(i, j, k);
          rhs += b * b;
        },
        Sum(rr), Sum(bb));
    for (int it = 0; rr > par.tolerance * par.tolerance * bb; ++it, ++cg_iterations) {
      if (it == par.max_cg) throw std::runtime_error("CG did not converge");
      fill_ghosts(p);
      double pq = 0, rr_new = 0;
      Kokkos::parallel_reduce(
          "cg apply", interior(),
          KOKKOS_LAMBDA(int i, int j, int k, Acc& s) {
            q(i, j, k) = minus_laplace(p, i, j, k);
            s += p(i, j, k) * q(i, j, k);
          },
          Sum(pq));
      const double alpha = rr / pq;
      Kokkos::parallel_reduce(
          "cg update", interior(),
          KOKKOS_LAMBDA(int i, int j, int k, Acc& s) {
            phi(i, j, k) += alpha * p(i, j, k);
            r(i, j, k) -= alpha * q(i, j, k);
            s += r(i, j, k) * r(i, j, k);
          },
          Sum(rr_new));
      const double beta = rr_new / rr;
      Kokkos::parallel_for(
          "cg direction", interior(),
          KOKKOS_LAMBDA(int i, int j, int k) { p(i, j, k) = r(i, j, k) + beta * p(i, j, k); });
      rr = rr_new;
    }
    fill_ghosts(phi);
  }

  KOKKOS_FUNCTION static double minus_laplace(const Field& f, int i, int j, int k) {
    return 6 * f(i, j, k) - f(i - 1, j, k) - f(i + 1, j, k) - f(i, j - 1, k) - f(i, j + 1, k) - f(i, j, k - 1) -
           f(i, j, k + 1);
  }

  void gradient() {
    Phase phase("gradient");
    auto phi = this->phi;
    auto e = this->e;
    const int n = this->n;
    Kokkos::parallel_for(
        "gradient", Box({1, 1, 1}, {n + 2, n + 2, n + 2}), KOKKOS_LAMBDA(int a, int b, int c) {
          const int i = a > n ? 1 : a, j = b > n ? 1 : b, k = c > n ? 1 : c;
          e(a, b, c, 0) = 0.5 * (phi(i - 1, j, k) - phi(i + 1, j, k));
          e(a, b, c, 1) = 0.5 * (phi(i, j - 1, k) - phi(i, j + 1, k));
          e(a, b, c, 2) = 0.5 * (phi(i, j, k - 1) - phi(i, j, k + 1));
        });
  }

  void push() {
    Phase phase("push");
    auto x = this->x, v = this->v;
    auto e = this->e;
    const double dt = par.dt, length = n;
    Kokkos::parallel_for(
        "push", np, KOKKOS_LAMBDA(int i) {
          double here[3] = {};
          Stencil(x, i).for_each([&](int a, int b, int c, double w) {
            for (int d = 0; d < 3; ++d) here[d] += w * e(a, b, c, d);
          });
          for (int d = 0; d < 3; ++d) {
            v(i, d) -= dt * here[d];
            double moved = x(i, d) + dt * v(i, d);
            moved -= length * Kokkos::floor(moved / length);
            x(i, d) = moved < length ? moved : 0;
          }
        });
  }

  // Elastic, isotropic scattering off a heavy background.
  void collide() {
    Phase phase("collide");
    auto v = this->v;
    auto rng = this->rng;
    const double chance = par.collision_rate * par.dt;
    Kokkos::parallel_for(
        "collide", np, KOKKOS_LAMBDA(int i) {
          Generator g(rng(i));
          if (g.drand() < chance) {
            const double speed = Kokkos::sqrt(v(i, 0) * v(i, 0) + v(i, 1) * v(i, 1) + v(i, 2) * v(i, 2));
            const double mu = 2 * g.drand() - 1, angle = 2 * Kokkos::numbers::pi * g.drand();
            const double across = speed * Kokkos::sqrt(1 - mu * mu);
            v(i, 0) = speed * mu;
            v(i, 1) = across * Kokkos::cos(angle);
            v(i, 2) = across * Kokkos::sin(angle);
          }
          rng(i) = mix(g.urand64());  // The generator will not give up its state, so the next step starts a new one.
        });
  }

  Diagnostics diagnose() const {
    Phase phase("diagnostics");
    auto v = this->v;
    auto e = this->e;
    Diagnostics d{};
    Kokkos::parallel_reduce(
        "particle moments", np,
        KOKKOS_LAMBDA(int i, Acc& energy, Acc& momentum, double& top) {
          const double vv = v(i, 0) * v(i, 0) + v(i, 1) * v(i, 1) + v(i, 2) * v(i, 2);
          energy += 0.5 * vv;
          momentum += v(i, 0);
          top = Kokkos::max(top, vv);
        },
        Sum(d.kinetic), Sum(d.momentum), Kokkos::Max<double>(d.fastest));
    Kokkos::parallel_reduce(
        "field energy", interior(),
        KOKKOS_LAMBDA(int i, int j, int k, Acc& s) {
          for (int c = 0; c < 3; ++c) s += 0.5 * e(i, j, k, c) * e(i, j, k, c);
        },
        Sum(d.field));
    return {d.kinetic / np, d.field / (double(n) * n * n), d.momentum / np, std::sqrt(d.fastest)};
  }

  Diagnostics advance() {
    if (step % par.sort_every == 0) sort();
    deposit();
    solve();
    gradient();
    push();
    collide();
    ++step;
    return diagnose();
  }

  // Digests that do not depend on the particles' order: one of the generators, one of every bit of the phase space.
  std::pair<u64, u64> digests() const {
    auto x = this->x, v = this->v;
    auto rng = this->rng;
    u64 generators = 0, bits = 0;
    Kokkos::parallel_reduce(
        "digest", np,
        KOKKOS_LAMBDA(int i, u64& g, u64& b) {
          u64 h = rng(i);
          for (int d = 0; d < 3; ++d) h = mix(mix(h ^ Kokkos::bit_cast<u64>(x(i, d))) ^ Kokkos::bit_cast<u64>(v(i, d)));
          g += rng(i);
          b += h;
        },
        generators, bits);
    return {generators, bits};
  }

  template <class Transfer>
  void each_saved(const Transfer& transfer) const {
    transfer(x), transfer(v), transfer(rng), transfer(phi);
  }

  void save(const std::string& path) const {
    Phase phase("checkpoint");
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const int header[] = {n, np, step};
    if (!file || std::fwrite(header, sizeof header, 1, file) != 1) throw std::runtime_error("cannot write " + path);
    each_saved([&](const auto& view) { write_view(file, view); });
    if (std::fclose(file) != 0) throw std::runtime_error("cannot write " + path);
  }

  void restore(const std::string& path) {
    Phase phase("restore");
    std::FILE* file = std::fopen(path.c_str(), "rb");
    int header[3];
    if (!file || std::fread(header, sizeof header, 1, file) != 1 || header[0] != n || header[1] != np)
      throw std::runtime_error(path + " is no checkpoint of this problem");
    step = header[2];
    each_saved([&](const auto& view) { read_view(file, view); });
    std::fclose(file);
  }
};
