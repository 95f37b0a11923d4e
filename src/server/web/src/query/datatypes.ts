const XSD = "http://www.w3.org/2001/XMLSchema#";

/** How values are compared, typed in and charted. */
export type Kind = "text" | "number" | "date" | "dateTime" | "boolean";

const NUMERIC = /^(decimal|double|float|long|int|short|byte|unsigned\w+|\w*[iI]nteger)$/;
const KINDS: Record<string, Kind> = { date: "date", dateTime: "dateTime", boolean: "boolean" };

export function kindOf(datatype = ""): Kind {
  const name = datatype.startsWith(XSD) ? datatype.slice(XSD.length) : "";
  return NUMERIC.test(name) ? "number" : (KINDS[name] ?? "text");
}
