paths:
  /api/queries:
    get:
      operationId: getQueries
      summary: The saved queries
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/SavedQueriesReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/queries/{name}:
    get:
      operationId: getQuery
      summary: A saved query
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/SavedQueryReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
    put:
      operationId: saveQuery
      summary: Validates a query and saves it
      parameters:
        - { $ref: "#/components/parameters/name" }
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/SaveRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/SavedQueryReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
    delete:
      operationId: deleteQuery
      summary: Deletes a saved query
      parameters:
        - { $ref: "#/components/parameters/name" }
        - { name: revision, in: query, required: true, schema: { type: string }, description: As it was read. }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/Done" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    SavedQueriesReply:
      type: object
      required: [queries, warnings]
      properties:
        queries: { type: array, items: { $ref: "#/components/schemas/SavedQuery" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    SavedQueryReply:
      type: object
      required: [query, warnings]
      properties:
        query: { $ref: "#/components/schemas/SavedQuery" }
        warnings: { $ref: "#/components/schemas/Notices" }
    Done:
      type: object
      required: [warnings]
      properties:
        warnings: { $ref: "#/components/schemas/Notices" }
    SavedQuery:
      type: object
      required: [name, file, language, text, revision]
      properties:
        name: { type: string, description: "Its path below queries/, without the extension. In a URL, a slash in it is %2F." }
        file: { type: string }
        language: { enum: [walk, sparql] }
        text: { type: string }
        revision: { type: string }
    SaveRequest:
      type: object
      required: [text]
      properties:
        text: { type: string }
        revision: { type: string, description: "As it was read; absent for a new one. If the file differs from that, the reply is 409." }
    Walk:
      type: object
      description: "A walk with its names and shortest paths resolved."
      required: [nodes, edges, columns, paths, where, order_by, limit, offset, prefixes, comments]
      properties:
        nodes: { type: array, items: { $ref: "#/components/schemas/WalkNode" } }
        edges: { type: array, items: { $ref: "#/components/schemas/WalkEdge" } }
        columns: { type: array, items: { $ref: "#/components/schemas/WalkColumn" }, description: "In their order." }
        paths:
          type: array
          items: { type: array, items: { $ref: "#/components/schemas/WalkStep" } }
          description: "The same as lines of text. Written out one by one, they mean what the walk does, however its optional parts nest."
        where: { $ref: "#/components/schemas/Texts" }
        order_by: { $ref: "#/components/schemas/Texts" }
        limit: { type: [integer, "null"] }
        offset: { type: [integer, "null"] }
        prefixes: { $ref: "#/components/schemas/Texts", description: "Its PREFIX lines." }
        comments: { $ref: "#/components/schemas/Texts", description: "Each with its #." }
    WalkNode:
      type: object
      required: [name, concept, is_alias, is_optional]
      properties:
        name: { type: string, description: "Its variable: the alias, or else the concept's local name." }
        concept: { type: string }
        is_alias: { type: boolean }
        is_optional: { type: boolean }
    WalkEdge:
      type: object
      required: [from, relation, to, is_optional]
      properties:
        from: { type: string, description: "A node's name." }
        relation: { type: string }
        to: { type: string }
        is_optional: { type: boolean, description: "It was written with `?`." }
    WalkStep:
      type: object
      required: [node, relation, is_backward, is_optional, columns]
      properties:
        node: { type: string }
        relation: { type: [string, "null"], description: "By which it is reached from the step before; null for the first." }
        is_backward: { type: boolean }
        is_optional: { type: boolean, description: "The arrow has a `?`, which makes the rest of the path optional." }
        columns: { $ref: "#/components/schemas/Texts", description: "The names of those that are listed here." }
    WalkColumn:
      type: object
      required: [name, node, feature, is_optional, is_gathered]
      properties:
        name: { type: string }
        node: { type: string }
        feature: { type: string }
        is_optional: { type: boolean }
        is_gathered: { type: boolean }
