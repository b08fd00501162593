# The manual's commands are run with the real program.
add_dependencies(test_models torus_cli)
