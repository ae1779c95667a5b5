# What `make lint` installs into .env/lint.
name: orrery-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  # The compiler's own headers, such as stddef.h, which clang-tools lacks.
  - clang-22=22.1.0
  # For checking the Windows sources on any system.
  - mingw-w64-ucrt-x86_64-headers-git=12.0.0.r4.gg4f2fc60ca
  - mypy=2.3.0
