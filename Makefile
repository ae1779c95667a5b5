# Installs the pinned environment into .env/, then drives CMake. See README.md.
BUILD ?= build
ENV := $(CURDIR)/.env/native
ENV_FILES := environment.yml $(if $(filter Linux,$(shell uname -s)),environment-linux.yml)
IN_ENV := PATH="$(ENV)/bin:$$PATH" PKG_CONFIG_PATH="$(ENV)/lib/pkgconfig"

.PHONY: all run test env clean

all: $(BUILD)/build.ninja
	@$(IN_ENV) cmake --build $(BUILD) $(if $(TARGET),--target $(TARGET))

run: all
	$(BUILD)/orrery run patterns/lantern.rle --steps 1000 --out $(BUILD)/lantern.png
	$(BUILD)/orrery bench life --set width=4096 --set height=4096

test: all
	@$(IN_ENV) ctest --test-dir $(BUILD) --output-on-failure --parallel 2 $(CTEST_FLAGS)

env: $(ENV)/.installed

clean:
	rm -rf $(BUILD)

$(ENV)/.installed: $(ENV_FILES)
	sh cmake/install-environment.sh "$(ENV)" $(ENV_FILES)

$(BUILD)/build.ninja: $(ENV)/.installed
	$(IN_ENV) cmake -S . -B $(BUILD) -G Ninja -DCMAKE_C_COMPILER=cc \
	    -DCMAKE_PREFIX_PATH="$(ENV)" $(CMAKE_FLAGS)
