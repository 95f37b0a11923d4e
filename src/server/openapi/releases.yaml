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
        via: { $ref: "#/components/schemas/Texts", description: "By default as proposed, if the feature is." }
        expression: { type: string, description: "A lav:expr; empty for none. Any other than the one that is found replaces all the steps, and `?value` leaves none." }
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
      required: [name, records, other_records, attributes, concepts, relations, gone]
      properties:
        name: { type: string }
        records: { type: [string, "null"] }
        other_records: { $ref: "#/components/schemas/Texts", description: "Where else they could be, if the request names none." }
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
        force: { type: boolean, description: "Even if a saved query breaks; and over another edition, with the revision of a dry run whose report says so." }
        freeze: { type: boolean, description: "Freezes the older wrappers whose last good rows are at stake." }
    ReleaseReply:
      type: object
      required: [revision, report, refusals, warnings]
      properties:
        revision: { type: string }
        report: { $ref: "#/components/schemas/ReleaseReport" }
        refusals: { $ref: "#/components/schemas/Notices", description: "Why a real run would fail: the saved queries that it breaks, and a `conflict` if it would overwrite another edition." }
        warnings: { $ref: "#/components/schemas/Notices" }
    ReleaseReport:
      type: object
      description: As `lavish release --format json` has it. A count that is not known is null.
      required: [status, file, overwrites, wrappers, releases, handovers, queries, at_stake, warnings]
      properties:
        status: { enum: [written, would be written, unchanged, refused] }
        file: { type: string }
        overwrites: { type: boolean, description: "The file is there already, with another edition of the release." }
        wrappers: { type: array, items: { $ref: "#/components/schemas/TriedWrapper" } }
        releases: { type: array, items: { $ref: "#/components/schemas/TriedRelease" } }
        handovers: { type: array, items: { $ref: "#/components/schemas/Handover" } }
        queries: { type: array, items: { $ref: "#/components/schemas/QueryImpact" } }
        at_stake: { type: array, items: { $ref: "#/components/schemas/Stake" } }
        warnings: { $ref: "#/components/schemas/Texts" }
    TriedWrapper:
      type: object
      required: [wrapper, source, version, documents, rows, unreadable]
      properties:
        wrapper: { type: string }
        source: { type: string }
        version: { type: string }
        documents: { type: [integer, "null"] }
        rows: { type: [integer, "null"] }
        unreadable: { type: [integer, "null"], description: Values that are left out. }
    TriedRelease:
      type: object
      required: [source, version, previous, changes, instances]
      properties:
        source: { type: string }
        version: { type: string }
        previous: { type: [string, "null"] }
        changes: { type: array, items: { $ref: "#/components/schemas/Change" } }
        instances: { type: array, items: { $ref: "#/components/schemas/InstanceCounts" } }
    InstanceCounts:
      type: object
      required:
        [concept, count, new, overridden, overridden_in, only_in_older, gone, previous, matched, few_keys_match, keyless, repeated, links, recode]
      properties:
        concept: { type: string }
        count: { type: integer }
        new: { type: integer }
        overridden: { type: integer }
        overridden_in: { $ref: "#/components/schemas/Texts" }
        only_in_older: { type: integer }
        gone: { type: integer }
        previous: { type: integer }
        matched: { type: integer }
        few_keys_match: { type: boolean }
        keyless: { type: integer }
        repeated: { type: integer }
        links: { type: array, items: { $ref: "#/components/schemas/Twins" }, description: "Instances that are the same under another key." }
        recode: { type: [string, "null"] }
    Twins:
      type: object
      required: [old, new, score, command]
      properties:
        old: { type: string }
        new: { type: string }
        score: { type: number }
        command: { type: string }
    Handover:
      type: object
      required: [from, to, documents]
      properties:
        from: { type: [string, "null"] }
        to: { type: [string, "null"] }
        documents: { $ref: "#/components/schemas/Texts" }
    QueryImpact:
      type: object
      required: [query, affected, breaks, gained, lost, before, after, added, removed, changed]
      properties:
        query: { type: string }
        affected: { type: boolean }
        breaks: { type: [string, "null"], description: The reason. }
        gained: { $ref: "#/components/schemas/Texts" }
        lost: { $ref: "#/components/schemas/Texts" }
        before: { $ref: "#/components/schemas/QueryState" }
        after: { $ref: "#/components/schemas/QueryState" }
        added: { type: [integer, "null"] }
        removed: { type: [integer, "null"] }
        changed: { type: [integer, "null"] }
    QueryState:
      type: object
      required: [conjunctive_queries, rows, error]
      properties:
        conjunctive_queries: { type: [integer, "null"] }
        rows: { type: [integer, "null"] }
        error: { type: [string, "null"] }
    Stake:
      type: object
      required: [wrapper, rows, lost, unreadable, freezes, command]
      properties:
        wrapper: { type: string }
        rows: { type: integer }
        lost: { type: integer, description: Those of its last good rows that nothing else gives. }
        unreadable: { type: boolean }
        freezes: { type: boolean }
        command: { type: string }
    Frozen:
      type: object
      required: [wrapper, file, status, rows]
      properties:
        wrapper: { type: string }
        file: { type: string }
        status: { enum: [written, unchanged] }
        rows: { type: integer }
    FreezeReply:
      type: object
      required: [frozen, warnings]
      properties:
        frozen: { type: array, items: { $ref: "#/components/schemas/Frozen" } }
        warnings: { $ref: "#/components/schemas/Notices" }
