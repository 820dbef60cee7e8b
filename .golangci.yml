version: "2"

run:
  tests: true
  build-tags: [calibrate]

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - revive
    - unconvert
  settings:
    depguard:
      rules:
        analyses-stand-apart:
          files: ["**/jobs/analysis/*/*.go", "**/jobs/internal/**", "**/jobs/input/**", "!$test"]
          deny:
            - {pkg: mirgrid/jobs/analysis, desc: "no analysis imports another; move what they share to jobs/internal"}
        the-cluster-and-the-report-parse-nothing:
          files: ["**/scheduler/**", "**/worker/**", "**/storage/**", "**/jobs/*.go", "**/jobs/{report,record,mistake}/**", "!$test"]
          deny:
            - {pkg: mirgrid/jobs/input, desc: "they know no user's file"}
            - {pkg: mirgrid/jobs/analysis, desc: "they know no analysis by name"}
            - {pkg: mirgrid/jobs/internal/cohort, desc: "it imports the parsers"}
            - {pkg: mirgrid/jobs/internal/knowledge, desc: "it imports the parsers"}
            - {pkg: mirgrid/jobs/internal/network, desc: "it imports the parsers"}
        input-does-no-statistics:
          files: ["**/jobs/input/**", "!$test"]
          deny:
            - {pkg: mirgrid/jobs/internal/stat, desc: "values are prepared in jobs/internal/cohort"}
        mathematics-knows-no-file:
          files: ["**/jobs/internal/stat/**", "**/jobs/internal/simd/**", "!$test"]
          deny:
            - {pkg: mirgrid/jobs/input, desc: "it takes slices"}
    gocritic:
      disabled-checks:
        - appendAssign

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
