paths:
  /api/links:
    get:
      operationId: getLinks
      summary: Links, by falling score
      parameters:
        - { name: state, in: query, schema: { enum: [proposed, accepted, rejected, any] } }
        - { name: kind, in: query, schema: { enum: [instance, attribute] } }
        - { name: concept, in: query, schema: { type: string } }
        - { name: source, in: query, schema: { type: string } }
        - { name: offset, in: query, schema: { type: integer } }
        - { name: limit, in: query, schema: { type: integer } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/LinksReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/links/{name}:
    get:
      operationId: getLink
      summary: A link by its id, with its two ends side by side
      parameters:
        - { $ref: "#/components/parameters/name" }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/LinkReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/links/proposals:
    post:
      operationId: proposeLinks
      summary: Aligns the sources, and replaces the proposals
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/ProposalsRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/ProposalsReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/links/decisions:
    post:
      operationId: decideLinks
      summary: Accepts or rejects links, all or none
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/DecisionRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/Done" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/related:
    get:
      operationId: getRelated
      summary: The map of related tables
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/RelatedReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    LinksReply:
      type: object
      required: [links, total, warnings]
      properties:
        links: { type: array, items: { $ref: "#/components/schemas/Record" } }
        total: { type: integer }
        warnings: { $ref: "#/components/schemas/Notices" }
    LinkReply:
      type: object
      required: [link, warnings]
      properties:
        link: { $ref: "#/components/schemas/Record" }
        warnings: { $ref: "#/components/schemas/Notices" }
    ProposalsRequest:
      type: object
      properties:
        concepts: { $ref: "#/components/schemas/Texts" }
        sources: { $ref: "#/components/schemas/Texts" }
    ProposalsReply:
      type: object
      required: [proposed, warnings]
      properties:
        proposed: { type: array, items: { $ref: "#/components/schemas/Record" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    DecisionRequest:
      type: object
      required: [verdict, ids, was]
      properties:
        verdict: { enum: [accepted, rejected] }
        ids: { $ref: "#/components/schemas/Texts" }
        was: { enum: [proposed, accepted, rejected], description: "Their state as it was read. If one has another, the reply is 409." }
    RelatedReply:
      type: object
      required: [tables, relations, warnings]
      properties:
        tables: { $ref: "#/components/schemas/Texts" }
        relations: { type: array, items: { $ref: "#/components/schemas/Record" } }
        warnings: { $ref: "#/components/schemas/Notices" }
