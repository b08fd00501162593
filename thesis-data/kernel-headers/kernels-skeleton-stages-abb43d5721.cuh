// The order of sweeps over memory, where nodes cannot stay in registers. Stage p runs phase p. One more
// stage, `exchanges + 1`, runs a round's last phase and the next round's first, so that there is one sweep
// per exchange. Each stage reads one buffer and writes the other. Both the host and the kernels follow this
// file.


namespace torus::kernel {

// Calls run(stage) for one round. The first round of a launch must enter, and the last must leave.
template <class Run>
TORUS_INLINE void stages_of_round(int exchange_count, bool enters, bool leaves, Run&& run) {
  for (int stage = enters || exchange_count == 0 ? 0 : 1; stage <= exchange_count; ++stage)
    run(stage == exchange_count && stage > 0 && !leaves ? stage + 1 : stage);
}

}  // namespace torus::kernel
