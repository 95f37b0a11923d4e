/** "1,200", or a dash for what is not known. */
export const figure = (number: number | null): string => number?.toLocaleString("en") ?? "–";

/** "1 row", "1,200 rows". */
export function count(number: number, singular: string, plural = `${singular}s`): string {
  return `${figure(number)} ${number === 1 ? singular : plural}`;
}

export const localName = (iri: string): string => /[^#/:]+$/.exec(iri)?.[0] ?? iri;

/** The IRI with the prefix that leaves least of it, if any fits. */
export function prefixed(iri: string, prefixes: Record<string, string>): string {
  const [best] = Object.entries(prefixes)
    .filter(([, namespace]) => namespace !== "" && iri.startsWith(namespace))
    .sort(([, a], [, b]) => b.length - a.length);
  return best ? `${best[0]}:${iri.slice(best[1].length)}` : iri;
}

/** As people sort: v2 before v10. */
export const compareText: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true }).compare;

/** For comparing without case and accents. */
export const folded = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Joins the class names that are given: classes("tab", isOpen && "open"). */
export const classes = (...names: (string | false | null | undefined)[]): string => names.filter(Boolean).join(" ");
