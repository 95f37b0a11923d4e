# Without `serve --lake`, each of these is a 404.
paths:
  /api/lake/topic:
    get:
      operationId: getLakeTopic
      summary: A topic of the lake, with the topics or tables in it
      parameters:
        - { name: id, in: query, description: 0 is the top., schema: { type: integer, minimum: 0, default: 0 } }
        - { name: words, in: query, description: The topics are then those of the tables that have them., schema: { type: string } }
        - { name: limit, in: query, description: Of tables., schema: { type: integer, minimum: 0, maximum: 1000, default: 200 } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/LakeTopicReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/lake/table:
    get:
      operationId: getLakeTable
      summary: A table of the lake, with its first rows
      parameters:
        - { name: table, in: query, required: true, description: Its name in the lake., schema: { type: string } }
        - { name: limit, in: query, description: Of rows., schema: { type: integer, minimum: 0, maximum: 1000, default: 20 } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/LakePreviewReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/lake/search:
    get:
      operationId: searchLake
      summary: The lake's tables that have some words
      parameters:
        - { name: words, in: query, required: true, schema: { type: string } }
        - { name: limit, in: query, description: Of tables., schema: { type: integer, minimum: 0, maximum: 1000, default: 10 } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/LakeSearchReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/lake/joins:
    get:
      operationId: getLakeJoins
      summary: The lake's columns that share the most values with one
      parameters:
        - { name: table, in: query, required: true, description: Its name in the lake., schema: { type: string } }
        - { name: column, in: query, required: true, schema: { type: string } }
        - { name: values, in: query, description: Which of them match., schema: { enum: [equal, similar], default: equal } }
        - { name: limit, in: query, description: Of columns., schema: { type: integer, minimum: 0, maximum: 1000, default: 10 } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/LakeJoinsReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/lake/unions:
    get:
      operationId: getLakeUnions
      summary: The lake's tables with rows like those of one, as pairs of aligned columns
      parameters:
        - { name: table, in: query, required: true, description: Its name in the lake., schema: { type: string } }
        - { name: limit, in: query, description: Of tables., schema: { type: integer, minimum: 0, maximum: 1000, default: 10 } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/LakeUnionsReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    LakeTopicHead:
      type: object
      required: [id, label, count]
      properties:
        id: { type: integer, description: It holds while the lake and the words stay the same. }
        label: { type: string, description: Empty for the top. }
        count: { type: integer, description: Of the tables at any depth below it. }
    LakeTable:
      type: object
      required: [table, rows, width, headers]
      properties:
        table: { type: string }
        rows: { type: integer }
        width: { type: integer }
        headers: { $ref: "#/components/schemas/Texts", description: The first twelve. }
    LakeTopic:
      type: object
      required: [way, topics, tables]
      properties:
        way: { type: array, description: From the top to this topic., items: { $ref: "#/components/schemas/LakeTopicHead" } }
        topics: { type: array, items: { $ref: "#/components/schemas/LakeTopicHead" } }
        tables: { type: array, description: Empty if it has topics., items: { $ref: "#/components/schemas/LakeTable" } }
    LakeColumn:
      type: object
      required: [name, distinct, numeric]
      properties:
        name: { type: string }
        distinct: { type: integer }
        numeric: { type: boolean }
    LakePreview:
      type: object
      required: [table, rows, note, command, columns, sample]
      properties:
        table: { type: string }
        rows: { type: integer }
        note: { type: [string, "null"], description: "Why it is untidy, or indexed in part." }
        command: { type: string, description: "That drafts its wrapper, in the workspace's root." }
        columns: { type: array, items: { $ref: "#/components/schemas/LakeColumn" } }
        sample: { type: array, items: { type: array, items: { type: [string, "null"] } } }
    LakeMatch:
      type: object
      required: [table, score, matches]
      properties:
        table: { type: string }
        score: { type: number }
        matches: { type: string, description: Where each word is. }
    LakeJoin:
      type: object
      required: [table, column, overlap, containment]
      properties:
        table: { type: string }
        column: { type: string }
        overlap: { type: number }
        containment: { type: number }
    LakePair:
      type: object
      required: [table, score, column, match, similarity, evidence]
      properties:
        table: { type: string }
        score: { type: number, description: The table's. }
        column: { type: string, description: Of the table that is searched for. }
        match: { type: string }
        similarity: { type: number }
        evidence: { type: [string, "null"] }
    LakeTopicReply:
      type: object
      required: [topic, warnings]
      properties:
        topic: { $ref: "#/components/schemas/LakeTopic" }
        warnings: { $ref: "#/components/schemas/Notices" }
    LakePreviewReply:
      type: object
      required: [preview, warnings]
      properties:
        preview: { $ref: "#/components/schemas/LakePreview" }
        warnings: { $ref: "#/components/schemas/Notices" }
    LakeSearchReply:
      type: object
      required: [results, warnings]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/LakeMatch" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    LakeJoinsReply:
      type: object
      required: [results, warnings]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/LakeJoin" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    LakeUnionsReply:
      type: object
      required: [results, warnings]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/LakePair" } }
        warnings: { $ref: "#/components/schemas/Notices" }
