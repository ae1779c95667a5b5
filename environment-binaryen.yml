# Emscripten's package pins a binaryen too old for it to optimise with, so this one lives apart.
name: orrery-binaryen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
