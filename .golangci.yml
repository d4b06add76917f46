version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        hooks:
          files:
            - "**/cmd/np-hook-*/*.go"
            - "**/lib/{hook,scan,secret,fnr,redact,inject,loop}/*.go"
            - "!$test"
          deny:
            - { pkg: net/http, desc: it slows the start of every hook }
            - { pkg: github.com/alecthomas/kong, desc: it slows the start of every hook }
            - { pkg: github.com/BurntSushi/toml, desc: it slows the start of every hook }
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    misspell:
      mode: restricted # Comments only: strings hold Norwegian.
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # kong needs every command's Run to return an error.
      - { linters: [unparam], text: 'Cmd\)\.Run - result' }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [nav-pilot]
