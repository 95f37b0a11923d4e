paths:
  /api/sources:
    get:
      operationId: getSources
      summary: The source graph, with releases, wrappers and their mappings
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/SourcesReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/sources/{name}/releases:
    get:
      operationId: getReleases
      summary: A source's releases, oldest first
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/ReleasesReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/sources/{name}/diff:
    get:
      operationId: getDiff
      summary: The changes between two releases
      parameters:
        - { $ref: "#/components/parameters/name" }
        - { name: from, in: query, schema: { type: string }, description: "By default the one before `to`." }
        - { name: to, in: query, schema: { type: string }, description: "By default the newest." }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/DiffReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrappers:
    get:
      operationId: getWrappers
      summary: Every wrapper
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WrappersReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrappers/{name}:
    get:
      operationId: getWrapper
      summary: One wrapper
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/WrapperReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrappers/{name}/rows:
    get:
      operationId: getWrapperRows
      summary: A wrapper's first rows
      parameters:
        - { $ref: "#/components/parameters/name" }
        - { name: limit, in: query, schema: { type: integer }, description: "By default 20." }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/SampleReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrappers/{name}/profile:
    get:
      operationId: getWrapperProfile
      summary: What a wrapper's attributes hold
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/ProfileReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/mappings:
    get:
      operationId: getMappings
      summary: Which attribute supplies which feature or relation
      parameters:
        - { name: name, in: query, schema: { type: string }, description: "Only of this concept, feature, relation, source or wrapper." }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/MappingsReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/check:
    get:
      operationId: getCheck
      summary: Drift, jumps in the data and uncovered queries
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/CheckReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/refresh:
    post:
      operationId: refresh
      summary: Fetches and reads what changed; needs the token
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/RefreshRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/RefreshReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    Record: { type: object, additionalProperties: true, description: "A row, by the names of its columns." }
    SourcesReply:
      type: object
      required: [sources, warnings]
      properties:
        sources: { type: array, items: { $ref: "#/components/schemas/Source" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    ReleasesReply:
      type: object
      required: [releases, warnings]
      properties:
        releases: { type: array, items: { $ref: "#/components/schemas/Release" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    WrappersReply:
      type: object
      required: [wrappers, warnings]
      properties:
        wrappers: { type: array, items: { $ref: "#/components/schemas/Wrapper" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    WrapperReply:
      type: object
      required: [wrapper, warnings]
      properties:
        wrapper: { $ref: "#/components/schemas/Wrapper" }
        warnings: { $ref: "#/components/schemas/Notices" }
    Source:
      type: object
      required: [name, releases]
      properties:
        name: { type: string }
        releases: { type: array, items: { $ref: "#/components/schemas/Release" } }
    Release:
      type: object
      required: [version, wrappers]
      properties:
        version: { type: string }
        wrappers: { type: array, items: { $ref: "#/components/schemas/Wrapper" } }
    Wrapper:
      type: object
      required: [name, iri, source, version, label, comment, file, line, locations, records, is_frozen, is_rdf, attributes, concepts, relations]
      properties:
        name: { type: string }
        iri: { type: string }
        source: { type: string }
        version: { type: string }
        label: { type: [string, "null"] }
        comment: { type: [string, "null"] }
        file: { type: string }
        line: { type: [integer, "null"] }
        locations: { $ref: "#/components/schemas/Texts", description: "As written, without passwords or keys." }
        records: { type: [string, "null"] }
        is_frozen: { type: boolean }
        is_rdf: { type: boolean }
        attributes: { type: array, items: { $ref: "#/components/schemas/Attribute" } }
        concepts: { $ref: "#/components/schemas/Texts", description: "Of its named graph." }
        relations: { type: array, items: { $ref: "#/components/schemas/Edge" }, description: "Of its named graph." }
    Attribute:
      type: object
      required: [name, path, feature, via, steps, is_optional]
      properties:
        name: { type: string }
        path: { type: [string, "null"] }
        feature: { type: [string, "null"] }
        via: { $ref: "#/components/schemas/Texts", description: "The relations to the instance that it describes." }
        steps: { $ref: "#/components/schemas/Texts", description: "What is done to its values, in words." }
        is_optional: { type: boolean }
    Edge:
      type: object
      required: [from, relation, to]
      properties:
        from: { type: string }
        relation: { type: string }
        to: { type: string }
    DiffReply:
      type: object
      required: [changes, warnings]
      properties:
        changes: { type: array, items: { $ref: "#/components/schemas/Change" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    Change:
      type: object
      required: [wrapper, change, of, old, new, breaking, mapping]
      properties:
        wrapper: { type: [string, "null"] }
        change: { type: string }
        of: { type: [string, "null"] }
        old: { type: [string, "null"] }
        new: { type: [string, "null"] }
        breaking: { type: boolean }
        mapping: { type: [string, "null"] }
    SampleReply:
      type: object
      required: [columns, rows, warnings]
      properties:
        columns: { $ref: "#/components/schemas/Texts" }
        rows: { type: array, items: { type: array, items: { type: [string, "null"] } }, description: "As text, so that no number loses digits." }
        warnings: { $ref: "#/components/schemas/Notices" }
    ProfileReply:
      type: object
      required: [attributes, values, quantiles, warnings]
      properties:
        attributes: { type: array, items: { $ref: "#/components/schemas/AttributeProfile" }, description: "As `lavish profile` has them." }
        values: { type: array, items: { $ref: "#/components/schemas/FrequentValue" } }
        quantiles: { type: array, items: { $ref: "#/components/schemas/Quantile" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    ProfiledValue: { type: [string, number, boolean, "null"] }
    AttributeProfile:
      type: object
      additionalProperties: true
      required: [attribute, type, rows, missing, distinct, values, min, median, max, pattern, pattern_count, key, estimated]
      properties:
        attribute: { type: string }
        type: { type: [string, "null"] }
        rows: { type: integer }
        missing: { type: integer }
        distinct: { type: integer }
        values: { type: integer }
        min: { $ref: "#/components/schemas/ProfiledValue" }
        median: { $ref: "#/components/schemas/ProfiledValue" }
        max: { $ref: "#/components/schemas/ProfiledValue" }
        pattern: { type: [string, "null"] }
        pattern_count: { type: [integer, "null"] }
        key: { enum: ["yes", probably, "no"] }
        estimated: { type: [string, "null"], description: The members that are estimates. }
    FrequentValue:
      type: object
      required: [table, attribute, value, count, exact]
      properties:
        table: { type: string }
        attribute: { type: string }
        value: { $ref: "#/components/schemas/ProfiledValue" }
        count: { type: integer }
        exact: { type: boolean }
    Quantile:
      type: object
      required: [table, attribute, percent, value, exact]
      properties:
        table: { type: string }
        attribute: { type: string }
        percent: { type: integer }
        value: { $ref: "#/components/schemas/ProfiledValue" }
        exact: { type: boolean }
    MappingsReply:
      type: object
      required: [mappings, warnings]
      properties:
        mappings: { type: array, items: { $ref: "#/components/schemas/Record" }, description: "As `lavish show --format json` has them." }
        warnings: { $ref: "#/components/schemas/Notices" }
    CheckReply:
      type: object
      required: [passed, findings, warnings]
      properties:
        passed: { type: boolean }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" }, description: "As `lavish check --format json` has them." }
        warnings: { $ref: "#/components/schemas/Notices" }
    Finding:
      type: object
      required: [kind, severity, source, wrapper, query, fields, file, line, message, hint]
      properties:
        kind: { type: string }
        severity: { enum: [error, warning, note] }
        source: { type: [string, "null"] }
        wrapper: { type: [string, "null"] }
        query: { type: [string, "null"] }
        fields: { type: [array, "null"], items: { type: string } }
        file: { type: [string, "null"] }
        line: { type: [integer, "null"] }
        message: { type: string }
        hint: { type: [string, "null"] }
    Refreshed:
      type: object
      required: [wrapper, documents, read, rows, unreadable]
      properties:
        wrapper: { type: string }
        documents: { type: integer }
        read: { type: integer, description: The documents that were read anew. }
        rows: { type: integer }
        unreadable: { type: integer }
    RefreshRequest:
      type: object
      properties:
        force: { type: boolean }
    RefreshReply:
      type: object
      required: [wrappers, warnings]
      properties:
        wrappers: { type: array, items: { $ref: "#/components/schemas/Refreshed" } }
        warnings: { $ref: "#/components/schemas/Notices" }
