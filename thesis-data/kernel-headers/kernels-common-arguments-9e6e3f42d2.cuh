// What the host passes to every tuned kernel, and in which order. Both sides compile this file.


namespace torus::kernel {

struct Status {
  u64 rounds_before;  // added to Arguments::round; a graph's launches cannot be given new arguments
  u32 nonfinite;      // a field held an infinity or NaN
  u32 lost_message;   // a wait gave up
  u32 out_of_room;    // the kernel wanted more workspace than the host reserved
};

// Buffers hold one field after another, `stride` values apart.
struct Arguments {
  void* in;
  void* out;
  const void* fixed;           // what no round changes
  void* saves;                 // fields that the user asked for
  double* figures;             // records, per copy
  math::FieldSurvey* surveys;  // per field
  u64* bins;                   // histograms, per copy
  u64* stopped_in;             // per copy: the round in which `until` held, or 0
  char* workspace;             // all zeros before the first round
  Status* status;
  u64 seed;
  u64 round;          // the number of the round whose turn is 0
  u32 rounds;         // how many to run
  u32 figures_apart;  // from one round's to the next's; 0 keeps only the last
  // For kernels that are launched once per exchange.
  Course course;
  u64 first_block;  // long stages are launched in slices
  i64 hop;          // from 0: this step of the summaries that the stage awaits, in place of the stage itself

  PartArguments part;
};

}  // namespace torus::kernel
