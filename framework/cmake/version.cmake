# Writes OUTPUT with the version and the commit of ROOT, touching it only when they change.
set(commit "")
if(EXISTS ${ROOT}/.git)
  execute_process(COMMAND git -C ${ROOT} describe --always --dirty --abbrev=12 --exclude=*
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "#include \"core/version.hpp\"

std::string_view torus::version() { return \"${VERSION}\"; }
std::string_view torus::commit() { return \"${commit}\"; }
")
