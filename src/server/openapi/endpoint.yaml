paths:
  /sparql:
    get:
      operationId: sparqlGet
      summary: The SPARQL 1.1 Protocol; without parameters, the service's description
      parameters:
        - { name: query, in: query, schema: { type: string } }
        - { name: default-graph-uri, in: query, schema: { $ref: "#/components/schemas/Texts" } }
        - { name: named-graph-uri, in: query, schema: { $ref: "#/components/schemas/Texts" } }
        - { $ref: "#/components/parameters/options" }
      responses:
        "200": { $ref: "#/components/responses/Answer" }
        default: { $ref: "#/components/responses/PlainFailure" }
    post:
      operationId: sparqlPost
      summary: The same, with the parameters or the query as the body
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded: { schema: { type: object, required: [query], properties: { query: { type: string } } } }
          application/sparql-query: { schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Answer" }
        default: { $ref: "#/components/responses/PlainFailure" }
  /queries/{name}:
    get:
      operationId: getAnswer
      summary: A saved query's answer
      description: An extension after the name, such as `.csv` or `.json`, takes the place of the Accept header.
      parameters:
        - { $ref: "#/components/parameters/name" }
        - { name: excel, in: query, schema: { type: boolean }, description: CSV in which a spreadsheet takes text for text. }
        - { $ref: "#/components/parameters/options" }
      responses:
        "200": { $ref: "#/components/responses/Answer" }
        default: { $ref: "#/components/responses/PlainFailure" }
components:
  parameters:
    options:
      name: options
      in: query
      explode: true
      description: Those of `lavish query`, each as a parameter of its own.
      schema:
        type: object
        properties:
          conflicts: { enum: [latest, keep] }
          as_of: { type: string, description: SOURCE=VERSION. It may be repeated. }
          current: { type: boolean }
          catalog: { type: boolean }
          provenance: { type: boolean }
          strict: { type: boolean }
  responses:
    Answer:
      description: A long one is sent in chunks. If it then fails, the connection is closed without the last chunk.
      headers:
        Lavish-Warning: { description: "One for each of the first five warnings, percent-encoded, and a count of the rest.", schema: { type: string } }
      content:
        application/sparql-results+json: {}
        application/sparql-results+xml: {}
        application/x-ndjson: {}
        text/csv: {}
        text/tab-separated-values: {}
        text/turtle: {}
        application/n-triples: {}
        application/rdf+xml: {}
        application/n-quads: {}
        application/trig: {}
        application/vnd.apache.parquet: {}
    PlainFailure:
      description: The statuses of `Failure`, and 406 if the answer can't be given in any format that is accepted.
      content: { text/plain: { schema: { type: string } } }
