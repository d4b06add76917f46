PREFIX ?= $(HOME)/.local

# Where the linter and the clients that the tests drive are installed.
NP_TOOLS ?= $(CURDIR)/.tools
export NP_TOOLS

COPILOT_VERSION := 1.0.102
OPENCODE1_VERSION := 1.18.32
OPENCODE2_VERSION := 2.1.2
PI_VERSION := 1.11.0
NODE_VERSION := 22.24.0
LEFTHOOK_VERSION := 2.3.3
PRE_COMMIT_VERSION := 4.7.0
HF_VERSION := 2.9.0
OLLAMA_VERSION := 0.24.0
LLAMA_CPP_VERSION := 9222
PYTHON_VERSION := 3.12
GOLANGCI_VERSION := 2.12.2
GORELEASER_VERSION := 2.11.2
BIOME_VERSION := 2.6.12
TYPESCRIPT_VERSION := 7.1.2
NODE_TYPES_VERSION := 22.20.8

# The commit's time and hash, so that one commit always builds the same binaries.
VERSION ?= $(shell TZ=UTC git log -1 --abbrev=7 --date=format-local:%Y.%m.%d-%H%M%S --format=%cd-%h 2>/dev/null)

# The services that the build talks to. With none, it contacts nothing. See docs/releasing.md.
address = -X 'nav-pilot/lib/address.$(1)=$(2)'
export NP_LDFLAGS = -s -w -X nav-pilot/lib/version.stamp=$(VERSION) $(call address,Releases,$(RELEASES_URL)) $(call address,News,$(NEWS_URL)) \
	$(call address,Survey,$(SURVEY_URL)) $(call address,Feedback,$(FEEDBACK_URL)) $(call address,Telemetry,$(TELEMETRY_URL))

.PHONY: dist test-dist releaser build demo install test clients bench lint lint-js linter hook-runners test-models model-servers

build:
	CGO_ENABLED=0 go build -trimpath -ldflags "$$NP_LDFLAGS" -o bin/ ./cmd/...

# Archives for macOS and Linux, .deb packages and checksums, in dist/. Nothing is published.
dist: releaser
	NP_VERSION=$(VERSION) "$(NP_TOOLS)/goreleaser/bin/goreleaser" release --snapshot --clean

# Installs from what make dist built, and runs the real Copilot CLI behind it.
test-dist: dist clients
	CI=true go test -count=1 -v -tags dist -run '^TestDist' ./lib/e2e

releaser:
	$(call go_tool,goreleaser,$(GORELEASER_VERSION),github.com/goreleaser/goreleaser/v2)

demo: build
	@go run ./corpus/demo bin

# Each binary arrives by a rename, so a hook that starts meanwhile finds a whole one.
install: build
	@set -e; to="$(patsubst ~/%,$(HOME)/%,$(PREFIX))/bin"; mkdir -p "$$to"; \
	for name in $(notdir $(wildcard cmd/*)); do \
		install -m 755 "bin/$$name" "$$to/.$$name.new"; \
		mv -f "$$to/.$$name.new" "$$to/$$name"; \
		echo "installed $$to/$$name"; \
	done

# A test that lacks a tool notes it in NP_SKIPPED, or fails when CI=true.
# -count=1, because Go's test cache cannot see the binaries that tests build.
# RACE=1 runs the tests, and the binaries that they start, under the race detector.
# PACKAGES and RUN pick among them.
test: clients hook-runners
	@notes=$$(mktemp -d); trap 'rm -rf "$$notes"' EXIT; trap 'exit 130' INT TERM; : >"$$notes/skipped"; \
	NP_SKIPPED="$$notes/skipped" GORACE="atexit_sleep_ms=0 log_path=$$notes/race" \
		go test -count=1 $(if $(RACE),-race -timeout 90m,-timeout 20m) -run '$(RUN)' $(or $(PACKAGES),./...); status=$$?; \
	for report in "$$notes"/race.*; do [ -f "$$report" ] && cat "$$report" && status=1; done; \
	sort -u "$$notes/skipped"; exit $$status

# $(call npm_client,FOLDER,PACKAGE,VERSION). The tests report a client that did not install.
define npm_client
	@dir="$(NP_TOOLS)/$(1)"; [ "$$(cat "$$dir/installed" 2>/dev/null)" = $(3) ] || { \
		mkdir -p "$$dir" && \
		npm install --prefix "$$dir" --no-package-lock --no-audit --no-fund --save-exact $(2)@$(3) && \
		echo $(3) >"$$dir/installed"; } || echo "could not install $(2)@$(3) with npm" >&2
endef

clients:
	$(call npm_client,copilot,@github/copilot,$(COPILOT_VERSION))
	$(call npm_client,opencode1,opencode-ai,$(OPENCODE1_VERSION))
	$(call npm_client,opencode2,@opencode/cli,$(OPENCODE2_VERSION))
	$(call npm_client,pi,@earendil-works/pi-coding-agent,$(PI_VERSION))
	$(call npm_client,node,node,$(NODE_VERSION))

# $(call pip_tool,PACKAGE,VERSION), in an environment of its own.
define pip_tool
	@dir="$(NP_TOOLS)/$(1)"; [ "$$(cat "$$dir/installed" 2>/dev/null)" = $(2) ] || { \
		python3 -m venv "$$dir" && "$$dir/bin/python" -m pip install -q --disable-pip-version-check $(1)==$(2) && \
		echo $(2) >"$$dir/installed"; } || echo "could not install $(1) $(2) with pip" >&2
endef

# Lefthook's install script would put its hooks into this repository.
hook-runners: export npm_config_ignore_scripts = true
hook-runners:
	$(call npm_client,lefthook,lefthook,$(LEFTHOOK_VERSION))
	$(call pip_tool,pre-commit,$(PRE_COMMIT_VERSION))

# Runs the tests named TestReal… behind the build tag "models". RUN picks among them.
test-models: model-servers
	CI=true go test -count=1 -v -p 1 -timeout 60m -tags models -run '^TestReal$(RUN)' ./lib/...

# $(call conda_tool,PACKAGE,VERSION). Each has its own prefix: Ollama crashes on llama.cpp's libraries.
define conda_tool
	@[ -d "$(NP_TOOLS)/$(1)-$(2)/bin" ] || micromamba create -q -y -p "$(NP_TOOLS)/$(1)-$(2)" -c conda-forge '$(1)=$(2)=cpu*'
	@ln -sfn "$(1)-$(2)" "$(NP_TOOLS)/$(1)"
endef

model-servers:
	$(call conda_tool,ollama,$(OLLAMA_VERSION))
	$(call conda_tool,llama.cpp,$(LLAMA_CPP_VERSION))
	@[ -d "$(NP_TOOLS)/python/bin" ] || micromamba create -q -y -p "$(NP_TOOLS)/python" -c conda-forge python=$(PYTHON_VERSION) pip
	$(call pip_tool,huggingface_hub,$(HF_VERSION))
	"$(NP_TOOLS)/huggingface_hub/bin/hf" download HuggingFaceTB/SmolLM2-135M-Instruct --quiet \
		config.json model.safetensors tokenizer.json tokenizer_config.json --local-dir "$(NP_TOOLS)/SmolLM2-135M-Instruct"

# ONLY picks rows by words, as in: make bench ONLY='redact 64KiB'
bench:
	go run ./corpus/bench $(ONLY)

# The linter's cache records paths, so a cache shared with another clone reports that clone's files.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.tools/lint-cache
lint: linter lint-js
	"$(NP_TOOLS)/golangci-lint/bin/golangci-lint" run $(PACKAGES)

SCRIPTS = $(wildcard lib/wire/bridge/*.mjs lib/mcp/*.mjs lib/e2e/testdata/*.mjs corpus/bench/*.mjs)

lint-js:
	$(call npm_client,biome,@biomejs/biome,$(BIOME_VERSION))
	$(call npm_client,typescript,typescript,$(TYPESCRIPT_VERSION))
	$(call npm_client,node-types,@types/node,$(NODE_TYPES_VERSION))
	"$(NP_TOOLS)/biome/node_modules/.bin/biome" check --error-on-warnings $(SCRIPTS)
	"$(NP_TOOLS)/typescript/node_modules/.bin/tsc" --allowJs --checkJs --noEmit --strict --target es2023 --module nodenext \
		--typeRoots "$(NP_TOOLS)/node-types/node_modules/@types" --types node $(SCRIPTS)

# $(call go_tool,NAME,VERSION,PACKAGE). conda-forge's build arrives in seconds; compiling takes minutes.
define go_tool
	@dir="$(NP_TOOLS)/$(1)-$(2)"; [ -x "$$dir/bin/$(1)" ] || \
	{ command -v micromamba >/dev/null && micromamba create -q -y -p "$$dir" -c conda-forge $(1)=$(2); } || \
	GOBIN="$$dir/bin" go install $(3)@v$(2)
	@ln -sfn "$(1)-$(2)" "$(NP_TOOLS)/$(1)"
endef

linter:
	$(call go_tool,golangci-lint,$(GOLANGCI_VERSION),github.com/golangci/golangci-lint/v2/cmd/golangci-lint)
