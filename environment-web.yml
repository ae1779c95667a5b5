# The browser toolchain, which `make test-web` installs into .env/web.
name: orrery-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs=26.10.0
