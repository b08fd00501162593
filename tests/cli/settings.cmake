add_dependencies(test_cli torus_cli)
