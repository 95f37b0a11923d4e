paths:
  /api/files:
    get:
      operationId: getFiles
      summary: Files in the workspace that a location could name; needs the token
      parameters:
        - { name: prefix, in: query, schema: { type: string } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/FilesReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/drafts:
    post:
      operationId: draft
      summary: Drafts a source's next release, and writes nothing; needs the token
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/DraftRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/DraftReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/releases:
    post:
      operationId: release
      summary: Measures a release, and registers it
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/ReleaseRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/ReleaseReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/wrappers/{name}/freeze:
    post:
      operationId: freeze
      summary: Keeps a wrapper's last good rows, and reads only those
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/FreezeReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    FilesReply:
      type: object
      required: [files, more, warnings]
      properties:
        files: { $ref: "#/components/schemas/Texts" }
        more: { type: boolean }
        warnings: { $ref: "#/components/schemas/Notices" }
    DraftRequest:
      type: object
      required: [locations, source]
      properties:
        locations: { $ref: "#/components/schemas/Texts", description: "Paths from the workspace's root, or URLs. With none, the newest release's are read again." }
        source: { type: string }
        version: { type: string }
        records: { type: string }
        format: { type: string }
        mappings: { type: array, items: { $ref: "#/components/schemas/ChosenMapping" }, description: "In place of what is proposed." }
    ChosenMapping:
      type: object
      required: [wrapper, attributes, concepts, relations]
      properties:
        wrapper: { type: string }
        attributes: { type: array, items: { $ref: "#/components/schemas/ChosenAttribute" }, description: "Those that are not listed stay as proposed." }
        concepts: { $ref: "#/components/schemas/Texts", description: "Of its named graph." }
        relations: { type: array, items: { $ref: "#/components/schemas/Edge" } }
    ChosenAttribute:
      type: object
      required: [name, feature]
      properties:
        name: { type: string }
        feature: { type: [string, "null"] }
        via: { $ref: "#/components/schemas/Texts" }
        expression: { type: string, description: "A lav:expr in place of the proposed steps; empty for none." }
    DraftReply:
      type: object
      required: [draft, warnings]
      properties:
        draft: { $ref: "#/components/schemas/Draft" }
        warnings: { $ref: "#/components/schemas/Notices" }
    Draft:
      type: object
      required: [source, version, previous, text, wrappers]
      properties:
        source: { type: string }
        version: { type: string }
        previous: { type: [string, "null"] }
        text: { type: string, description: "TriG, for /api/releases." }
        wrappers: { type: array, items: { $ref: "#/components/schemas/DraftWrapper" } }
    DraftWrapper:
      type: object
      required: [name, records, attributes, concepts, relations, gone]
      properties:
        name: { type: string }
        records: { type: [string, "null"] }
        attributes: { type: array, items: { $ref: "#/components/schemas/DraftAttribute" }, description: "One for each field, mapped or not." }
        concepts: { $ref: "#/components/schemas/Texts" }
        relations: { type: array, items: { $ref: "#/components/schemas/Edge" } }
        gone: { $ref: "#/components/schemas/Texts", description: "The features that the previous release filled, and this does not." }
    DraftAttribute:
      type: object
      required: [name, path, datatype, examples, feature, via, expression, steps, proposal, confidence, reason]
      properties:
        name: { type: string }
        path: { type: [string, "null"] }
        datatype: { type: [string, "null"] }
        examples: { $ref: "#/components/schemas/Texts" }
        feature: { type: [string, "null"], description: "What it fills in the text." }
        via: { $ref: "#/components/schemas/Texts" }
        expression: { type: [string, "null"] }
        steps: { $ref: "#/components/schemas/Texts" }
        proposal: { type: [string, "null"], description: "The feature that was found for it, also if that is in doubt." }
        confidence: { type: [number, "null"] }
        reason: { type: [string, "null"] }
    ReleaseRequest:
      type: object
      required: [text]
      properties:
        text: { type: string, description: "TriG. Its relative paths start at the workspace's root." }
        dry_run: { type: boolean }
        revision: { type: string, description: "From the dry run. If the catalog has changed since, the reply is 409." }
        force: { type: boolean, description: "Even if a saved query breaks." }
        freeze: { type: boolean }
    ReleaseReply:
      type: object
      required: [revision, report, refusals, warnings]
      properties:
        revision: { type: string }
        report: { $ref: "#/components/schemas/Record", description: "As `lavish release --format json` has it." }
        refusals: { $ref: "#/components/schemas/Notices", description: "The saved queries that it breaks." }
        warnings: { $ref: "#/components/schemas/Notices" }
    FreezeReply:
      type: object
      required: [frozen, warnings]
      properties:
        frozen: { type: array, items: { $ref: "#/components/schemas/Record" } }
        warnings: { $ref: "#/components/schemas/Notices" }
