# Run by make dist, which sets NP_VERSION and NP_LDFLAGS.
version: 2
project_name: nav-pilot

snapshot:
  version_template: "{{ .Env.NP_VERSION }}"

builds:
  - &binary
    id: nav-pilot
    binary: nav-pilot
    main: ./cmd/nav-pilot
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["{{ .Env.NP_LDFLAGS }}"]
    goos: [darwin, linux]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - { <<: *binary, id: np-hook-redact, binary: np-hook-redact, main: ./cmd/np-hook-redact }
  - { <<: *binary, id: np-hook-inject, binary: np-hook-inject, main: ./cmd/np-hook-inject }
  - { <<: *binary, id: np-hook-loopguard, binary: np-hook-loopguard, main: ./cmd/np-hook-loopguard }
  - { <<: *binary, id: np-decide, binary: np-decide, main: ./cmd/np-decide }

# nav-pilot upgrade reads these two names.
archives:
  - name_template: "nav-pilot_{{ .Os }}_{{ .Arch }}"
    files: [README.md, CHANGELOG.md]
checksum:
  name_template: SHA256SUMS

nfpms:
  - formats: [deb]
    file_name_template: "nav-pilot_{{ .Arch }}"
    maintainer: The nav-pilot maintainers
    description: Keeps secrets and identity numbers from a coding agent's model.
    dependencies: [git]

changelog:
  disable: true
