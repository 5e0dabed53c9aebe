openapi: 3.1.0
info:
  title: Switchyard agent
  version: "1"
  description: >
    Clients should skip fields and values that they do not know. A request with a key that the agent does not know is
    refused. The manual's REST page explains the fields.
servers:
  - url: http://127.0.0.1:7700
security:
  - token: []

paths:
  /healthz:
    get:
      operationId: health
      summary: Whether the agent is alive
      security: []
      responses:
        "200":
          description: It is.
          content: {application/json: {schema: {type: object, required: [status], properties: {status: {const: ok}}}}}
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      responses:
        "200": {description: The text format., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/status:
    get:
      operationId: status
      summary: All that is new since a cursor
      parameters:
        - {name: since, in: query, description: The cursor of the last answer., schema: {type: string}}
        - {name: wait, in: query, description: Hold the answer until an event; up to 30s., schema: {type: string}}
        - {name: history, in: query, description: How far back seconds go; up to 5m., schema: {type: string}}
      responses:
        "200": {description: The status., content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/resources/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: resource
      summary: One resource, with each second of the last five minutes
      responses:
        "200":
          description: The resource.
          content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/routes:
    get:
      operationId: routes
      summary: The routes in force, with their flows, endpoints and verdicts
      responses:
        "200":
          description: The routes.
          content:
            application/json:
              schema:
                type: object
                required: [routes, flows]
                properties:
                  routes: {type: array, items: {$ref: "#/components/schemas/Route"}}
                  flows: {type: array, items: {$ref: "#/components/schemas/Flow"}}
                  endpoints: {type: array, items: {$ref: "#/components/schemas/Endpoint"}}
                  verdicts: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/decisions/{route}:
    parameters: [{$ref: "#/components/parameters/route"}]
    get:
      operationId: decide
      summary: Where a request would go
      parameters:
        - {name: attributes, in: query, explode: true, schema: {type: object, additionalProperties: {type: string}}}
      responses:
        "200":
          description: Without a sticky key, the pool is drawn at random.
          content:
            application/json:
              schema: {type: object, required: [group, pool], properties: {group: {type: string}, pool: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/overrides:
    get:
      operationId: overrides
      summary: All that lies over the config file
      responses:
        "200":
          description: The overrides.
          content:
            application/json:
              schema:
                type: object
                required: [overrides]
                properties: &layers
                  overrides: {type: array, items: {$ref: "#/components/schemas/Override"}}
                  masked:
                    description: The service's overrides that the instance's own lie over.
                    type: array
                    items: {$ref: "#/components/schemas/Override"}
                  exemptions:
                    description: The instance's own that only set the service's aside.
                    type: array
                    items: {$ref: "#/components/schemas/Override"}
                  cluster:
                    description: Only with etcd.
                    type: object
                    properties: {id: {type: string}, revision: {type: string}, in_sync: {type: boolean}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/events:
    get:
      operationId: events
      summary: The last 1,000 events of this run
      responses:
        "200":
          description: The oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [events]
                properties: {events: {type: array, items: {$ref: "#/components/schemas/Event"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/audit:
    get:
      operationId: audit
      summary: Who changed what, when and why
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - {name: scope, in: query, schema: {$ref: "#/components/schemas/Scope"}}
        - {name: before, in: query, description: The last revision of the page before., schema: {type: string}}
      responses:
        "200":
          description: The newest first. Only an empty page is the end.
          content:
            application/json:
              schema:
                type: object
                required: [changes]
                properties: {changes: {type: array, items: {$ref: "#/components/schemas/ChangeRecord"}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/peers:
    get:
      operationId: peers
      summary: The agents that have registered in etcd, of every service
      responses:
        "200":
          description: None without etcd.
          content:
            application/json:
              schema:
                type: object
                required: [peers, stale]
                properties:
                  stale: {type: boolean, description: "etcd does not answer, and these are the last known."}
                  peers:
                    type: array
                    items:
                      type: object
                      properties: {service: {type: string}, instance: {type: string}, boot: {type: string}, url: {type: string}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/config:
    get:
      operationId: config
      summary: The policies in force, with overrides folded in
      responses:
        "200":
          description: In the config file's keys.
          content:
            application/json:
              schema:
                type: object
                required: [service, defaults, resources, routes]
                properties:
                  service: {type: string}
                  defaults: {$ref: "#/components/schemas/Policy"}
                  resources: {type: object, additionalProperties: {$ref: "#/components/schemas/Policy"}}
                  routes: {type: object, additionalProperties: {$ref: "#/components/schemas/Route"}}
        default: {$ref: "#/components/responses/Problem"}

  /v1/overrides/degrade/{name}:
    parameters: [{$ref: "#/components/parameters/name"}, {$ref: "#/components/parameters/dry_run"}]
    put:
      operationId: degrade
      summary: Degrade a resource and those nested under it
      requestBody: {$ref: "#/components/requestBodies/Degrade"}
      responses: &written
        "200": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: restore
      summary: Lift that
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/overrides/tier/{tier}:
    parameters:
      - {name: tier, in: path, required: true, example: optional, schema: {enum: [critical, normal, optional]}}
      - {$ref: "#/components/parameters/dry_run"}
    put:
      operationId: degradeTier
      summary: Degrade every degradable resource of a tier
      requestBody: {$ref: "#/components/requestBodies/Degrade"}
      responses: *written
    delete:
      operationId: restoreTier
      summary: Lift that
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/overrides/breaker/{name}:
    parameters: [{$ref: "#/components/parameters/name"}, {$ref: "#/components/parameters/dry_run"}]
    put:
      operationId: forceBreaker
      summary: Hold a breaker open or closed
      requestBody:
        required: true
        content:
          application/json:
            example: {state: open, reason: maintenance}
            schema:
              allOf: [{$ref: "#/components/schemas/SetRequest"}]
              required: [state]
              properties: {state: {enum: [open, closed]}}
      responses: *written
    delete:
      operationId: releaseBreaker
      summary: Lift that, which leaves it closed
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/overrides/policy/{name}:
    parameters: [{$ref: "#/components/parameters/name"}, {$ref: "#/components/parameters/dry_run"}]
    put:
      operationId: patchPolicy
      summary: Lay a JSON merge patch over the file's policy
      requestBody:
        required: true
        content:
          application/json:
            example: {policy: {timeout: 500ms, limit: {rate: 100/s}}, reason: under strain}
            schema:
              allOf: [{$ref: "#/components/schemas/SetRequest"}]
              required: [policy]
              properties: {policy: {$ref: "#/components/schemas/Policy"}}
      responses: *written
    delete:
      operationId: liftPolicy
      summary: Lift that
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/overrides/route/{route}/{group}:
    parameters:
      - {$ref: "#/components/parameters/route"}
      - {name: group, in: path, required: true, example: everyone, schema: {type: string}}
      - {$ref: "#/components/parameters/dry_run"}
    put:
      operationId: reroute
      summary: Give a traffic group other weights
      requestBody:
        required: true
        content:
          application/json:
            example: {weights: {grey: 20, production: 80}, reason: ramp up}
            schema:
              allOf: [{$ref: "#/components/schemas/SetRequest"}]
              required: [weights]
              properties:
                weights: {$ref: "#/components/schemas/Weights"}
                withdraw_when_worse: {type: boolean}
      responses: *written
    delete:
      operationId: liftRoute
      summary: Lift that
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/overrides/group/{route}/{group}:
    parameters:
      - {$ref: "#/components/parameters/route"}
      - {name: group, in: path, required: true, example: mobile, schema: {type: string}}
      - {$ref: "#/components/parameters/dry_run"}
    put:
      operationId: setGroup
      summary: Add a traffic group, or redefine one
      requestBody:
        required: true
        content:
          application/json:
            example: {match: {path: {prefix: /mobile/}}, weights: {grey: 10, production: 90}, reason: a trial}
            schema:
              allOf: [{$ref: "#/components/schemas/SetRequest"}]
              required: [match, weights]
              properties:
                match: {$ref: "#/components/schemas/Matches"}
                weights: {$ref: "#/components/schemas/Weights"}
                before: {type: string, description: The group that it comes before.}
      responses: *written
    delete:
      operationId: liftGroup
      summary: Lift that
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/overrides/customer/{route}/{key}:
    parameters:
      - {$ref: "#/components/parameters/route"}
      - {name: key, in: path, required: true, example: merchant-42, schema: {type: string}}
      - {$ref: "#/components/parameters/dry_run"}
    put:
      operationId: setCustomer
      summary: Put one sticky key in a group
      requestBody:
        required: true
        content:
          application/json:
            example: {group: staff, reason: they asked to try it}
            schema:
              allOf: [{$ref: "#/components/schemas/SetRequest"}]
              required: [group]
              properties: {group: {type: string}, over_pinned: {type: boolean}}
      responses: *written
    delete:
      operationId: liftCustomer
      summary: Lift that
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/overrides/drain/{route}/{endpoint}:
    parameters:
      - {$ref: "#/components/parameters/route"}
      - {name: endpoint, in: path, required: true, example: "http://127.0.0.1:9102", schema: {type: string}}
      - {$ref: "#/components/parameters/dry_run"}
    put:
      operationId: setDrain
      summary: Give an endpoint no new calls
      requestBody:
        required: true
        content:
          application/json:
            example: {reason: a reboot, ttl: 30m}
            schema: {$ref: "#/components/schemas/SetRequest"}
      responses: *written
    delete:
      operationId: liftDrain
      summary: Lift that
      requestBody: {$ref: "#/components/requestBodies/Lift"}
      responses: *written
  /v1/changes:
    parameters: [{$ref: "#/components/parameters/dry_run"}]
    post:
      operationId: change
      summary: Make several edits, all or none, or undo a change
      requestBody:
        required: true
        content:
          application/json:
            example:
              id: 7b0c6f1e
              reason: flash sale
              playbook: flash-sale
              edits:
                - {op: set, kind: tier, target: optional, ttl: 2h, expect: null}
                - {op: set, kind: policy, target: inventory, policy: {timeout: 200ms}}
            schema:
              allOf: [{$ref: "#/components/schemas/Request"}]
              required: [id, reason]
              oneOf: [{required: [edits]}, {required: [undo]}]
              properties:
                edits: {type: array, minItems: 1, maxItems: 1000, items: {$ref: "#/components/schemas/Edit"}}
                scope: {$ref: "#/components/schemas/Scope"}
                undo: {type: string, description: The id of the change to take back.}
                playbook: {type: string, description: It owns the overrides that this sets.}
                force: {type: boolean, description: "Allows moving a pinned group, or using a pool that is down."}
      responses: *written
  /v1/actions:
    parameters: [{$ref: "#/components/parameters/dry_run"}]
    post:
      operationId: act
      summary: Do one thing once
      requestBody:
        required: true
        content:
          application/json:
            example: {action: reset_breaker, target: inventory, reason: mended}
            schema:
              allOf: [{$ref: "#/components/schemas/Request"}]
              required: [action, target, reason]
              properties:
                action: {$ref: "#/components/schemas/ActionKind"}
                target: {type: string, description: A resource.}
                message: {type: string, description: The id of a dead letter.}
      responses: *written

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: A viewer's token may GET. All else needs an operator's.}
  parameters:
    name: {name: name, in: path, required: true, example: product/reviews, schema: {type: string}}
    route: {name: route, in: path, required: true, example: payments, schema: {type: string}}
    dry_run: {name: dry_run, in: query, description: The same as in the body., schema: {type: boolean}}
  requestBodies:
    Degrade:
      required: true
      content:
        application/json: {example: {reason: flash sale, ttl: 30m}, schema: {$ref: "#/components/schemas/SetRequest"}}
    Lift:
      content:
        application/json: {example: {reason: it is over}, schema: {$ref: "#/components/schemas/LiftRequest"}}
  responses:
    Receipt:
      description: It is in force, and on disk unless the receipt says otherwise.
      content: {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}
    Problem:
      description: Refused, and nothing has changed, unless the code is outcome_unknown.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

  schemas:
    Request:
      type: object
      properties:
        id: {type: string, maxLength: 401, description: Sending the same again under it does nothing more.}
        reason: {type: string, minLength: 1, maxLength: 2000}
        instance: {type: string, description: Any other instance refuses it.}
        dry_run: {type: boolean, description: Only say what would happen.}
        allow_memory_only: {type: boolean, description: Put it in force even if it cannot be stored.}
    LiftRequest:
      allOf: [{$ref: "#/components/schemas/Request"}]
      properties:
        expect: {$ref: "#/components/schemas/Expect"}
        scope: {$ref: "#/components/schemas/Scope"}
        force: {type: boolean, description: "Allows moving a pinned group, or using a pool that is down."}
    SetRequest:
      allOf: [{$ref: "#/components/schemas/LiftRequest"}]
      required: [reason]
      properties: {ttl: {$ref: "#/components/schemas/Ttl"}}
    Edit:
      type: object
      required: [op, kind, target]
      properties:
        op: {enum: [set, lift, exempt]}
        kind: {$ref: "#/components/schemas/OverrideKind"}
        target: {type: string, description: "A resource, a tier, ROUTE/GROUP, ROUTE/KEY or ROUTE/ENDPOINT."}
        state: {enum: [open, closed]}
        policy: {$ref: "#/components/schemas/Policy"}
        weights: {$ref: "#/components/schemas/Weights"}
        withdraw_when_worse: {type: boolean}
        match: {$ref: "#/components/schemas/Matches"}
        before: {type: string}
        group: {type: string}
        over_pinned: {type: boolean}
        ttl: {$ref: "#/components/schemas/Ttl"}
        expect: {$ref: "#/components/schemas/Expect"}
    Ttl: {type: string, description: "From 1ms to 366d, such as 30m."}
    Expect: {type: [string, "null"], description: "The override's revision as last seen, or null for none."}
    OverrideKind: {enum: [degrade, tier, breaker, policy, route, group, customer, drain]}
    ActionKind: {enum: [reset_breaker, replay, discard]}
    Policy: {type: object, description: A resource's keys in config.schema.json.}
    Weights: {type: object, additionalProperties: {type: [number, string]}, description: By pool; they add up to 100.}
    Matches:
      type: object
      description: By attribute. A status lists ten values of a set of over 100, with its count and digest.
      additionalProperties: {type: [string, number, array, object], description: As in config.schema.json.}
    Time: {type: string, format: date-time}

    Problem:
      type: object
      required: [title, status, code, detail]
      properties: {title: {type: string}, status: {type: integer}, code: {type: string}, detail: {type: string}}
    Receipt:
      type: object
      required: [id, revision, repeated, superseded, dry_run, memory_only, edits]
      properties:
        id: {type: string}
        revision: {type: string}
        repeated: {type: boolean}
        superseded: {type: boolean, description: "It was repeated, but no longer holds."}
        dry_run: {type: boolean}
        memory_only: {type: boolean}
        edits: {type: array, items: {$ref: "#/components/schemas/Step"}}
        scope: {$ref: "#/components/schemas/Scope"}
        masked: {type: boolean, description: The instance that answers has an override of its own over some of it.}
        inactive: {type: string, description: Why some of it does not fit that instance's config file.}
    Scope:
      description: In a request, by default the service's where there is etcd. In a reply, the instance's if left out.
      enum: [instance, service]
    Step:
      type: object
      required: [kind, target, before, after]
      properties:
        kind: {$ref: "#/components/schemas/OverrideKind"}
        target: {type: string}
        before: {anyOf: [{$ref: "#/components/schemas/Setting"}, {type: "null"}]}
        after: {anyOf: [{$ref: "#/components/schemas/Setting"}, {type: "null"}]}
    Setting:
      type: object
      required: [value, author, reason, change_id, revision, created_at]
      properties: &setting
        value: {type: object, description: "Empty, or with the keys of its kind."}
        author: {type: string}
        reason: {type: string}
        change_id: {type: string}
        revision: {type: string}
        created_at: {$ref: "#/components/schemas/Time"}
        expires_at: {$ref: "#/components/schemas/Time"}
        playbook: {type: string}
        memory_only: {type: boolean}
        scope: {$ref: "#/components/schemas/Scope"}
    Override:
      type: object
      required: [kind, target, value, author, reason, change_id, revision, created_at]
      properties:
        <<: *setting
        kind: {$ref: "#/components/schemas/OverrideKind"}
        target: {type: string}
        inactive: {type: string, description: Why it is not in force.}
        file_weights: {$ref: "#/components/schemas/Weights"}
        file_policy: {$ref: "#/components/schemas/Policy"}
    ChangeRecord:
      type: object
      required: [id, revision, time, author, reason, edits]
      properties:
        id: {type: string}
        revision: {type: string}
        time: {$ref: "#/components/schemas/Time"}
        author: {type: string}
        reason: {type: string}
        edits: {type: array, items: {$ref: "#/components/schemas/Step"}}
        action: {$ref: "#/components/schemas/ActionKind"}
        target: {type: string}
        message: {type: string}
        playbook: {type: string}
        undoes: {type: string}
        memory_only: {type: boolean}
        scope: {$ref: "#/components/schemas/Scope"}
    Event:
      type: object
      required: [seq, time, kind, subject, pool, state, message]
      properties:
        seq: {type: integer}
        time: {$ref: "#/components/schemas/Time"}
        kind: {enum: [notice, breaker, override, degradation, outbox, action, config, alarm, endpoint, verdict]}
        subject: {type: string}
        pool: {type: string}
        state: {type: string}
        message: {type: string}
        topic: {type: string}
        observe_only: {type: boolean}
    Alarm:
      type: object
      required: [name, since, message]
      properties: {name: {type: string}, since: {$ref: "#/components/schemas/Time"}, message: {type: string}}
    Route:
      type: object
      required: [pools, groups]
      properties:
        name: {type: string}
        sticky: {type: string}
        stable: {type: string}
        candidate: {type: string}
        pools:
          type: object
          additionalProperties: {type: object, description: A pool's keys in config.schema.json.}
        customers:
          type: object
          additionalProperties: {type: object, properties: {group: {type: string}, over_pinned: {type: boolean}}}
        follow_pool: {type: boolean}
        verdict: {type: object, additionalProperties: {type: string}}
        groups:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              match: {$ref: "#/components/schemas/Matches"}
              weights: {$ref: "#/components/schemas/Weights"}
              pinned: {type: boolean}
    Status:
      type: object
      required: [service, instance, boot, version, time, clock_ms, cursor, continuity, resources, events, alarms]
      properties:
        service: {type: string}
        instance: {type: string}
        boot: {type: string}
        version: {type: string}
        capabilities: {type: array, items: {type: string}}
        token: {type: object, properties: {name: {type: string}, role: {enum: [viewer, operator]}}}
        time: {$ref: "#/components/schemas/Time"}
        clock_ms: {type: integer}
        cursor: {type: string}
        continuity: {enum: [first, continued, gap, restarted]}
        resources: {type: array, items: {$ref: "#/components/schemas/Resource"}}
        flows: {type: array, items: {$ref: "#/components/schemas/Flow"}}
        endpoints: {type: array, items: {$ref: "#/components/schemas/Endpoint"}}
        verdicts: {type: array, items: {$ref: "#/components/schemas/Verdict"}}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}}
        alarms: {type: array, items: {$ref: "#/components/schemas/Alarm"}}
        routes: {type: array, items: {$ref: "#/components/schemas/Route"}}
        <<: *layers

    Outcomes:
      type: object
      propertyNames: {enum: [ok, failed, timed_out, ignored, rate_limited, bulkhead_full, short_circuited, degraded]}
      additionalProperties: &count {type: integer, minimum: 0}
    Second:
      type: object
      required: [seq, time, outcomes, latency]
      properties:
        seq: *count
        time: *count
        outcomes: {$ref: "#/components/schemas/Outcomes"}
        retries: *count
        fallbacks: *count
        slow: *count
        would_reject: *count
        latency: &latency {type: array, items: *count, description: Pairs of bucket and count.}
    Recent:
      type: object
      description: The attempts of the last five whole seconds.
      properties: {outcomes: {$ref: "#/components/schemas/Outcomes"}, latency: *latency}
    Flow:
      type: object
      required: [route, group, pool, requests, totals, recent]
      properties:
        route: {type: string}
        group: {type: string}
        pool: {type: string}
        requests: *count
        totals: {$ref: "#/components/schemas/Outcomes"}
        recent: {$ref: "#/components/schemas/Recent"}
    Endpoint:
      type: object
      required: [route, pool, url, state, in_flight, totals, recent]
      properties:
        route: {type: string}
        pool: {type: string}
        url: {type: string}
        address: {type: string}
        state: {enum: [healthy, warming, draining, failing, ejected, unhealthy]}
        cause: {type: string}
        in_flight: *count
        totals: {$ref: "#/components/schemas/Outcomes"}
        recent: {$ref: "#/components/schemas/Recent"}
    Verdict:
      type: object
      required: [route, group, verdict, reason, candidate_calls, stable_calls]
      properties:
        route: {type: string}
        group: {type: string}
        verdict: {enum: [not_enough_data, no_different, worse]}
        reason: {type: string}
        candidate_calls: *count
        stable_calls: *count
    Pool:
      type: object
      required: [breaker, in_flight, totals, ring, seconds]
      properties: &pool
        breaker:
          type: object
          required: [state]
          properties:
            state: {enum: [closed, open, half_open]}
            forced: {type: boolean}
            cause: {type: string}
            trip_cause: {type: string}
            age_ms: *count
            next_probe_ms: *count
            repeats: *count
            recover: {enum: [trial, probe, manual]}
            window: {type: object, properties: {calls: *count, faults: *count, timeouts: *count, slow: *count}}
        bulkhead:
          type: object
          properties:
            kind: {enum: [semaphore, auto, threads]}
            limit: *count
            inside: *count
            waiting: *count
            queue: *count
            threads: *count
            unloaded_us: *count
        retry: {type: object, properties: {retries: *count, budget: *count}}
        would_have_been: {$ref: "#/components/schemas/Outcomes"}
        in_flight: *count
        totals: {$ref: "#/components/schemas/Outcomes"}
        retries: *count
        fallbacks: *count
        slow: *count
        would_reject: *count
        ring: {type: object, properties: {second: *count, slots: {type: array, items: *count}}}
        seconds: {type: array, items: {$ref: "#/components/schemas/Second"}}
    Resource:
      type: object
      required: [name, degraded, breaker, in_flight, totals, ring, seconds]
      properties:
        <<: *pool
        name: {type: string}
        policy: {$ref: "#/components/schemas/Policy"}
        degraded: {type: boolean}
        by_hand: {type: boolean}
        aside_for: {type: string}
        fallback: {enum: [unknown, always, never, sometimes]}
        route: {type: string}
        pools: {type: object, additionalProperties: {$ref: "#/components/schemas/Pool"}}
        limit:
          type: object
          properties:
            spent: *count
            capacity: *count
            cold_permille: *count
            blocked_ms: *count
            fleet: {type: object, properties: {leased: {type: boolean}, share_ppm: *count, instances: *count}}
            keys:
              type: object
              properties:
                tracked: *count
                overflowed: *count
                blocks: *count
                heaviest:
                  type: array
                  items: {type: object, properties: {key: {type: string}, calls: *count, refused: *count}}
        cache:
          type: object
          properties: {entries: *count, hits: *count, loads: *count, shared: *count, stale: *count, failed: *count}
        outbox:
          type: object
          properties:
            messages: *count
            bytes: *count
            dead: *count
            oldest_ms: *count
            accepted: *count
            delivered: *count
            refused: *count
            problem: {type: string}
            dead_letters: {type: array, items: {$ref: "#/components/schemas/Letter"}}
            failing: {$ref: "#/components/schemas/Letter"}
    Letter:
      type: object
      properties: {id: {type: string}, key: {type: string}, error: {type: string}, attempts: *count, holds: *count}
