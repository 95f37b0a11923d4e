# Each change is followed by a run. If that fails, the change is not kept.
paths:
  /api/wrangles:
    get:
      operationId: getWrangles
      summary: The workspace's wrangles
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WranglesReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/result:
    get:
      operationId: getWrangleResult
      summary: A page of the last good result
      description: The first column has the rows' ids, and the others are the target's.
      parameters:
        - { $ref: "#/components/parameters/name" }
        - { name: contains, in: query, description: "Only the rows with this text in a cell, whatever the case of A to Z.", schema: { type: string } }
        - { name: offset, in: query, schema: { type: integer, minimum: 0, default: 0 } }
        - { name: limit, in: query, schema: { type: integer, minimum: 0, maximum: 10000, default: 100 } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WranglePage" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/repairs:
    get:
      operationId: getWrangleRepairs
      summary: A page of the repairs to the sources' values
      description: The columns are record, column, before, after, rule and confidence.
      parameters:
        - { $ref: "#/components/parameters/name" }
        - { name: contains, in: query, description: "Only the rows with this text in a cell, whatever the case of A to Z.", schema: { type: string } }
        - { name: offset, in: query, schema: { type: integer, minimum: 0, default: 0 } }
        - { name: limit, in: query, schema: { type: integer, minimum: 0, maximum: 10000, default: 100 } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WranglePage" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/workings:
    get:
      operationId: getWrangleWorkings
      summary: The metrics, matches, mappings, weights, rules and transducers behind the result
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/Workings" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/hints:
    get:
      operationId: getWrangleHints
      summary: The target, the sources and all other hints
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/HintsReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/trace:
    get:
      operationId: getWrangleTrace
      summary: The steps of the last runs that did work
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/TraceReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/origin:
    get:
      operationId: getWrangleOrigin
      summary: How a value of the result came about, or each of a row's
      parameters:
        - { $ref: "#/components/parameters/name" }
        - { name: row, in: query, required: true, description: Its id., schema: { type: string } }
        - { name: column, in: query, schema: { type: string } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/OriginReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/feedback:
    post:
      operationId: giveFeedback
      summary: Judges a value or a row, and runs
      parameters:
        - { $ref: "#/components/parameters/name" }
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/FeedbackRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WrangleEffect" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/priorities:
    post:
      operationId: addPriority
      summary: Says which of two criteria matters more, and runs
      description: Priorities that contradict each other are kept, with a warning.
      parameters:
        - { $ref: "#/components/parameters/name" }
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/PriorityRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WrangleEffect" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/forget:
    post:
      operationId: forgetHint
      summary: Takes a hint back, and runs
      parameters:
        - { $ref: "#/components/parameters/name" }
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/ForgetRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WrangleEffect" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrangles/{name}/run:
    post:
      operationId: runWrangle
      summary: Runs the transducers that changes to the sources or the hints affect
      parameters:
        - { $ref: "#/components/parameters/name" }
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/RunRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WrangleEffect" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    Quality: { type: [number, "null"], description: From 0 to 1; null if nothing tells. }
    Criterion: { enum: [completeness, accuracy, consistency, relevance] }
    Wrangle:
      type: object
      required: [name, target]
      properties:
        name: { type: string }
        target: { type: [string, "null"] }
    WranglesReply:
      type: object
      required: [wrangles, warnings]
      properties:
        wrangles: { type: array, items: { $ref: "#/components/schemas/Wrangle" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    WranglePage:
      type: object
      required: [columns, rows, total, warnings]
      properties:
        columns: { $ref: "#/components/schemas/Texts" }
        rows: { type: array, items: { type: array, items: { type: [string, "null"] } } }
        total: { type: integer, description: On all pages. }
        warnings: { $ref: "#/components/schemas/Notices" }
    Metric:
      type: object
      required: [of, column, completeness, accuracy, consistency, relevance]
      properties:
        of: { type: string, description: "`result`, or a source." }
        column: { type: [string, "null"], description: Null for all of them. }
        completeness: { $ref: "#/components/schemas/Quality" }
        accuracy: { $ref: "#/components/schemas/Quality" }
        consistency: { $ref: "#/components/schemas/Quality" }
        relevance: { $ref: "#/components/schemas/Quality" }
    FieldMatch:
      type: object
      required: [table, field, column, score, evidence]
      properties:
        table: { type: string }
        field: { type: string }
        column: { type: string, description: Of the target. }
        score: { type: number }
        evidence: { type: [string, "null"] }
    CandidateMapping:
      type: object
      required: [mapping, selected, score, rows, completeness, accuracy, consistency, relevance]
      properties:
        mapping: { type: string }
        selected: { enum: ["yes", "no"] }
        score: { type: [number, "null"] }
        rows: { type: integer }
        completeness: { $ref: "#/components/schemas/Quality" }
        accuracy: { $ref: "#/components/schemas/Quality" }
        consistency: { $ref: "#/components/schemas/Quality" }
        relevance: { $ref: "#/components/schemas/Quality" }
    Weight:
      type: object
      required: [criterion, column, weight]
      properties:
        criterion: { $ref: "#/components/schemas/Criterion" }
        column: { type: [string, "null"], description: Null for all of them. }
        weight: { type: number }
    RepairRule:
      type: object
      required: [table, rule, confidence]
      properties:
        table: { type: string }
        rule: { type: string }
        confidence: { type: [number, "null"] }
    Transducer:
      type: object
      required: [transducer, kind, ready, reads, writes]
      properties:
        transducer: { type: string }
        kind: { type: string }
        ready: { enum: ["yes", "no"] }
        reads: { type: [string, "null"] }
        writes: { type: [string, "null"] }
    Workings:
      type: object
      required: [metrics, matches, mappings, weights, rules, transducers, warnings]
      properties:
        metrics: { type: array, items: { $ref: "#/components/schemas/Metric" } }
        matches: { type: array, items: { $ref: "#/components/schemas/FieldMatch" } }
        mappings: { type: array, items: { $ref: "#/components/schemas/CandidateMapping" } }
        weights: { type: array, items: { $ref: "#/components/schemas/Weight" } }
        rules: { type: array, items: { $ref: "#/components/schemas/RepairRule" } }
        transducers: { type: array, items: { $ref: "#/components/schemas/Transducer" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    Hint:
      type: object
      required: [id, kind, hint, note]
      properties:
        id: { type: string }
        kind: { enum: [target, source, reference, master, examples, priority, feedback, fact] }
        hint: { type: string }
        note: { type: [string, "null"] }
    HintsReply:
      type: object
      required: [hints, warnings]
      properties:
        hints: { type: array, items: { $ref: "#/components/schemas/Hint" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    TraceStep:
      type: object
      required: [run, step, transducer, why, "on", result, metrics]
      properties:
        run: { type: integer }
        step: { type: integer }
        transducer: { type: string }
        why: { type: [string, "null"] }
        "on": { type: [string, "null"] }
        result: { type: [string, "null"] }
        metrics: { type: [string, "null"], description: How they moved. }
    TraceReply:
      type: object
      required: [trace, warnings]
      properties:
        trace: { type: array, items: { $ref: "#/components/schemas/TraceStep" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    OriginStep:
      type: object
      required: [column, record, step, value, why, confidence]
      properties:
        column: { type: string }
        record: { type: [string, "null"] }
        step: { enum: [read, repaired, chosen, passed over] }
        value: { type: [string, "null"] }
        why: { type: [string, "null"] }
        confidence: { type: [number, "null"] }
    OriginReply:
      type: object
      required: [steps, warnings]
      properties:
        steps: { type: array, items: { $ref: "#/components/schemas/OriginStep" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    FeedbackRequest:
      type: object
      required: [verdict, row]
      properties:
        verdict: { enum: [right, wrong, corrected, split], description: "Only a value can be corrected, and only a row split." }
        row: { type: string, description: Its id. }
        column: { type: string, description: "Without it, the verdict is on the whole row." }
        was: { type: string, description: "Needed with a column: the value as it was read, or empty for none. If it has changed, the reply is 409." }
        value: { type: string, description: "The correction, or empty if there should be no value." }
    PriorityRequest:
      type: object
      required: [statement]
      properties:
        statement: { type: string, description: "Such as `completeness of rank is strongly more important than accuracy`." }
    ForgetRequest:
      type: object
      required: [id]
      properties:
        id: { type: string, description: Of a hint. }
    RunRequest:
      type: object
      properties:
        afresh: { type: boolean, description: Runs all transducers. }
    ValueChange:
      type: object
      required: [row, column, before, after]
      properties:
        row: { type: string }
        column: { type: string }
        before: { type: [string, "null"] }
        after: { type: [string, "null"] }
    ResultDifference:
      type: object
      required: [changed, added, removed, changes, new_rows]
      properties:
        changed: { type: integer, description: "Values, in the rows that stayed." }
        added: { type: integer, description: Rows. }
        removed: { type: integer, description: Rows. }
        changes: { type: array, items: { $ref: "#/components/schemas/ValueChange" }, description: "The first 1,000." }
        new_rows: { $ref: "#/components/schemas/Texts", description: "The ids of the first 1,000." }
    WrangleEffect:
      type: object
      required: [difference, warnings]
      properties:
        difference: { $ref: "#/components/schemas/ResultDifference" }
        warnings: { $ref: "#/components/schemas/Notices" }
