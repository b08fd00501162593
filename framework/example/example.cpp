// Heat spreading from one hot node.
#include <iostream>
#include <torus/torus.hpp>

int main() try {
  torus::Model model{.name = "heat", .text = "u = u + laplacian(u) / 8; record total = sum(u)"};
  model.options = {{"backend", "auto"}};  // any option of `torus run` that says what to run, or how

  torus::Field start{.size = {{64, 64, 1}, 2}, .values = std::vector<double>(4096)};
  start.values[0] = 4096;
  model.start["u"] = start;

  torus::Run run(model);
  run.advance(2);
  std::cout << "the hot node holds " << run.field("u").values[0] << " of " << run.record("total")[0] << '\n';

  const torus::Speed speed = torus::benchmark(model);
  std::cout << speed.ns_per_round << " ns per round with " << speed.flags << " on " << speed.device << '\n';
} catch (const torus::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
