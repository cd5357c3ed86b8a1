# The fixed part of the contract. A running server adds to it, at /openapi.yaml, a route for each of its
# commands and the resources of resources.go, with schemas from the commands' own declarations.
openapi: 3.0.3
info:
  title: Castellan
  version: "1"
  description: |
    Administers a World of Warcraft 1.12.1 realm. Every command is checked against the caller's present
    level and scopes, and is recorded in the audit.

    To try it here, run **POST /api/v1/auth/login**, press **Authorize**, and paste the `access_token`.
  license:
    name: GPL-3.0-or-later
servers:
  - url: /
security:
  - bearer: []
tags:
  - {name: auth, description: Logins and their tokens}
  - {name: commands, description: Any command as a line of text}
  - {name: keys, description: "Long-lived, scoped tokens for bots and sites"}
  - {name: events, description: What happens on the realm}
  - {name: audit, description: Who did what}
  - {name: operations, description: Health and metrics}
paths:
  /api/v1/auth/login:
    post:
      operationId: login
      tags: [auth]
      summary: Trades a password for tokens.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [username, password]
              properties:
                username: {type: string}
                password: {type: string, format: password}
                code: {type: string, description: "The one-time code, for an account with TOTP."}
            example: {username: ADMIN, password: ""}
      responses:
        "200": {$ref: "#/components/responses/Tokens"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/auth/refresh:
    post:
      operationId: refresh
      tags: [auth]
      summary: Trades a refresh token for new tokens.
      description: Each refresh token works once. A second use revokes every token of its login.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [refresh_token]
              properties:
                refresh_token: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Tokens"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/auth/logout:
    post:
      operationId: logout
      tags: [auth]
      summary: Revokes every token of this login.
      responses:
        "204": {description: The login has ended.}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/commands:
    get:
      operationId: listCommands
      tags: [commands]
      summary: Lists all the commands that the caller may run.
      responses:
        "200":
          description: The commands, by path.
          content:
            application/json:
              schema:
                type: object
                required: [commands]
                properties:
                  commands: {type: array, items: {$ref: "#/components/schemas/Command"}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: runLine
      tags: [commands]
      summary: Runs a command line, as the console would.
      description: Never build a line from users' text. Send that as named arguments, to the command's own route.
      parameters:
        - $ref: "#/components/parameters/DryRun"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/OnBehalfOf"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [command]
              additionalProperties: false
              properties:
                command: {type: string}
            example: {command: server info}
      responses:
        "200":
          description: The command succeeded, and what it changed is stored.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Reply"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/keys:
    post:
      operationId: createKey
      tags: [keys]
      summary: Makes an API key. A key can't do this.
      parameters:
        - $ref: "#/components/parameters/DryRun"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/OnBehalfOf"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, scopes]
              additionalProperties: false
              properties:
                name: {type: string, minLength: 1, maxLength: 64}
                scopes:
                  type: array
                  minItems: 1
                  items: {type: string}
                  description: >-
                    Each is a command's path or its first words, `events`, `audit` or `staff`. Without `staff`, the
                    key touches only accounts of level 0 and grants no level.
                expires: {type: string, description: "How long it works, such as 90d. For ever if left out."}
                addresses: {type: string, description: "The only addresses and ranges that it works from, with commas between them."}
                owner: {type: string, description: The account that it acts as. The caller's if left out.}
            example: {name: discord, scopes: [server info, account create, events]}
      responses:
        "200": {$ref: "#/components/responses/DryRunPassed"}
        "201":
          description: The key. Its token is never shown again.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Key"
                  - {type: object, required: [token], properties: {token: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: listKeys
      tags: [keys]
      summary: Lists this realm's API keys, with their last use.
      parameters:
        - $ref: "#/components/parameters/OnBehalfOf"
      responses:
        "200":
          description: The keys, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [keys]
                properties:
                  keys: {type: array, items: {$ref: "#/components/schemas/Key"}}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/keys/{id}:
    delete:
      operationId: revokeKey
      tags: [keys]
      summary: Revokes an API key at once, and ends its streams.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/DryRun"
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/OnBehalfOf"
      responses:
        "200": {$ref: "#/components/responses/DryRunPassed"}
        "204": {description: The key is revoked.}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/events:
    get:
      operationId: streamEvents
      tags: [events]
      summary: Follows the realm's events.
      description: >-
        Server-sent events, each with an increasing `id`, its type as `event`, and an Event as `data`. The
        stream ends when its token does. A key needs the scope `events`. This page can't show a stream; use `curl -N`.
      parameters:
        - name: Last-Event-ID
          in: header
          description: Resume after this event; 0 is the oldest kept. Without it, only new events come. One that is too old gets 410.
          schema: {type: integer, format: int64, minimum: 0}
        - name: types
          in: query
          description: Only these types or families of them, with commas between them.
          schema: {type: string}
          example: player.login,account
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: {type: string}
              x-data: {$ref: "#/components/schemas/Event"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/audit:
    get:
      operationId: listAudit
      tags: [audit]
      summary: Lists this realm's audit entries, newest first.
      parameters:
        - {name: account, in: query, description: The caller's account., schema: {type: string}}
        - {name: interface, in: query, schema: {$ref: "#/components/schemas/Interface"}}
        - {name: command, in: query, description: "A command's path, or its first words.", schema: {type: string}}
        - {name: target, in: query, description: "The account, character or address that was acted on.", schema: {type: string}}
        - {name: outcome, in: query, schema: {$ref: "#/components/schemas/Outcome"}}
        - {name: since, in: query, description: "A date, a time, or how long ago, such as 2h.", schema: {type: string}}
        - {name: until, in: query, description: The same forms., schema: {type: string}}
        - {name: before, in: query, description: The `next` of the page before., schema: {type: integer, format: int64, minimum: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
        - $ref: "#/components/parameters/OnBehalfOf"
      responses:
        "200":
          description: A page of entries.
          content:
            application/json:
              schema:
                type: object
                required: [entries]
                properties:
                  entries: {type: array, items: {$ref: "#/components/schemas/AuditEntry"}}
                  next: {type: integer, format: int64, description: Absent on the last page.}
        default: {$ref: "#/components/responses/Failure"}
  /healthz:
    get:
      operationId: health
      tags: [operations]
      summary: Answers for as long as the process runs.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        default: {$ref: "#/components/responses/Failure"}
  /readyz:
    get:
      operationId: readiness
      tags: [operations]
      summary: Answers 200 while every port serves, and 503 before and after.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        default: {$ref: "#/components/responses/Failure"}
  /metrics:
    get:
      operationId: metrics
      tags: [operations]
      summary: Gives metrics for Prometheus. From loopback it needs no token.
      responses:
        "200":
          description: The metrics.
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Failure"}
  /openapi.yaml:
    get:
      operationId: document
      tags: [operations]
      summary: Gives this document.
      security: []
      responses:
        "200":
          description: The document.
          content:
            application/yaml: {}
        default: {$ref: "#/components/responses/Failure"}
  /docs:
    get:
      operationId: explorer
      tags: [operations]
      summary: Shows this document as a page on which calls can be tried.
      security: []
      responses:
        "200":
          description: The page.
          content:
            text/html: {}
        default: {$ref: "#/components/responses/Failure"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, bearerFormat: JWT, description: An access token or an API key.}
  parameters:
    DryRun:
      name: dry_run
      in: query
      description: Parse, authorise and find the target, but change nothing.
      schema: {type: boolean}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: A repeat with this key gets the first result and does nothing again. Another request with it gets 409.
      schema: {type: string, maxLength: 255}
    OnBehalfOf:
      name: X-On-Behalf-Of
      in: header
      description: Whom the bot or site acts for. It goes into the audit and ban lists, and grants nothing.
      schema: {type: string}
  responses:
    Failure:
      description: A refusal or a failure.
      headers:
        Retry-After: {description: "With 429, the seconds to wait.", schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Tokens:
      description: The login's tokens.
      content:
        application/json:
          schema:
            type: object
            required: [access_token, refresh_token, token_type, expires_in]
            properties:
              access_token: {type: string}
              refresh_token: {type: string}
              token_type: {type: string, example: Bearer}
              expires_in: {type: integer, description: Seconds for which the access token works.}
    DryRunPassed:
      description: A dry run found nothing wrong.
      content:
        application/json:
          schema:
            type: object
            required: [dry_run, command]
            properties:
              dry_run: {type: boolean}
              command: {type: string}
              target: {type: string}
    Healthy:
      description: All is well.
      content:
        application/json:
          schema: {type: object, required: [status], properties: {status: {type: string, example: ok}}}
  schemas:
    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code:
          type: string
          description: Stable; branch on this.
          enum: [bad_request, unauthenticated, code_required, denied, not_found, unknown_command, method_not_allowed, conflict,
            cursor_expired, too_large, bad_argument, throttled, rate_limited, failed, unavailable]
        detail: {type: string, description: "What was wrong and what to do, for people."}
        argument: {type: string, description: "The argument at fault, if one is."}
        audit_id: {type: integer, format: int64}
    Reply:
      type: object
      required: [text, data, audit_id]
      properties:
        text: {type: string, description: What the console would print.}
        data: {description: The same for programs. The command's own route gives its schema.}
        audit_id: {type: integer, format: int64}
    Command:
      type: object
      required: [path, level, summary, usage, example, changes, parameters]
      properties:
        path: {type: string}
        level: {type: integer, minimum: 0, maximum: 7}
        summary: {type: string}
        usage: {type: string}
        example: {type: string}
        changes: {type: boolean, description: False for a command that only reads.}
        parameters:
          type: array
          items:
            type: object
            required: [name, help, type, optional, repeated, secret]
            properties:
              name: {type: string}
              help: {type: string}
              type: {type: string, description: "JSON's: string, integer, number or boolean."}
              optional: {type: boolean}
              repeated: {type: boolean, description: It takes an array.}
              secret: {type: boolean}
              default: {type: string}
              enum: {type: array, items: {type: string}}
    Key:
      type: object
      required: [id, name, owner, scopes, created]
      properties:
        id: {type: string}
        name: {type: string}
        owner: {type: string}
        scopes: {type: array, items: {type: string}}
        addresses: {type: array, items: {type: string}}
        created: {type: string, format: date-time}
        expires: {type: string, format: date-time}
        last_used: {type: string, format: date-time}
        last_address: {type: string}
        problem: {type: string, description: Why the key would be refused now.}
    Event:
      type: object
      required: [id, type, time, realm_id, data]
      properties:
        id: {type: integer, format: int64}
        type: {type: string, example: player.login}
        time: {type: string, format: date-time}
        realm_id: {type: integer}
        data: {type: object, additionalProperties: true}
    Interface:
      type: string
      enum: [chat, console, ra, soap, rest]
    Outcome:
      type: string
      enum: [ok, failed, denied, unknown, auth_failed, interrupted]
    AuditEntry:
      type: object
      required: [id, time, realm_id, interface, account, address, on_behalf_of, key_id, command, line, target, outcome, message, duration_us]
      properties:
        id: {type: integer, format: int64}
        time: {type: string, format: date-time}
        realm_id: {type: integer}
        interface: {$ref: "#/components/schemas/Interface"}
        account: {type: string}
        address: {type: string}
        on_behalf_of: {type: string}
        key_id: {type: string}
        command: {type: string, description: The full path.}
        line: {type: string, description: "As given, with secrets masked."}
        target: {type: string}
        outcome: {$ref: "#/components/schemas/Outcome"}
        message: {type: string}
        changes: {description: "The values that were replaced: a list of `what`, `before` and `after`."}
        duration_us: {type: integer, format: int64}
