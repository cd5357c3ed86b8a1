version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  exclusions:
    generated: strict
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run down the table in docs/architecture.md: each layer is denied all that stand above it.
    depguard:
      rules:
        transports:
          files: ["${base-path}/soap/**", "${base-path}/rest/**", "${base-path}/admin/ra/**", "${base-path}/admin/console/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
        gm:
          files: ["${base-path}/admin/gm/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/admin/ra
            - pkg: github.com/castellan-server/castellan/admin/console
        bots:
          files: ["${base-path}/admin/token/**", "${base-path}/admin/feed/**", "${base-path}/admin/webhook/**", "${base-path}/admin/link/**", "${base-path}/admin/schedule/**", "${base-path}/admin/metrics/**", "${base-path}/openapi/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/admin/ra
            - pkg: github.com/castellan-server/castellan/admin/console
            - pkg: github.com/castellan-server/castellan/admin/gm
        command:
          files: ["${base-path}/admin/command/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/admin/ra
            - pkg: github.com/castellan-server/castellan/admin/console
            - pkg: github.com/castellan-server/castellan/admin/gm
            - pkg: github.com/castellan-server/castellan/openapi
            - pkg: github.com/castellan-server/castellan/admin/token
            - pkg: github.com/castellan-server/castellan/admin/feed
            - pkg: github.com/castellan-server/castellan/admin/webhook
            - pkg: github.com/castellan-server/castellan/admin/link
            - pkg: github.com/castellan-server/castellan/admin/metrics
        audit:
          files: ["${base-path}/admin/audit/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/admin/ra
            - pkg: github.com/castellan-server/castellan/admin/console
            - pkg: github.com/castellan-server/castellan/admin/gm
            - pkg: github.com/castellan-server/castellan/admin/command
            - pkg: github.com/castellan-server/castellan/openapi
            - pkg: github.com/castellan-server/castellan/admin/token
            - pkg: github.com/castellan-server/castellan/admin/feed
            - pkg: github.com/castellan-server/castellan/admin/webhook
            - pkg: github.com/castellan-server/castellan/admin/link
            - pkg: github.com/castellan-server/castellan/admin/metrics
        session:
          files: ["${base-path}/core/session/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/admin
        auth:
          files: ["${base-path}/core/auth/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/admin
        social:
          files: ["${base-path}/core/social/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/admin
        rules:
          files: ["${base-path}/core/rules/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/admin
        world:
          files: ["${base-path}/core/world/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/core/rules
            - pkg: github.com/castellan-server/castellan/admin
        content:
          files: ["${base-path}/core/content/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/core/rules
            - pkg: github.com/castellan-server/castellan/core/world
            - pkg: github.com/castellan-server/castellan/admin
        terrain:
          files: ["${base-path}/core/terrain/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/core/rules
            - pkg: github.com/castellan-server/castellan/core/world
            - pkg: github.com/castellan-server/castellan/core/content
            - pkg: github.com/castellan-server/castellan/admin
        account:
          files: ["${base-path}/core/account/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/core/rules
            - pkg: github.com/castellan-server/castellan/core/world
            - pkg: github.com/castellan-server/castellan/core/content
            - pkg: github.com/castellan-server/castellan/core/terrain
            - pkg: github.com/castellan-server/castellan/admin
        store:
          files: ["${base-path}/core/store/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/core/rules
            - pkg: github.com/castellan-server/castellan/core/world
            - pkg: github.com/castellan-server/castellan/core/content
            - pkg: github.com/castellan-server/castellan/core/terrain
            - pkg: github.com/castellan-server/castellan/core/account
            - pkg: github.com/castellan-server/castellan/admin
        proto:
          files: ["${base-path}/core/proto/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/core/rules
            - pkg: github.com/castellan-server/castellan/core/world
            - pkg: github.com/castellan-server/castellan/core/content
            - pkg: github.com/castellan-server/castellan/core/terrain
            - pkg: github.com/castellan-server/castellan/core/account
            - pkg: github.com/castellan-server/castellan/core/store
            - pkg: github.com/castellan-server/castellan/admin
        base:
          files: ["${base-path}/core/conf/**", "${base-path}/core/event/**", "${base-path}/core/clock/**"]
          deny:
            - pkg: github.com/castellan-server/castellan/cmd
            - pkg: github.com/castellan-server/castellan/soap
            - pkg: github.com/castellan-server/castellan/rest
            - pkg: github.com/castellan-server/castellan/core/session
            - pkg: github.com/castellan-server/castellan/core/auth
            - pkg: github.com/castellan-server/castellan/core/social
            - pkg: github.com/castellan-server/castellan/core/rules
            - pkg: github.com/castellan-server/castellan/core/world
            - pkg: github.com/castellan-server/castellan/core/content
            - pkg: github.com/castellan-server/castellan/core/terrain
            - pkg: github.com/castellan-server/castellan/core/account
            - pkg: github.com/castellan-server/castellan/core/store
            - pkg: github.com/castellan-server/castellan/core/proto
            - pkg: github.com/castellan-server/castellan/admin
        client:
          files: ["${base-path}/core/client/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/castellan-server/castellan/core/client
            - github.com/castellan-server/castellan/core/proto

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
