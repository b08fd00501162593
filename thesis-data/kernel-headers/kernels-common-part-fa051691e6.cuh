// What a kernel is told if its torus is one rank's part of a larger one. Both sides compile this file.
//
// The kernel takes the part with its ghost cells for a small torus, and works out all of that. What wrongly
// wraps round it spoils only ghost cells, which count for nothing and which the host renews.


namespace torus::kernel {

struct Triple {
  i64 x, y, z;
};

// The rim holds all that other ranks read. It goes first, so that it travels while the interior is worked
// out.
enum class Zone { all, rim, interior };

// Each group leaves its total for the host in this many bytes.
constexpr int group_total_bytes = cpu_cache_line;

struct PartArguments {
  Triple origin;  // in the whole torus, of the first stored node
  Triple owned;   // these follow the ghost cells
  Zone zone;
  Triple interior_begin, interior_end;
  char* group_totals;    // by summary, copy and group
  const double* totals;  // of the whole torus, by summary and copy
  const double* rings;   // along the axes that are cut
};

}  // namespace torus::kernel
