#include "runs/cross_check.hpp"

#include <algorithm>
#include <map>

#include "backends/backends.hpp"
#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "devices/machine.hpp"
#include "engine/verification.hpp"

namespace torus {
namespace {

using Axes = std::map<std::string, std::vector<std::string>>;

bool suits_all_backends(const std::string& name) {
  return name == "backend" || name == "as-written" || name == "ranks";
}
bool is_kernel_option(const std::string& name) { return !suits_all_backends(name) && name != "threads"; }

std::vector<std::string> all_backends() {
  std::vector<std::string> names = backend_names();
  std::erase_if(names, [](const std::string& name) { return !is_gpu_backend(name) && name != "cpu"; });
  return names;
}

std::vector<std::string> listed_values(const std::string& name, const std::string& text) {
  if (name != "backend" && name != "sync" && name != "summary") return split_list(text);
  const auto known = name == "backend" ? backend_names() : name == "sync" ? sync_names() : summary_names();
  if (text == "all") return name == "backend" ? all_backends() : known;
  std::vector<std::string> values = split_list(text);
  for (const std::string& value : values) require_known(name, value);
  return values;
}

// Where kernels and CPU backends are checked side by side, each gets only the options that it can obey.
std::vector<Settings> combinations_for(const std::string& backend, const Axes& axes) {
  const bool alone = axes.at("backend").size() == 1 || backend == "auto";
  std::vector<Settings> combinations{{{"backend", backend}}};
  for (const auto& [name, values] : axes) {
    const bool suits = alone || suits_all_backends(name) || (name == "halo" && axes.contains("ranks")) ||
                       is_kernel_option(name) == is_gpu_backend(backend);
    if (name == "backend" || !suits) continue;
    if (combinations.size() * values.size() > limits::sweep_points) {
      reject("these lists make more than {} combinations; shorten them", limits::sweep_points);
    }
    std::vector<Settings> longer;
    for (const Settings& settings : combinations) {
      for (const std::string& value : values) longer.emplace_back(settings).emplace_back(name, value);
    }
    combinations = std::move(longer);
  }
  return combinations;
}

// An engine's refusal or failure is a result of its check, and costs the other checks nothing.
bool attempt(Check& check, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::impossible && error.kind() != Error::Kind::failed) throw;
    check.status = error.kind() == Error::Kind::failed ? Check::Status::failed : Check::Status::skipped;
    check.detail = error.what();
    return false;
  }
}

Check check_one(const Job& job, const Choices& choices, Verifier& verifier) {
  Check check{.backend = choices.backend, .emulated = choices.emulate};
  std::unique_ptr<Engine> engine;
  if (!attempt(check, [&] { engine = make_engine(job, choices); })) return check;
  const Description description = engine->describe();
  check.device = description.device;
  if (choices.is_searched()) check.flags = "= " + description.flags;
  verifier.prepare();
  attempt(check, [&] {
    const Verdict verdict = verifier.check(*engine);
    check.status = verdict.passed ? Check::Status::ok : Check::Status::failed;
    check.detail = verdict.detail;
  });
  return check;
}

}  // namespace

CrossCheck::CrossCheck(const Request& request) {
  Request what = request;
  std::erase_if(what.settings, [](const auto& setting) { return has_option(how_options(), setting.first); });
  job_ = resolve(what).job;

  Axes axes{{"backend", all_backends()}};
  for (const auto& [name, text] : request.settings) {
    if (!has_option(how_options(), name)) continue;
    axes[name] = listed_values(name, text);
    if (axes[name].size() > 1 && name != "backend") varied_.push_back(name);
    about_kernels_ = about_kernels_ || is_kernel_option(name);
  }
  const std::vector<std::string>& backends = axes.at("backend");
  const bool has_kernels = std::any_of(backends.begin(), backends.end(), is_gpu_backend);
  about_kernels_ = about_kernels_ && has_kernels;
  if (has_kernels && !axes.contains("emulate") && !axes.contains("device") && !this_machine().can_use_gpu()) {
    why_emulated_ =
        this_machine().why_no_gpu.empty() ? this_machine().why_no_nvrtc : this_machine().why_no_gpu;
    axes["emulate"] = {"true"};
  }
  for (const std::string& backend : backends) {
    for (Settings& settings : combinations_for(backend, axes)) {
      // `auto` is checked as it would really run here.
      if (backend == "auto" && !why_emulated_.empty())
        std::erase(settings, Settings::value_type("emulate", "true"));
      resolve_choices(settings);  // a mistyped value is rejected before anything runs
      combinations_.push_back(std::move(settings));
    }
  }
}

void CrossCheck::run(const std::function<void(const Check&)>& report) const {
  Verifier verifier(job_, make_engine(job_, {.backend = "reference"}), job_.program.rounds);
  int failed = 0, checked = 0;
  for (const Settings& settings : combinations_) {
    Check check = check_one(job_, resolve_choices(settings), verifier);
    for (const auto& [name, value] : settings) {
      if (std::find(varied_.begin(), varied_.end(), name) == varied_.end()) continue;
      check.flags += fmt::format("{}--{} {}", check.flags.empty() ? "" : " ", name, value);
    }
    failed += check.status == Check::Status::failed;
    checked += check.status == Check::Status::ok && (!about_kernels_ || is_gpu_backend(check.backend));
    report(check);
  }
  if (failed > 0) fail("{} of {} checks against `reference` failed", failed, combinations_.size());
  if (checked == 0)
    refuse("no {} could be checked; each line gives the reason", about_kernels_ ? "kernel" : "backend");
}

}  // namespace torus
