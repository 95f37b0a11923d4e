paths:
  /api/graph:
    get:
      operationId: getGraph
      summary: The global graph
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/GraphReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/graph/edits:
    post:
      operationId: editGraph
      summary: Changes the global graph, all or nothing
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/EditRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/EditReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    GraphReply:
      type: object
      required: [graph, warnings]
      properties:
        graph: { $ref: "#/components/schemas/Graph" }
        warnings: { $ref: "#/components/schemas/Notices" }
    Graph:
      type: object
      required: [revision, prefixes, namespace, concepts, relations]
      properties:
        revision: { type: string, description: "Of the ontologies' text." }
        prefixes: { type: object, additionalProperties: { type: string } }
        namespace: { type: string, description: "Where a new term with a bare name goes." }
        concepts: { type: array, items: { $ref: "#/components/schemas/Concept" } }
        relations: { type: array, items: { $ref: "#/components/schemas/Relation" } }
    Concept:
      type: object
      required: [iri, name, queried_as, label, comment, wrappers, file, line, parents, features, key, iri_template]
      properties:
        iri: { type: string }
        name: { type: string, description: "The shortest name by which a walk can tell it." }
        queried_as: { type: string, description: "Its IRI in SPARQL, which `lav:as` may change." }
        label: { type: [string, "null"] }
        comment: { type: [string, "null"] }
        wrappers: { $ref: "#/components/schemas/Texts", description: "Those that fill it." }
        file: { type: string }
        line: { type: [integer, "null"] }
        parents: { $ref: "#/components/schemas/Texts", description: "The concepts directly above it." }
        features: { type: array, items: { $ref: "#/components/schemas/Feature" }, description: "Its own." }
        key: { $ref: "#/components/schemas/Texts", description: "The features and relations of its key, own or inherited." }
        iri_template: { type: [string, "null"] }
    Feature:
      type: object
      required: [iri, name, queried_as, label, comment, wrappers, file, line, datatype, is_key]
      properties:
        iri: { type: string }
        name: { type: string, description: "The shortest name by which a walk can tell it." }
        queried_as: { type: string, description: "Its IRI in SPARQL, which `lav:as` may change." }
        label: { type: [string, "null"] }
        comment: { type: [string, "null"] }
        wrappers: { $ref: "#/components/schemas/Texts", description: "Those that fill it." }
        file: { type: string }
        line: { type: [integer, "null"] }
        datatype: { type: string, description: "An IRI." }
        is_key: { type: boolean }
    Relation:
      type: object
      description: "Several may share an IRI."
      required: [iri, name, queried_as, label, comment, wrappers, file, line, from, to, is_key]
      properties:
        iri: { type: string }
        name: { type: string, description: "The shortest name by which a walk can tell it." }
        queried_as: { type: string, description: "Its IRI in SPARQL, which `lav:as` may change." }
        label: { type: [string, "null"] }
        comment: { type: [string, "null"] }
        wrappers: { $ref: "#/components/schemas/Texts", description: "Those that fill it." }
        file: { type: string }
        line: { type: [integer, "null"] }
        from: { type: string }
        to: { type: string }
        is_key: { type: boolean }
    EditRequest:
      type: object
      required: [revision, edits]
      properties:
        revision: { type: string, description: "As the graph was read. If the ontologies have changed since, the reply is 409." }
        edits: { type: array, items: { $ref: "#/components/schemas/Edit" } }
        dry_run: { type: boolean }
    Edit:
      type: object
      description: "A member that is absent stays as it is, and an empty text removes it."
      required: [action, kind, term]
      properties:
        action: { enum: [add, change, remove] }
        kind: { enum: [concept, feature, relation] }
        term: { type: string, description: "An IRI, a prefixed name or a bare name." }
        concept: { type: string, description: "A feature's concept, to which a change moves it; or where a relation starts." }
        target: { type: string, description: "Where a relation ends." }
        rename: { type: string, description: "Its new name. Wrappers and queries that use the old one keep working. Relations that share an IRI are renamed together." }
        new_target: { type: string }
        label: { type: string }
        comment: { type: string }
        datatype: { type: string }
        is_key: { type: boolean }
        parent: { type: string, description: "Takes the place of all its parents." }
        parents: { $ref: "#/components/schemas/Texts", description: "The same, for several." }
        iri_template: { type: string }
    EditReply:
      type: object
      required: [revision, diff, warnings]
      properties:
        revision: { type: string }
        diff: { type: string, description: "A unified diff of the files." }
        warnings: { $ref: "#/components/schemas/Notices" }
