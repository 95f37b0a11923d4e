// Just enough of SPARQL's tokens to find the variables and values in a `where` or an `order by`.
const STRING = /"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/;
const IRI = /<[^\s<>"{}|^`]*>/;
const COMMENT = /#[^\n]*/;
const VARIABLE = /[?$][\p{L}\p{N}\p{M}_·]+/u;
const WORD = /\p{L}[\p{L}\p{N}_:]*/u;
export const NUMBER = /[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?/;

const TOKEN = new RegExp([STRING, IRI, COMMENT, VARIABLE, WORD, NUMBER].map(({ source }) => source).join("|"), "gsu");

const isVariable = (token: string) => /^[?$]/.test(token);

export const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

/** Without their question marks. */
export function variablesIn(text: string): string[] {
  return tokensOf(text).flatMap((token) => (isVariable(token) ? [token.slice(1)] : []));
}

export function renameVariables(text: string, names: Map<string, string>): string {
  return text.replace(TOKEN, (token) => {
    const name = isVariable(token) ? names.get(token.slice(1)) : undefined;
    return name === undefined ? token : token.charAt(0) + name;
  });
}

/** Keys need no commas between them. Plain ones are taken apart, so that each can be changed by itself. */
export function keysIn(order: string): string[] {
  const keys = order.split(/\s+/);
  return keys.every((key) => /^(\?\w+|(asc|desc)\(\?\w+\))$/i.test(key)) ? keys : [order];
}

/** It only chooses the editor. What a text is, the server decides. */
export function looksLikeSparql(text: string): boolean {
  const body = text.replace(/^(?:\s|#.*\n|prefix\s*[^\s:]*:\s*<[^>]*>|base\s*<[^>]*>)*/i, "");
  return /^(?:select\s*(?:[?$*]|distinct\b|reduced\b|\(\s*\w*\s*[(?$])|(?:ask|construct)\s*(?:\{|from\b|where\s*\{)|describe\s*(?:[?$*]|<[^-]|\s\w*:))/i.test(
    body,
  );
}
