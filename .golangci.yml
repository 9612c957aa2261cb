version: "2"

run:
  build-tags: [jupyter]

linters:
  default: standard
  enable: [errorlint, nilerr, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
