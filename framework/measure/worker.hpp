// A process that carries out orders for `bench` and `study`. Only workers start CUDA, so that a fault costs
// one point, and each repeat meets the GPU afresh.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/process.hpp"
#include "devices/machine.hpp"
#include "measure/preparation.hpp"

namespace torus::measure {

// No order may take longer: the worker then dies of SIGALRM.
constexpr int patience_seconds = 600;

// Answers the orders in that file in turn. It stops after a failure, which may have spoilt its CUDA context.
void serve(const std::filesystem::path& assignment, const EngineMaker& make = make_engine);

// Has a worker serve the assignment, and waits for it.
using Launcher = std::function<ProcessResult(const std::filesystem::path& assignment)>;

// Runs `program bench --serve ASSIGNMENT`.
Launcher launcher_of(const std::filesystem::path& program);

// What a worker finds. this_machine() would start CUDA in the caller.
Machine probe_machine(const Launcher& launch);

}  // namespace torus::measure
