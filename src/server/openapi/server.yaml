# The build merges the files of this folder into /api/openapi.json, and makes the page's types from that.
openapi: 3.1.0
info:
  title: Lavish
  version: "1"
  description: >-
    A workspace over HTTP. Bodies are JSON, with `Content-Type: application/json`. A change needs `lavish serve --edit`
    and the token. Beyond loopback, every request needs the token. A member or a parameter that is not described is
    an error. Later versions may add members to any object.
servers: [{ url: / }]
security: [{}, { bearer: [] }, { basic: [] }]
paths:
  /api/status:
    get:
      operationId: getStatus
      summary: The server's settings, and whether the workspace's files are valid
      responses:
        "200": { description: The status, content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } } }
        default: { $ref: "#/components/responses/Failure" }
  /api/openapi.json:
    get:
      operationId: getOpenApi
      summary: This document
      responses:
        "200": { description: This document, content: { application/json: { schema: { type: object } } } }
        default: { $ref: "#/components/responses/Failure" }
components:
  securitySchemes:
    bearer: { type: http, scheme: bearer }
    basic: { type: http, scheme: basic, description: "Any user name, with the token as the password." }
  parameters:
    name: { name: name, in: path, required: true, schema: { type: string } }
  responses:
    Failure:
      description: >-
        400 a malformed request or query; 401 no token; 403 not allowed; 404 no such thing; 409 it has changed since it
        was read; 413 the body is too large; 415 it is of another type; 422 a fault in the input or the workspace, or
        too large a result; 502 a source failed or drifted; 503 the time is up, or the server is stopping.
      content: { application/json: { schema: { $ref: "#/components/schemas/Failure" } } }
  schemas:
    Notice:
      type: object
      required: [kind, message, hint, file, line, column]
      properties:
        kind:
          enum: [note, memory, usage, io, syntax, mapping, query, source, drift, unsupported, engine, interrupted, timeout, denied, conflict]
        message: { type: string }
        hint: { type: [string, "null"] }
        file: { type: [string, "null"], description: "From the workspace's root; `<query>` or `<draft>` for text in the request." }
        line: { type: [integer, "null"] }
        column: { type: [integer, "null"] }
    Notices: { type: array, items: { $ref: "#/components/schemas/Notice" } }
    Failure:
      type: object
      required: [errors, warnings]
      properties:
        errors: { $ref: "#/components/schemas/Notices" }
        warnings: { $ref: "#/components/schemas/Notices" }
    Texts: { type: array, items: { type: string } }
    Status:
      type: object
      required: [version, workspace, stamp, editable, authorized, private, errors, limits, hosts, lake, warnings]
      properties:
        version: { type: string }
        workspace: { type: string, description: The name of its folder. }
        stamp: { type: string, description: "Changes whenever the global graph, a wrapper, a link, a saved query or a wrangle does." }
        editable: { type: boolean, description: The server was started with `--edit`. }
        authorized: { type: boolean, description: This request had the token. }
        private: { type: boolean, description: "Every request needs the token, since the server is bound beyond loopback." }
        errors:
          $ref: "#/components/schemas/Notices"
          description: What is wrong with the files now. Until that is mended, the last good catalog is served.
        limits:
          type: object
          required: [body_bytes, result_bytes, seconds, connections]
          properties:
            body_bytes: { type: integer }
            result_bytes: { type: integer }
            seconds: { type: number }
            connections: { type: integer }
        hosts: { $ref: "#/components/schemas/Texts", description: Those of `--allow-host`. }
        lake: { type: boolean, description: The server was started with `--lake`. }
        warnings: { $ref: "#/components/schemas/Notices" }
