import { type Failure, type Notice, type Operations, routes } from "../../generated/api";

/** A request that failed. `status` is HTTP's, or 0 if the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly errors: Notice[],
    readonly warnings: Notice[] = [],
  ) {
    super(errors[0]?.message);
  }
}

export function notice(message: string, hint: string | null = null, kind: Notice["kind"] = "io"): Notice {
  return { kind, message, hint, file: null, line: null, column: null };
}

export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  console.error(error);
  return new ApiError(500, [notice(String(error), "This is a fault in the page. Reloading it may help.", "engine")]);
}

type Route = (typeof routes)[keyof Operations];

/** Deals the members of `input` out to the path, the query string and the body. */
function requestOf(route: Route, input: object): [string, RequestInit] {
  const members = new Map<string, unknown>(Object.entries(input).filter(([, value]) => value !== undefined));
  const take = (name: string) => {
    const value = members.get(name);
    members.delete(name);
    return [value].flat().map((item) => encodeURIComponent(String(item)));
  };
  const path = route.path.replace(/\{(\w+)\}/g, (_, name: string) => take(name).join());
  const query = (route.query as string[])
    .filter((name) => members.has(name))
    .flatMap((name) => take(name).map((value) => `${name}=${value}`));
  const headers = { "Content-Type": "application/json" };
  const content = route.method === "GET" ? {} : { headers, body: JSON.stringify(Object.fromEntries(members)) };
  return [query.length > 0 ? `${path}?${query.join("&")}` : path, { method: route.method, ...content }];
}

async function failureOf(response: Response): Promise<ApiError> {
  const failure = (await response.json().catch(() => null)) as Partial<Failure> | null;
  const errors = failure?.errors?.length ? failure.errors : [notice(`the server answered ${response.status}`)];
  return new ApiError(response.status, errors, failure?.warnings);
}

async function call(route: Route, input: object, signal?: AbortSignal): Promise<unknown> {
  const [url, request] = requestOf(route, input);
  let response: Response | undefined;
  try {
    response = await fetch(url, { ...request, signal });
    if (response.ok) return (await (route.isJson ? response.json() : response.blob())) as unknown;
  } catch {
    throw response
      ? new ApiError(0, [notice("the reply was cut short", "It may have passed the server's limit on time or size.")])
      : new ApiError(0, [notice("the server does not answer", "Is `lavish serve` still running?")]);
  }
  throw await failureOf(response);
}

type Api = {
  [Id in keyof Operations]: (input: Operations[Id]["input"], signal?: AbortSignal) => Promise<Operations[Id]["reply"]>;
};

/**
 * A function for each operationId in src/server/openapi, whose one object has the parameters and the body's members:
 * api.getWrapperRows({ name, limit: 5 }, signal). It fails with an ApiError.
 */
export const api = Object.fromEntries(
  Object.entries(routes).map(([id, route]) => [
    id,
    (input: object, signal?: AbortSignal) => call(route, input, signal),
  ]),
) as Api;
