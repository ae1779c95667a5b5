# Added to environment.yml on Linux: Vulkan, and a driver for machines with no GPU.
name: orrery
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libvulkan-loader=1.4.357.0
  - mesa-lavapipe=26.2.3
  - libegl=1.7.0
