paths:
  /api/query:
    post:
      operationId: query
      summary: A page of the answer to a walk or a SPARQL query
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/PageRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/Page" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/rewrite:
    post:
      operationId: rewrite
      summary: How a query is answered from the wrappers
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/RewriteRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/Rewriting" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/download:
    post:
      operationId: download
      summary: The whole answer, as a file
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/DownloadRequest" } } } }
      responses:
        "200": { description: Done, content: { "*/*": { schema: { type: string } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    PageRequest:
      type: object
      required: [query]
      properties:
        query: { type: string, description: "A walk or SPARQL." }
        conflicts: { enum: [latest, keep] }
        as_of: { $ref: "#/components/schemas/Texts", description: "Each is SOURCE=VERSION." }
        current: { type: boolean }
        catalog: { type: boolean, description: "Query the catalog, not the data." }
        provenance: { type: boolean }
        strict: { type: boolean, description: "A value that is left out is an error, not a warning." }
        sort_by: { type: string, description: "A column, by which the whole answer is sorted." }
        descending: { type: boolean }
        offset: { type: integer }
        limit: { type: integer, description: "By default 100, and at most 10,000." }
        count: { type: boolean, description: "Also count all the rows." }
    Page:
      type: object
      required: [form, columns, rows, more, total, warnings]
      properties:
        form: { enum: [rows, boolean, graph] }
        columns: { $ref: "#/components/schemas/Texts" }
        rows: { type: array, items: { type: array, items: { oneOf: [{ $ref: "#/components/schemas/Term" }, { type: "null" }] } } }
        more: { type: boolean }
        total: { type: [integer, "null"], description: "Null if it is not known." }
        warnings: { $ref: "#/components/schemas/Notices" }
    Term:
      type: object
      description: "As in the SPARQL JSON results format."
      required: [type, value]
      properties:
        type: { enum: [uri, bnode, literal] }
        value: { type: string }
        datatype: { type: string }
        xml:lang: { type: string }
    DownloadRequest:
      type: object
      required: [query, format]
      properties:
        query: { type: string, description: "A walk or SPARQL." }
        conflicts: { enum: [latest, keep] }
        as_of: { $ref: "#/components/schemas/Texts", description: "Each is SOURCE=VERSION." }
        current: { type: boolean }
        catalog: { type: boolean, description: "Query the catalog, not the data." }
        provenance: { type: boolean }
        strict: { type: boolean, description: "A value that is left out is an error, not a warning." }
        sort_by: { type: string }
        descending: { type: boolean }
        format: { enum: [csv, tsv, json, jsonl, xml, excel, ntriples, turtle] }
    RewriteRequest:
      type: object
      required: [query]
      properties:
        query: { type: string, description: "A walk or SPARQL." }
        conflicts: { enum: [latest, keep] }
        as_of: { $ref: "#/components/schemas/Texts", description: "Each is SOURCE=VERSION." }
        current: { type: boolean }
        catalog: { type: boolean, description: "Query the catalog, not the data." }
        provenance: { type: boolean }
        strict: { type: boolean, description: "A value that is left out is an error, not a warning." }
        as: { type: array, items: { enum: [sparql, algebra, wrappers, sql, plan] }, description: "By default the first three, which read no data." }
    Rewriting:
      type: object
      required: [walk, warnings]
      properties:
        walk: { oneOf: [{ $ref: "#/components/schemas/Walk" }, { type: "null" }], description: "Null for SPARQL." }
        sparql: { type: string }
        algebra: { type: string }
        wrappers: { type: array, items: { $ref: "#/components/schemas/Texts" }, description: "The wrappers of the first 200 conjunctive queries." }
        count: { type: string, description: "Of the conjunctive queries, with `wrappers`." }
        sql: { type: string }
        plan: { type: string }
        warnings: { $ref: "#/components/schemas/Notices" }
