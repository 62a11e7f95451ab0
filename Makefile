# Debian and Ubuntu packages. tools/setup installs the missing ones.
WINDOW_PACKAGES = gcc libc6-dev pkgconf libx11-dev libx11-xcb-dev libxkbcommon-x11-dev libxcursor-dev \
	libxfixes-dev libegl-dev libgles2 libgl1-mesa-dri libwayland-dev libvulkan-dev
DIST_PACKAGES = gcc-mingw-w64-x86-64
TEST_PACKAGES = $(WINDOW_PACKAGES) $(DIST_PACKAGES) xvfb xdotool x11-xkb-utils qemu-user-static glslang-tools spirv-cross libgles-dev \
	libegl-mesa0 nodejs npm mono-mcs

RUNTIME = ./sim/... ./internal/kernel/... ./presets/...
THREE = integrations/three

# Property tests draw the same cases on every run. Set another seed, or 0 for a random one, to explore.
RAPID_SEED ?= 1
export RAPID_SEED

.PHONY: godot run test bench dist lint build test-native test-targets test-race setup-window setup-test
.PHONY: web demo test-web setup-web

run: setup-window
	go run ./cmd/workbench $(ARGS)

test: lint build test-native test-targets test-race test-web

dist: setup-window
	@tools/setup $(DIST_PACKAGES)
	go run ./tools/dist

web: setup-web
	npm run --prefix $(THREE) --silent build
	@echo dist/flaybench-three.tgz

# With PRESET=FILE the page follows that file as it is saved.
demo: web
	PRESET="$(if $(PRESET),$$(realpath "$(PRESET)"))" npm run --prefix $(THREE) --silent demo

# Needs godot, 4.6 or later, on the path.
godot:
	@tools/setup gcc libc6-dev $(DIST_PACKAGES)
	go run ./tools/dist -godot

bench:
	@go run ./tools/bench

lint: setup-window
	@tools/setup shellcheck cppcheck
	go tool -modfile=tools/lint/go.mod golangci-lint run ./...
	go vet ./...
	shellcheck --external-sources --source-path=SCRIPTDIR .ci/run tools/setup tools/pictures/*
	cppcheck --quiet --enable=style --inline-suppr --error-exitcode=1 -Icmd/libflaybench cmd/libflaybench integrations/godot shaders
ifeq ($(shell command -v dotnet),)
	@echo "Skipping the C# analysers: dotnet is not on the path."
else
	dotnet build tools/lint/csharp.csproj --artifacts-path bin/csharp --disable-build-servers --nologo --verbosity quiet
endif

build: setup-window
	go build ./...
	CGO_ENABLED=0 go build -o /dev/null ./cmd/workbench
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -o /dev/null ./cmd/workbench
	CGO_ENABLED=0 GOOS=windows go build -o /dev/null ./cmd/workbench

test-native: setup-test
	@command -v godot >/dev/null || echo "Skipping the Godot tests: godot is not on the path."
	FLAYBENCH_SYSTEM_TESTS=1 go test -timeout 30m ./...

# The same digests must come out with fused multiply-add at hand, without assembly, and on arm64.
test-targets: setup-test
	GOARCH=amd64 GOAMD64=v3 go test -short $(RUNTIME)
	go test -short -tags purego ./sim/viscera ./sim/replay
	GOARCH=arm64 go test -short -timeout 30m -exec qemu-aarch64-static $(RUNTIME)

# The race detector makes allocations of its own.
test-race: setup-window
	go test -race -short -skip Allocates -timeout 30m ./ui/... ./internal/app/session ./internal/app/document ./internal/report/tune \
		./presets/live ./sim ./sim/replay ./sim/draw

test-web: web
	@tools/setup chromium
	CGO_ENABLED=0 go build -o bin/workbench-headless ./cmd/workbench
	npm run --prefix $(THREE) --silent lint
	npm run --prefix $(THREE) --silent test

setup-web:
	@tools/setup nodejs npm
	@cd $(THREE) && { cmp -s package-lock.json node_modules/.installed || \
		{ npm ci --no-audit --no-fund --ignore-scripts --loglevel=error && cp package-lock.json node_modules/.installed; }; }

setup-window:
	@tools/setup $(WINDOW_PACKAGES)

setup-test:
	@tools/setup $(TEST_PACKAGES)
	@test -d tools/validator/node_modules || npm ci --prefix tools/validator --no-audit --no-fund --ignore-scripts
