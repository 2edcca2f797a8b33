# Short names for the CMake presets. `make help` lists them.

# The preset to build and test: release or sanitize.
PRESET ?= release
# ON makes compiler warnings errors.
WERROR ?= OFF
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Where conda-forge's jolt-physics is installed, if it is.
JOLT ?= $(firstword $(foreach prefix,$(CONDA_PREFIX) build/jolt,\
            $(if $(wildcard $(prefix)/include/Jolt/Jolt.h),$(prefix))))

PACKAGES := gcc g++ libc6-dev cmake ninja-build pkgconf python3 \
            libyaml-dev libassimp-dev libpng-dev libturbojpeg0-dev libexif-dev libwebp-dev \
            libjansson-dev libzip-dev zlib1g-dev libexpat1-dev libdraco-dev libmeshoptimizer-dev \
            libstb-dev libtinyexr-dev libcmocka-dev libglfw3-dev libgles-dev libegl-dev libgl1-mesa-dri
ifeq ($(PRESET),sanitize)
PACKAGES += clang libclang-rt-dev llvm
endif

BUILD := build/$(PRESET)
CONFIGURE := cmake --preset $(PRESET) --log-level=WARNING \
             -DCMAKE_COMPILE_WARNING_AS_ERROR=$(WERROR) -DMANE_JOLT= -DMANE_BULLET=OFF
COMPILE := cmake --build --preset $(PRESET) --parallel $(JOBS)
SOURCES = $(shell find include src scene io gl cli tests examples bench -name '*.[ch]' -o -name '*.cpp')

.NOTPARALLEL:
.PHONY: all deps demo deb pictures test renew docs-test install-test readers-test fuzz soak thread-test \
        debian-test platforms-test web studio web-test web-bench cycles cards bench bench-page profile jolt lint fields format clean help

all: deps ## Build the libraries and the program
	@$(CONFIGURE) >/dev/null
	$(COMPILE) --target src/all scene/all io/all gl/all cli/all

deps: ## Install the Debian packages that are missing
	@sh scripts/install-packages $(PACKAGES)

demo: all ## Write pictures of moving hair to out/demo, and a movie to out/demo.webp
	$(BUILD)/mane run scenes/demo.yaml -o 'out/demo/####.png' -o out/demo.webp

deb: all ## Make a Debian package in out/
	@sh scripts/install-packages dpkg-dev file
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/deb
	@mkdir -p out && cp $(BUILD)/deb/*.deb out/

pictures: all ## Draw the gallery's pictures in docs/pictures again
	@sh scripts/install-packages imagemagick fonts-dejavu-core
	sh scripts/draw-pictures $(BUILD)/mane

test: deps ## Build everything and run the tests; PRESET=sanitize for ASan and UBSan
	@sh scripts/install-packages ffmpeg xvfb xdotool parallel gltfpack locales \
	    python3-pil python3-scipy
	@$(CONFIGURE) >/dev/null
	$(COMPILE)
	ctest --preset $(PRESET) --parallel $(JOBS)

renew: deps ## Store the hashes and pictures of tests/stored again, after a change that is meant
	@$(CONFIGURE) >/dev/null
	$(COMPILE) --target test_program_stored
	$(BUILD)/tests/cli/test_program_stored --renew

docs-test: all ## Run the snippets of the README and docs/, and follow their links
	@sh scripts/install-packages python3-yaml ffmpeg parallel
	PYTHONPATH=tests/characters /usr/bin/python3 -B tests/docs/check_docs.py $(BUILD)

install-test: all ## Try each way of installing, the JSON Schemas and the shells' completion
	@sh scripts/install-packages dpkg-dev file git groff-base zsh fish \
	    python3-jsonschema python3-yaml
	tests/install/run $(BUILD)

debian-test: ## Try make demo and make test in a new Debian 12; as root
	@sh scripts/install-packages debootstrap
	sh tests/install/fresh-debian

platforms-test: deps ## Compare hashes and run tests under qemu and Wine; TESTS='world water'
	@sh scripts/install-packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
	    gcc-mingw-w64-x86-64-win32 wine wine64
	@$(CONFIGURE) >/dev/null
	$(COMPILE) --target print_hash
	tests/platforms/run $(BUILD) $(JOBS) $(WERROR) $(TESTS)

web: ## Build the npm package in web/dist; it needs Node.js 20.19 or later
	@command -v npm >/dev/null || { echo "This needs Node.js 20.19 or later, and npm." >&2; exit 1; }
	cd web && npm install --no-audit --no-fund --loglevel=error

studio: web ## Build the Studio in web/studio/dist, and serve it on localhost
	cd web && npm run studio

web-test: all web ## Lint and type-check web/, and test it under Node and in Chromium
	@sh scripts/install-packages chromium python3 gltfpack
	$(COMPILE) --target print_hash
	cd web && npm run check && npm test

# Where conda-forge's openusd is installed, or is to be.
USD ?= build/usd
# Where Alembic and Blender 4.2's Python module are, or are to be.
ALEMBIC ?= build/alembic
BPY ?= build/bpy
readers-test: deps ## Trade files with Alembic, Blender, ezdxf, gltf-validator and OpenUSD
	@sh scripts/install-packages blender python3-numpy python3-ezdxf python3-venv
	@test -x '$(ALEMBIC)/usr/bin/abcdiff' || sh tests/readers/unpack-alembic '$(ALEMBIC)'
	@test -d '$(BPY)' || /usr/bin/python3 -m venv '$(BPY)'
	@'$(BPY)/bin/pip' install --quiet bpy==4.2.0 'numpy<2'
	@test -x '$(USD)/bin/usdcat' || micromamba create --yes --quiet \
	    --prefix '$(abspath $(USD))' --channel conda-forge openusd=25.11
	@cd tests/readers && npm install --no-audit --no-fund --loglevel=error
	@$(CONFIGURE) >/dev/null
	$(COMPILE) --target write_samples test_alembic_files
	sh tests/readers/run $(BUILD)/tests/write_samples '$(USD)/bin/python'
	sh tests/readers/run-alembic $(BUILD)/tests '$(ALEMBIC)' '$(BPY)/bin/python'

# Of simulated time, and which random course it takes.
MINUTES ?= 60
SEED ?= 1
soak: deps ## Put hair through an hour of random motion, wind, water and edits; MINUTES=n, SEED=n
	@$(CONFIGURE) >/dev/null
	$(COMPILE) --target test_soak test_rest
	$(BUILD)/tests/test_rest 200
	$(BUILD)/tests/test_soak $(MINUTES) $(SEED)

thread-test: deps ## Run the tests of threads under ThreadSanitizer
	@cmake --preset thread --log-level=WARNING >/dev/null
	cmake --build build/thread --parallel $(JOBS) --target test_threads
	TSAN_OPTIONS=halt_on_error=1 build/thread/tests/test_threads

# Seconds for each parser, and which of tests/fuzz to run.
SECONDS ?= 600
PARSERS ?= abc obj ply data hair tfx mane scene ora psd glb
fuzz: all ## Fuzz each parser under ASan and UBSan; SECONDS=n, PARSERS='abc obj'
	@sh scripts/install-packages clang libclang-rt-dev llvm gltfpack
	@cmake --preset fuzz --log-level=WARNING >/dev/null
	cmake --build build/fuzz --parallel $(JOBS) --target tests/fuzz/all
	sh tests/fuzz/run $(BUILD)/mane build/fuzz/tests/fuzz $(SECONDS) $(JOBS) $(PARSERS)

web-bench: deps web ## Time WebAssembly beside Jolt and three-vrm, and a page's frames; OLDER=an older web/dist
	@$(CONFIGURE) >/dev/null
	$(COMPILE) --target mane_bench
	node web/bench/sway.js
	node web/bench/springs.js $(or $(VRM),../shared/data/characters/Godette.vrm)
	@sh scripts/install-packages chromium
	node web/bench/frames.js $(or $(RUNNER),../shared/data/characters/mannequiny.glb) $(OLDER)

cycles: all ## Compare the colours of hair with those of Blender's Cycles, in about five minutes
	@sh scripts/install-packages blender python3-numpy ffmpeg
	/usr/bin/python3 bench/cycles/compare.py $(BUILD)/mane build/cycles

cards: all ## Compare hair cards, drawn by three.js and Blender, with their strands, in half an hour
	@sh scripts/install-packages blender chromium xvfb xauth python3-numpy python3-pil ffmpeg
	@cd web && npm install --no-audit --no-fund --loglevel=error
	/usr/bin/python3 bench/cards/compare.py $(BUILD)/mane build/cards

bench: deps ## Run the benchmark; SECTION=name for one section, JOLT=prefix to find Jolt
	@sh scripts/install-packages libbullet-dev
	@$(CONFIGURE) -DMANE_JOLT='$(abspath $(JOLT))' -DMANE_BULLET=ON >/dev/null
	$(COMPILE) --target mane_bench
	$(BUILD)/bench/bench $(SECTION)

profile: all ## Show how many instructions each kernel gets through in a nanosecond
	@sh scripts/install-packages valgrind linux-perf python3
	/usr/bin/python3 scripts/profile_kernels.py $(BUILD)/mane bench/profile.yaml

bench-page: ## Put what the sections peers and scale last measured in docs/performance.md
	sh scripts/update-performance-page $(BUILD)/bench

jolt: ## Install Jolt in build/jolt with micromamba, for the benchmark to compare with
	micromamba create --yes --prefix '$(CURDIR)/build/jolt' --channel conda-forge jolt-physics=5.5.0

lint: deps ## Check C with clang-format and clang-tidy, Python with flake8 and mypy, and the layout
	@sh scripts/install-packages clang-format clang-tidy flake8 mypy python3-typeshed
	@/usr/bin/flake8 --max-line-length 100 --extend-ignore E203 --extend-exclude node_modules scripts tests bench
	@/usr/bin/mypy --strict --no-error-summary --cache-dir build/mypy scripts tests/install tests/docs \
	    tests/characters tests/layered
	@/usr/bin/python3 scripts/check_layout.py
	@/usr/bin/python3 scripts/write_fields.py --check
	@$(CONFIGURE) >/dev/null
	@clang-format --dry-run --Werror $(SOURCES)
	@printf '%s\n' $(filter %.c,$(SOURCES)) | xargs -n 1 -P $(JOBS) \
	    clang-tidy --quiet -p $(BUILD) --extra-arg=-fno-caret-diagnostics
ifeq ($(shell uname -m),x86_64) # The one back end that no file above was read with.
	@clang-tidy --quiet src/base/wide_vector.h -- -Iinclude -Isrc -DMN_WIDE_SSE2 -fno-caret-diagnostics
endif

fields: ## Write the table of fields and docs/fields.md again, from the public headers
	@python3 scripts/write_fields.py

format: ## Lay out the sources with clang-format
	@sh scripts/install-packages clang-format
	@clang-format -i $(SOURCES)

clean: ## Remove what has been built
	rm -rf build/release build/sanitize build/thread build/wasm web/dist web/studio/dist

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s%s\n", $$1, $$2 }' Makefile
