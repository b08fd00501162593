#include "measure/study/plain_kernels.hpp"

#include "core/fail.hpp"
#include "runs/inspection.hpp"

namespace torus::measure {

std::vector<PlainKernel> plain_kernels_of(const ModelSource& model, Settings settings,
                                          const Machine& machine) {
  // A sweep's size may be one that no plain kernel fits, and the model has a size of its own.
  std::erase_if(settings, [](const auto& setting) {
    return !has_option(what_options(), setting.first) || setting.first == "size" || setting.first == "copies";
  });
  Settings card;
  if (!machine.gpus.empty())
    card.emplace_back("arch", fmt::format("sm_{}", machine.gpus.front().architecture));
  std::vector<PlainKernel> kernels;
  for (const char* backend : {"shuffle", "shared", "global"}) {
    PlainKernel& kernel = kernels.emplace_back(PlainKernel{backend});
    Request request{model, settings};
    // Under --emulate the planner does not ask which GPU is here.
    request.settings.insert(request.settings.end(),
                            {{"style", "plain"}, {"backend", backend}, {"emulate", "true"}});
    try {
      kernel.text = kernel_listing(request, card);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      kernel.why_none = error.what();
    }
  }
  return kernels;
}

}  // namespace torus::measure
