paths:
  /api/links:
    get:
      operationId: getLinks
      summary: Links, by falling score
      parameters:
        - { name: state, in: query, schema: { enum: [proposed, accepted, rejected, any], default: proposed } }
        - { name: kind, in: query, schema: { enum: [instance, attribute] } }
        - { name: concept, in: query, description: Or one below it., schema: { type: string } }
        - { name: source, in: query, description: Of either end., schema: { type: string } }
        - { name: offset, in: query, schema: { type: integer, minimum: 0, default: 0 } }
        - { name: limit, in: query, schema: { type: integer, minimum: 0, maximum: 10000, default: 100 } }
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
      summary: Accepts or rejects links, or makes them proposals again; all or none
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/DecisionRequest" } } } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/Done" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/related:
    get:
      operationId: getRelated
      summary: The map of related tables, over the workspace's wrappers
      description: A wrapper that can't be read is left out, with a warning.
      parameters:
        - { name: releases, in: query, schema: { enum: [newest, all], default: newest } }
      responses:
        "200": { description: Done, content: { application/json: { schema: { $ref: "#/components/schemas/RelatedReply" } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  schemas:
    LinkState: { enum: [proposed, accepted, rejected] }
    LinkEnd:
      type: object
      required: [name, label, source]
      properties:
        name: { type: string, description: "The IRI of an instance or a feature, or WRAPPER.ATTRIBUTE." }
        label: { type: [string, "null"] }
        source: { type: [string, "null"], description: One that has it. }
    LinkFlag:
      type: object
      description: What speaks against a link.
      required: [kind, text, after_better, pair]
      properties:
        kind:
          enum: [fault, follows, merges, contradicts]
          description: >-
            It has a fault of its own, follows from accepted links, merges two instances of one source, or joins a
            rejected pair.
        text: { type: string, description: What goes after "the link". }
        after_better: { type: boolean, description: It clashes only once better proposals are accepted. }
        pair: { type: array, items: { $ref: "#/components/schemas/LinkEnd" }, description: The two that it would merge or join; else empty. }
    Link:
      type: object
      required: [id, kind, state, score, concept, left, right, flag, evidence]
      properties:
        id: { type: string }
        kind: { enum: [instance, attribute] }
        state: { $ref: "#/components/schemas/LinkState" }
        score: { type: [number, "null"], description: From 0 to 1; null if it was never proposed. }
        concept: { type: [string, "null"] }
        left: { $ref: "#/components/schemas/LinkEnd" }
        right: { $ref: "#/components/schemas/LinkEnd" }
        flag: { oneOf: [{ $ref: "#/components/schemas/LinkFlag" }, { type: "null" }] }
        evidence: { type: [string, "null"] }
    LinkFinding:
      type: object
      required: [likeness, left, right]
      properties:
        likeness: { enum: [same, similar, other] }
        left: { $ref: "#/components/schemas/LinkFact" }
        right: { $ref: "#/components/schemas/LinkFact" }
    LinkFact:
      type: object
      required: [name, inverse, value]
      properties:
        name: { type: string, description: Of a feature or a relation. }
        inverse: { type: boolean, description: The relation leads to the instance. }
        value: { type: string, description: As it was when the link was proposed. A long one is cut short. }
    LinkValues:
      type: object
      required: [name, left, right, same, more]
      properties:
        name: { type: string, description: Of a feature or a relation. For an attribute there is one row of samples. }
        left: { $ref: "#/components/schemas/Texts" }
        right: { $ref: "#/components/schemas/Texts" }
        same: { type: boolean }
        more: { type: boolean, description: An end has more values than these. }
    LinkComparison:
      type: object
      required: [link, findings, values]
      properties:
        link: { $ref: "#/components/schemas/Link" }
        findings:
          type: array
          items: { $ref: "#/components/schemas/LinkFinding" }
          description: The evidence taken apart. Empty for an attribute's, and for what was written by hand.
        values: { type: array, items: { $ref: "#/components/schemas/LinkValues" } }
    LinksReply:
      type: object
      required: [links, total, counts, warnings]
      properties:
        links: { type: array, items: { $ref: "#/components/schemas/Link" } }
        total: { type: integer, description: On all pages. }
        counts:
          type: object
          description: How many of each state the other parameters choose.
          required: [proposed, accepted, rejected]
          properties:
            proposed: { type: integer }
            accepted: { type: integer }
            rejected: { type: integer }
        warnings: { $ref: "#/components/schemas/Notices" }
    LinkReply:
      type: object
      required: [comparison, warnings]
      properties:
        comparison: { $ref: "#/components/schemas/LinkComparison" }
        warnings: { $ref: "#/components/schemas/Notices" }
    ProposalsRequest:
      type: object
      properties:
        concepts: { $ref: "#/components/schemas/Texts" }
        sources: { $ref: "#/components/schemas/Texts" }
        kind: { enum: [instance, attribute] }
        many: { type: boolean, description: An instance may get several partners in another source. }
    ProposalCount:
      type: object
      required: [left, right, kind, of, proposed, new]
      properties:
        left: { type: string, description: A source. }
        right: { type: string, description: Another. }
        kind: { enum: [instance, attribute] }
        of: { type: string, description: A concept or a feature. }
        proposed: { type: integer }
        new: { type: integer }
    ProposalsReply:
      type: object
      required: [proposed, warnings]
      properties:
        proposed: { type: array, items: { $ref: "#/components/schemas/ProposalCount" } }
        warnings: { $ref: "#/components/schemas/Notices" }
    DecisionRequest:
      type: object
      required: [verdict, ids, was]
      properties:
        verdict: { $ref: "#/components/schemas/LinkState" }
        ids: { $ref: "#/components/schemas/Texts" }
        was:
          $ref: "#/components/schemas/LinkState"
          description: Their state as it was read. If one has another, or is gone, the reply is 409.
    RelatedTable:
      type: object
      required: [name, source, outlier, best]
      properties:
        name: { type: string, description: Of its wrapper. }
        source: { type: string }
        outlier: { type: boolean, description: It is in no tie. }
        best: { type: number, description: The highest score that any of its attributes has. }
    RelatedPair:
      type: object
      required: [left, right, score]
      properties:
        left: { type: string }
        right: { type: string }
        score: { type: number }
    TableTie:
      type: object
      required: [left, right, duplicate, score, attributes]
      properties:
        left: { type: string }
        right: { type: string }
        duplicate: { type: boolean, description: The two have much the same attributes. }
        score: { type: number, description: "The mean over all attributes of duplicates, or else the best pair's." }
        attributes: { type: array, items: { $ref: "#/components/schemas/RelatedPair" } }
    TableMap:
      type: object
      required: [tables, ties]
      properties:
        tables: { type: array, items: { $ref: "#/components/schemas/RelatedTable" } }
        ties: { type: array, items: { $ref: "#/components/schemas/TableTie" }, description: "Duplicates first, and then the stronger." }
    RelatedReply:
      type: object
      required: [map, warnings]
      properties:
        map: { $ref: "#/components/schemas/TableMap" }
        warnings: { $ref: "#/components/schemas/Notices" }
