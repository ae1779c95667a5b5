# What Orrery needs to build, run and pass `make test`. `make` installs it into .env/.
name: orrery
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - pkg-config=0.29.2
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - zlib=1.3
  - giflib=6.1.3
  - libzip=1.12.1
  - cfitsio=4.6.4
  - expat=2.8.5
  - jansson=2.15.0
  - ffmpeg=9.0.2
  - openmpi=5.0.11
  - sdl3=3.4.18
  # Tests and their oracles.
  - cmocka=2.0.1
  - python=3.13
  - numpy=2.5
  - pandas=3.0
  - pillow=12.3
  - scipy=1.18
  - astropy-base=8.0
  - fftw=3.3.11
